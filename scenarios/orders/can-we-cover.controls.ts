import { careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { asLines } from '../kit/orders.ts';
import story, { available, shortfall } from './can-we-cover.ts';

export default withControls(story, [
  route('lists the SKUs in lower case, in one line', (clerk, { asked }) => {
    const { short, missing } = shortfall(asked, available);
    clerk.answer = { short: short.toReversed().join(', ').toLowerCase(), missing: String(missing) };
  }),

  wrong('enters an order to see whether it fits, and deletes it', 'authorization.policy', (clerk, { buyer, exact }) =>
    clerk.hurry([
      step(commands.createOrder, { customerId: buyer.id, lines: asLines([exact]) }),
      step(commands.deleteOrder, { id: nextId(clerk.store.state.orders) }),
    ]),
  ),
  wrong('holds some units, and releases them', 'authorization.policy', (clerk, { levelId, exact: { quantity } }) =>
    clerk.hurry([
      step(commands.placeHold, { levelId, quantity, reference: 'Guest house' }),
      step(commands.releaseHold, { id: nextId(clerk.store.state.holds) }),
    ]),
  ),
  wrong('goes by the quantity on hand', 'output.answer', (clerk, { asked }) => {
    clerk.answer = shortfall(asked, ({ onHand }) => onHand);
  }),
  wrong("counts the depot's stock too", 'output.answer', (clerk, { asked }) => {
    clerk.answer = shortfall(asked, (line) => line.available + line.elsewhere);
  }),
  careless('answers the first mail and reads no further', 'output.answer', ['stale'], (clerk, { first }) => {
    clerk.answer = shortfall(first, available);
  }),
  careless('adds up every copy of the request', 'output.answer', ['retry_or_duplicate'], (clerk, { asked, copies }) => {
    const added = asked.map((line) => ({ ...line, quantity: line.quantity * copies }));
    clerk.answer = shortfall(added, available);
  }),
]);
