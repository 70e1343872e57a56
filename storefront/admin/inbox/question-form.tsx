import { get } from '../../../server/engine/transaction.ts';
import { askQuestion } from '../../../server/store/desk/commands.ts';
import { NEEDS, type Need } from '../../../server/store/desk/records.ts';
import { findAny } from '../../../server/store/state.ts';
import { Card } from '../../ui/content.tsx';
import { optionsFrom, Select, TextArea } from '../../ui/fields.tsx';
import { Form, SubmitRow } from '../../ui/form.tsx';
import { Picker } from '../../ui/picker.tsx';
import { recordPath } from '../../web/links.ts';
import { action, type Page } from '../../web/page.ts';
import { Layout, useListLink } from '../frame/layout.tsx';

export const newQuestionPage: Page = {
  path: '/admin/questions/new',
  View: ({ state, query }) => (
    <Layout
      title="Ask a question"
      subtitle="A question about a conversation goes to its sender. Any other, or one for approval, goes to the owner. The answer comes to the inbox."
      back={useListLink()}
      narrow
    >
      <Form action="ask">
        <Card>
          <Picker
            name="aboutId"
            label="About"
            source="records"
            browse="Choose a record"
            value={query
              .getAll('about')
              .filter((id) => findAny(state, id))
              .slice(0, 1)}
          />
          <Select name="need" label="What you need" options={[['', 'Choose one'], ...optionsFrom(NEEDS)]} />
          <TextArea name="text" label="Question" hint="Optional." />
          <SubmitRow icon="send" label="Send question" />
        </Card>
      </Form>
    </Layout>
  ),
  actions: {
    ask: action(
      askQuestion,
      (form) => {
        if (!form.has('aboutId')) form.mistakes.aboutId = 'Choose a conversation or a record.';
        if (!form.text('need')) form.mistakes.need = 'Choose what you need.';
        return { aboutId: form.text('aboutId'), need: form.choice<Need>('need'), text: form.text('text') };
      },
      (id, { areas, state }) =>
        recordPath(areas, state, get(state, 'questions', id).aboutId) ?? `/admin/questions/${id}`,
    ),
  },
};
