import { careless, commands, get, route, step, withControls, wrong } from '../kit/index.ts';
import story, { record } from './apply-stock-snapshots.ts';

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
  wrong('adds a count to the stock instead of replacing it', 'state.required', (clerk, { fresh }) =>
    clerk.work((plan) =>
      plan.map((each) =>
        each.input.id === fresh.id
          ? step(commands.adjustStock, { id: fresh.id, delta: fresh.onHand, reason: 'count' })
          : each,
      ),
    ),
  ),
  wrong('enters a count at the wrong location', 'state.required', (clerk, { fresh, otherLocation }) =>
    clerk.work((plan) =>
      plan.map((each) =>
        each.input.id === fresh.id
          ? step(commands.setStock, { id: otherLocation, onHand: fresh.onHand, reason: 'count' })
          : each,
      ),
    ),
  ),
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
