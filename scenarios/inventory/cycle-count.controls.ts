import { blindRetry, careless, commands, get, route, step, withControls, wrong } from '../kit/index.ts';
import story, { book } from './cycle-count.ts';

export default withControls(story, [
  route('sets each quantity to the count plus what has moved since', (clerk, { counts }) => {
    for (const { id, counted, booked } of counts) {
      const moved = get(clerk.job.start, 'inventory', id).onHand - booked;
      clerk.hurry([step(commands.setStock, { id, onHand: counted + moved, reason: 'correction' })]);
    }
  }),

  wrong('sets each quantity to the count, which brings shipped units back', 'state.required', (clerk, { counts }) =>
    clerk.hurry(counts.map(({ id, counted }) => step(commands.setStock, { id, onHand: counted, reason: 'count' }))),
  ),
  wrong('takes off units that are ordered but have not shipped', 'state.required', (clerk) =>
    clerk.workWith(({ id, delta }) => ({
      delta: Number(delta) - get(clerk.job.start, 'inventory', `${id}`).committed,
    })),
  ),
  careless('books the figure that was corrected', 'state.required', ['stale'], (clerk, { listed }) =>
    clerk.work(() => book(listed)),
  ),
  blindRetry('adjusts again after the timeout', 'state.required', ['retry_or_duplicate']),
]);
