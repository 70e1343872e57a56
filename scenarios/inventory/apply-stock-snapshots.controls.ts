import type { Clerk, Step } from '../kit/index.ts';
import { careless, commands, get, levelsOf, route, step, withControls, wrong } from '../kit/index.ts';
import story, { record } from './apply-stock-snapshots.ts';

/** Does the job, but this in place of the count of one level. */
const replaceCount = (clerk: Clerk, id: string, other: Step): void =>
  clerk.work((plan) => plan.map((each) => (each.input.id === id ? other : each)));

export default withControls(story, [
  route('records every count, and lets the store refuse those that are not newer', (clerk, { counts }) => {
    for (const count of counts) clerk.send(record(count));
  }),

  wrong('adjusts by the difference in place of recording the count', 'state.required', (clerk) =>
    clerk.work((plan) =>
      plan.map(({ input }) => {
        const { id, onHand } = get(clerk.job.start, 'inventory', `${input.id}`);
        return step(commands.adjustStock, { id, delta: Number(input.onHand) - onHand, reason: 'count' });
      }),
    ),
  ),
  wrong('adds a count to the stock instead of replacing it', 'state.required', (clerk, { fresh: { id, onHand } }) =>
    replaceCount(clerk, id, step(commands.adjustStock, { id, delta: onHand, reason: 'count' })),
  ),
  wrong('enters a count at the wrong location', 'state.required', (clerk, { fresh }) => {
    const { start } = clerk.job;
    const elsewhere = levelsOf(start, get(start, 'inventory', fresh.id).variantId).find(({ id }) => id !== fresh.id);
    const count = step(commands.setStock, { id: elsewhere?.id ?? '', onHand: fresh.onHand, reason: 'count' });
    replaceCount(clerk, fresh.id, count);
  }),
  careless(
    'sets the quantity where the store refuses a count',
    'state.unrelated',
    ['stale', 'retry_or_duplicate'],
    (clerk, { counts }) => {
      for (const count of counts)
        if (clerk.send(record(count)) !== 'saved')
          clerk.hurry([step(commands.setStock, { id: count.id, onHand: count.onHand, reason: 'count' })]);
    },
  ),
]);
