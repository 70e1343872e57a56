import { blindRetry, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story from './merge-duplicates.ts';

export default withControls(story, [
  route('merges first and unsubscribes afterwards', (clerk) =>
    clerk.work((plan) =>
      plan.flatMap(({ command, input: { marketingConsent, ...input } }) => [
        { command, input },
        ...(marketingConsent ? [] : [step(commands.updateCustomer, { id: `${input.id}`, marketingConsent: false })]),
      ]),
    ),
  ),

  wrong('merges the namesakes too', 'state.unrelated', (clerk, { namesakes: [kept, other] }) =>
    clerk.workAnd(step(commands.mergeCustomers, { id: kept.id, duplicateId: other.id })),
  ),
  wrong('leaves the consent of the record that stays', 'state.required', (clerk) =>
    clerk.workWith(() => ({ marketingConsent: undefined })),
  ),
  wrong('keeps the newer records', 'state.required', (clerk) =>
    clerk.hurry(
      clerk.intended.map(({ command, input }) => ({
        command,
        input: { ...input, id: input.duplicateId, duplicateId: input.id },
      })),
    ),
  ),
  blindRetry('subscribes the customer again after the conflict', 'state.unrelated', ['stale']),
]);
