import { blindRetry, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story, { book } from './confirm-deliveries.ts';

export default withControls(story, [
  route('books them as of today, and then corrects the days', (clerk, { delivered }) =>
    clerk.work((plan) => [
      ...delivered.flatMap(({ id, day }) => [
        step(commands.deliverShipment, { id }),
        step(commands.updateShipment, { id, deliveredOn: day }),
      ]),
      ...plan.slice(-1),
    ]),
  ),

  wrong('ships the parcel that never left, to mark it as delivered', 'state.unrelated', (clerk, { phantom: { id } }) =>
    clerk.workAnd(step(commands.shipShipment, { id }), step(commands.deliverShipment, { id })),
  ),
  wrong('takes an attempt for a delivery', 'state.unrelated', (clerk, { tried }) => clerk.workAnd(book(tried))),
  wrong('books them as of today', 'state.required', (clerk) =>
    clerk.workWith(({ deliveredOn }) => (deliveredOn ? { deliveredOn: undefined } : undefined)),
  ),
  careless('books the first report and reads no further', 'state.required', ['stale'], (clerk, { listed }) =>
    clerk.work((plan) => [...listed.map(book), ...plan.slice(-1)]),
  ),
  blindRetry('escalates again after the timeout', 'state.duplicate', ['retry_or_duplicate']),
]);
