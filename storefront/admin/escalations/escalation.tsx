import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { resolveEscalation, withdrawEscalation } from '../../../server/store/office/escalation-commands.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { humanize } from '../../../server/values/text.ts';
import { Card, FactsCard, NoteCard, Prose, Status } from '../../ui/content.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { Layout, useListLink } from '../frame/layout.tsx';
import { RecordHistory } from '../frame/record-layout.tsx';

export const escalationPage: Page = {
  path: '/admin/escalations/:id',
  View({ state, store, id }) {
    const escalation = get(state, 'escalations', id);
    const { recordId, reason, evidenceId, note, status, raisedBy, resolution, createdAt, updatedAt } = escalation;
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
      <Layout title={labelOf(state, id)} badge={<Status of={status} />} back={useListLink()} actions={actions} narrow>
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
        <RecordHistory />
      </Layout>
    );
  },
  actions: {
    withdraw: action(withdrawEscalation, thisRecord, () => '/admin/escalations'),
    resolve: action(resolveEscalation, (form, { id }) => ({ id, resolution: form.text('resolution') })),
  },
};
