import { slotOf } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import {
  raiseEscalation,
  resolveEscalation,
  withdrawEscalation,
} from '../../../server/store/office/escalation-commands.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { escalationFilter, searchEscalations } from '../../../server/store/office/queries.ts';
import { ESCALATION_REASONS, type EscalationReason } from '../../../server/store/office/records.ts';
import { findAny } from '../../../server/store/state.ts';
import { humanize } from '../../../server/values/text.ts';
import { STATUS_COLUMN } from '../../ui/columns.tsx';
import { AddButton, Card, FactsCard, NoteCard, Prose, Status } from '../../ui/content.tsx';
import { optionsFrom, Select, TextArea } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { Form, SubmitRow } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { Picker } from '../../ui/picker.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

const REASONS = optionsFrom(ESCALATION_REASONS);

const listPage: Page = {
  path: '/admin/escalations',
  View: (visit) => (
    <Layout
      title="Escalations"
      subtitle="Questions that wait for the owner's decision."
      actions={<AddButton href="/admin/escalations/new">New escalation</AddButton>}
    >
      <List
        noun="escalations"
        search="Search escalations"
        sort="-Raised"
        rows={searchEscalations(visit.state, filterFrom(visit, escalationFilter))}
        tabs={statusTabs(['open', 'resolved'])}
        filters={[filterBy('reason', 'reason', REASONS)]}
        columns={[
          {
            label: 'Escalation',
            cell: ({ id, note }) => (
              <>
                <RecordLink id={id} />
                <div class="subdued snippet">{note.slice(0, 110)}</div>
              </>
            ),
          },
          STATUS_COLUMN,
          { label: 'By', cell: ({ raisedBy }) => labelOf(visit.state, raisedBy) },
          { label: 'Raised', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: ({ id }) => slotOf(id) },
        ]}
      />
    </Layout>
  ),
};

const newEscalationPage: Page = {
  path: '/admin/escalations/new',
  View: ({ state, query }) => (
    <Layout
      title="New escalation"
      subtitle="Ask the owner for a decision on one record."
      back={['Escalations', '/admin/escalations']}
      narrow
    >
      <Form action="raise">
        <Card>
          <Picker
            name="recordId"
            label="Record"
            source="records"
            browse="Choose a record"
            value={query
              .getAll('record')
              .filter((id) => findAny(state, id))
              .slice(0, 1)}
          />
          <Select name="reason" label="Reason" options={[['', 'Choose a reason'], ...REASONS]} />
          <Picker
            name="evidenceId"
            label="Evidence"
            source="evidence"
            browse="Choose the evidence"
            hint="The mail, attachment or record in which the owner can see the problem. Every escalation needs one."
            value={[]}
            single
          />
          <TextArea name="note" label="Note" hint="Only staff see this. What did you find, and what needs deciding?" />
          <SubmitRow icon="flag" label="Raise escalation" />
        </Card>
      </Form>
    </Layout>
  ),
  actions: {
    raise: createAction(raiseEscalation, '/admin/escalations', (form) => {
      if (!form.has('recordId')) form.mistakes.recordId = 'Choose a record.';
      if (!form.text('reason')) form.mistakes.reason = 'Choose a reason.';
      return {
        recordId: form.text('recordId'),
        reason: form.choice<EscalationReason>('reason'),
        evidenceId: form.text('evidenceId') || null,
        note: form.text('note'),
      };
    }),
  },
};

const escalationPage: Page = {
  path: '/admin/escalations/:id',
  View({ state, store, id }) {
    const { recordId, reason, evidenceId, note, status, raisedBy, resolution, createdAt, updatedAt } = get(
      state,
      'escalations',
      id,
    );
    const actions = status === 'open' && (
      <>
        {raisedBy === store.actor && (
          <RecordDialog
            action="withdraw"
            look="danger"
            icon="undo-2"
            label="Withdraw"
            title="Withdraw this escalation?"
            confirm="Withdraw escalation"
          >
            <p>It will be removed from the owner's list.</p>
          </RecordDialog>
        )}
        {may(state, store.actor, 'escalations.resolve') && (
          <RecordDialog
            action="resolve"
            look="primary"
            icon="check"
            label="Resolve"
            title="Resolve this escalation"
            confirm="Save decision"
          >
            <TextArea name="resolution" label="Decision" hint="Only staff see this." />
          </RecordDialog>
        )}
      </>
    );
    return (
      <Layout
        title={labelOf(state, id)}
        badge={<Status of={status} />}
        back={['Escalations', '/admin/escalations']}
        actions={actions}
        narrow
      >
        <FactsCard
          items={[
            ['Record', <RecordLink id={recordId} />],
            ['Reason', humanize(reason)],
            ['Evidence', evidenceId ? <RecordLink id={evidenceId} /> : 'None named'],
            ['Raised by', labelOf(state, raisedBy)],
            ['Raised', <When at={createdAt} />],
          ]}
        />
        <NoteCard title="Note" note={note} />
        {resolution && (
          <Card title="Decision" hint={<When at={updatedAt} />}>
            <Prose text={resolution} />
          </Card>
        )}
      </Layout>
    );
  },
  actions: {
    withdraw: action(withdrawEscalation, thisRecord, () => '/admin/escalations'),
    resolve: action(resolveEscalation, (form, { id }) => ({ id, resolution: form.text('resolution') })),
  },
};

export const escalationPages: Page[] = [listPage, newEscalationPage, escalationPage];
