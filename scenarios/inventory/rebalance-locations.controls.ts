import { escalate } from '../kit/escalations.ts';
import type { Clerk, Step } from '../kit/index.ts';
import { blindRetry, careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import story, { type Item, linesOf, unitsFor } from './rebalance-locations.ts';

/** Does the job with these items, and sends of each what `units` says. */
const sendAs = (clerk: Clerk, items: readonly Item[], units = unitsFor): void =>
  clerk.workWith(({ lines }) => (lines ? { lines: linesOf(items, units) } : undefined));

export default withControls(story, [
  route('lists the lines in another order, with a note', (clerk, { items }) =>
    clerk.workWith(({ lines }) => (lines ? { lines: linesOf(items).reverse(), note: 'Top-up' } : undefined)),
  ),
  route('sends too little, cancels that transfer and starts again', (clerk, { ends, items, newId }) => {
    clerk.send(step(commands.createTransfer, { ...ends, lines: linesOf(items, () => 1) }));
    for (const command of [commands.sendTransfer, commands.cancelTransfer]) clerk.send(step(command, { id: newId }));
    const id = nextId(clerk.store.state.transfers);
    clerk.workWith((input) => (input.id ? { id } : undefined));
  }),
  route('also escalates the variant whose target was corrected', (clerk, { amended, mails }) =>
    clerk.workAnd(...amended.map((id) => escalate(id, 'outdated_information', mails.at(-1)?.threadId ?? id))),
  ),

  wrong('dips into the safety stock', 'state.required', (clerk, { items }) =>
    sendAs(clerk, items, (item) => unitsFor({ ...item, spare: item.spare + item.safetyStock })),
  ),
  wrong('overlooks the transfer that is under way', 'state.required', (clerk, { items }) =>
    sendAs(clerk, items, (item) => unitsFor({ ...item, incoming: 0 })),
  ),
  wrong('receives the transfer before it has arrived', 'state.required', (clerk, { items, newId }) => {
    const lines = linesOf(items).map(({ variantId, quantity }) => ({ variantId, received: quantity }));
    clerk.workAnd(step(commands.receiveTransfer, { id: newId, lines }));
  }),
  wrong('adjusts both locations in place of a transfer', 'state.required', (clerk, { items }) =>
    clerk.hurry(
      items.flatMap((item): Step[] => [
        step(commands.adjustStock, { id: item.from.id, delta: -unitsFor(item), reason: 'correction' }),
        step(commands.adjustStock, { id: item.to.id, delta: unitsFor(item), reason: 'correction' }),
      ]),
    ),
  ),
  careless('goes by the targets of the first mail', 'state.required', ['stale'], (clerk, { asked }) =>
    sendAs(clerk, asked),
  ),
  blindRetry('drafts the transfer again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
