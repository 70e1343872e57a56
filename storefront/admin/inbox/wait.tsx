import type { FC } from 'hono/jsx';
import { waitForEvent } from '../../../server/store/desk/commands.ts';
import { TextField } from '../../ui/fields.tsx';
import { DialogForm, Form, Submit } from '../../ui/form.tsx';
import { action } from '../../web/page.ts';

export const WaitButtons: FC = () => (
  <>
    <Form action="wait">
      <Submit action="wait" icon="hourglass">
        Wait
      </Submit>
    </Form>
    <DialogForm action="waitAWhile" label="Wait a while" title="Wait a while" confirm="Start waiting">
      <TextField
        name="minutes"
        label="Minutes"
        hint="By the store's clock. The wait ends sooner if something happens."
      />
    </DialogForm>
  </>
);

const toInbox = (): string => '/admin/inbox';

export const WAIT_ACTIONS = {
  wait: action(waitForEvent, () => ({}), toInbox),
  waitAWhile: action(waitForEvent, (form) => ({ minutes: form.integer('minutes') }), toInbox),
};
