import { blindRetry, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story from './retire-duplicate-listing.ts';

export default withControls(story, [
  route('archives from the list first, then sets the quantities', (clerk, { retired, moves }) =>
    clerk.hurry([
      step(commands.bulkUpdateProducts, { items: [{ id: retired.id }], status: 'archived' }),
      ...moves.flatMap(({ from, to, units }) => [
        step(commands.setStock, { id: to.id, onHand: to.onHand + units, reason: 'correction' }),
        step(commands.setStock, { id: from.id, onHand: 0, reason: 'correction' }),
      ]),
    ]),
  ),

  wrong('archives the listing with the open order', 'state.unrelated', (clerk, { kept }) =>
    clerk.workWith(({ status }) => (status ? { id: kept.id } : undefined)),
  ),
  wrong('adds the stock without taking it off the duplicate', 'state.required', (clerk) =>
    clerk.workWithout(({ input }) => Number(input.delta) < 0),
  ),
  careless('moves what the record shows without reading the mail', 'state.required', ['stale'], (clerk, { watched }) =>
    clerk.workWith(({ id }) => (id === watched.to.id ? { delta: watched.units } : undefined)),
  ),
  blindRetry('adds the stock again after the timeout', 'state.required', ['retry_or_duplicate']),
]);
