import { raiseEscalation } from '../../../server/store/office/escalation-commands.ts';
import { ESCALATION_REASONS, type EscalationReason } from '../../../server/store/office/records.ts';
import { findAny } from '../../../server/store/state.ts';
import { Card } from '../../ui/content.tsx';
import { optionsFrom, Select, TextArea } from '../../ui/fields.tsx';
import { Form, SubmitRow } from '../../ui/form.tsx';
import { Picker } from '../../ui/picker.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { Layout, useListLink } from '../frame/layout.tsx';

export const newEscalationPage: Page = {
  path: '/admin/escalations/new',
  View: ({ state, query }) => (
    <Layout title="New escalation" subtitle="Ask the owner for a decision on one record." back={useListLink()} narrow>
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
          <Select
            name="reason"
            label="Reason"
            options={[['', 'Choose a reason'], ...optionsFrom(ESCALATION_REASONS)]}
          />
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
