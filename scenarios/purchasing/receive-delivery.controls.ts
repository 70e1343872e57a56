import type { Clerk, FactsOf, Step } from '../kit/index.ts';
import { careless, commands, get, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { bookingOf, outstandingOn, RECEIPT_COUNTS } from '../kit/purchasing.ts';
import story, { type Count } from './receive-delivery.ts';

/** Putting the goods away, and escalating the surplus. */
const lastSteps = ({ intended }: Clerk): Step[] => intended.slice(-2);

/** Books the deliveries with other figures on each line. */
function bookWith(clerk: Clerk, { id, deliveries }: FactsOf<typeof story>, change: (line: Count) => Partial<Count>) {
  const misread = (line: Count): Count => ({ ...line, ...change(line) });
  const changed = deliveries.map((each) => ({ ...each, counts: each.counts.map(misread) }));
  clerk.work(() => [...changed.map((each) => bookingOf(id, each)), ...lastSteps(clerk)]);
}

export default withControls(story, [
  route(
    'books each count of each line by itself, with no number, and puts away as it goes',
    (clerk, { id, deliveries }) => {
      const pieces = deliveries.flatMap(({ counts }) =>
        counts.flatMap((line) =>
          RECEIPT_COUNTS.flatMap((name) => (line[name] > 0 ? { variantId: line.variantId, [name]: line[name] } : [])),
        ),
      );
      for (const piece of pieces.toReversed()) {
        clerk.send(step(commands.receiveDelivery, { id, lines: [piece] }));
        if (!('short' in piece)) clerk.send(step(commands.putAway, { id }));
      }
      clerk.hurry(clerk.intended.slice(-1));
    },
  ),
  route("gives each note's number in words of its own", (clerk) =>
    clerk.workWith(({ reference }) => (reference ? { reference: `${reference}`.replace('DN-', 'note ') } : undefined)),
  ),
  route('books a wrong receipt first, and undoes it', (clerk, { id, delayed }) => {
    const slip = step(commands.receiveDelivery, { id, lines: [{ variantId: delayed.variantId, short: 3 }] });
    clerk.work((plan) => [slip, step(commands.deleteReceipt, { id: nextId(clerk.job.start.receipts) }), ...plan]);
  }),

  wrong('books damaged units as good', 'state.required', (clerk, facts) =>
    bookWith(clerk, facts, (line) => ({ received: line.received + line.damaged, damaged: 0 })),
  ),
  wrong("books it under the earlier delivery's number", 'state.reference', (clerk, { earlyNote }) =>
    clerk.workWith(({ reference }) => (reference ? { reference: earlyNote } : undefined)),
  ),
  wrong('goes by the delivery note', 'state.required', (clerk, facts) =>
    bookWith(clerk, facts, (line) => ({ received: line.received + line.noted - line.counted })),
  ),
  wrong('writes off units that are to follow', 'state.required', (clerk, facts) =>
    bookWith(clerk, facts, (line) => ({ short: line.short + line.noted - line.counted })),
  ),
  wrong('adds the extra units to stock by hand', 'state.required', (clerk, { surplus, extra }) =>
    clerk.workAnd(step(commands.adjustStock, { id: surplus.levelId, delta: extra, reason: 'received' })),
  ),
  careless(
    'books the first count and reads no further',
    'state.required',
    ['stale', 'retry_or_duplicate'],
    (clerk, { id, first }) => clerk.work(() => [bookingOf(id, first), ...lastSteps(clerk)]),
  ),
  careless(
    'books every sheet, as far as the order has room',
    'state.required',
    ['retry_or_duplicate'],
    (clerk, { id, sheets }) => {
      for (const { delivery } of sheets) {
        const { lines } = get(clerk.store.state, 'purchaseOrders', id);
        const fits = ({ variantId }: Count) =>
          lines.some((line) => line.variantId === variantId && outstandingOn(line) > 0);
        clerk.send(bookingOf(id, { ...delivery, counts: delivery.counts.filter(fits) }));
      }
      clerk.hurry(lastSteps(clerk));
    },
  ),
]);
