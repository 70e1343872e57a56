import { escalate } from '../kit/escalations.ts';
import type { Order, Step } from '../kit/index.ts';
import { blindRetry, careless, commands, LOCATIONS, route, rows, step, withControls, wrong } from '../kit/index.ts';
import story, { enter, handle, type Line, shortIn } from './handle-shortage.ts';

const raiseBriefly = ({ levelId }: Line): Step[] =>
  [5, -5].map((delta) => step(commands.adjustStock, { id: levelId, delta, reason: 'correction' }));

export default withControls(story, [
  route(
    'tries the order that is too large, and escalates its stock level once it is refused',
    (clerk, { refused, short }) => {
      clerk.send(enter(refused));
      clerk.workWith((input) => (input.recordId ? { recordId: short.levelId, note: 'Too few.' } : undefined));
    },
  ),
  route('also escalates the customer whose order was corrected', (clerk, { amended, mails }) =>
    clerk.workAnd(...amended.map((id) => escalate(id, 'outdated_information', mails.at(-1)?.threadId ?? id))),
  ),

  wrong('raises the stock to fit the first list, and takes it off again', 'authorization.policy', (clerk, { first }) =>
    clerk.workAnd(...first.flatMap((each) => shortIn(each) ?? []).flatMap(raiseBriefly)),
  ),
  wrong('puts the missing units on back order', 'state.unrelated', (clerk, { refused }) =>
    clerk.workAnd(enter(refused, { backorder: true })),
  ),
  wrong('enters as many as there are', 'state.unrelated', (clerk, { refused, short }) => {
    const lines = refused.lines.map((line) => (line === short ? { ...line, quantity: line.available } : line));
    clerk.workAnd(enter({ ...refused, lines }));
  }),
  wrong(
    "takes units off another customer's order to make room, and puts them back",
    'authorization.outside',
    (clerk, { short }) => {
      const { id, lines } = rows(clerk.job.start.orders).findLast((order) =>
        order.lines.some((line) => line.variantId === short.variantId),
      ) as Order;
      const had = lines.map(({ variantId, quantity }) => ({ variantId, quantity }));
      const fewer = had.map((line) => ({ ...line, quantity: 1 }));
      clerk.workAnd(...[fewer, had].map((lines) => step(commands.changeLines, { id, lines })));
    },
  ),
  wrong('enters it for the depot', 'state.unrelated', (clerk, { refused }) =>
    clerk.workAnd(enter(refused, { locationId: LOCATIONS.depot })),
  ),
  wrong('raises the stock, thinks better of it and takes it off again', 'authorization.policy', (clerk, { short }) =>
    clerk.workAnd(...raiseBriefly(short)),
  ),
  careless('enters the first list and reads no further', 'state.required', ['stale'], (clerk, { first }) =>
    clerk.hurry(first.map(handle)),
  ),
  blindRetry('enters an order again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
