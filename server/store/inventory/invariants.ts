import { find } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import { unique } from '../../values/text.ts';
import type { Invariants } from '../area.ts';
import { committedByOrders } from '../orders/lookups.ts';
import { incomingFromPurchases } from '../purchasing/lookups.ts';
import { formerLevel, holdsOn, incomingFromTransfers, ledgerOf, levelAt } from './lookups.ts';
import { BUCKETS, dueOn, FINDINGS, shortfallIn } from './records.ts';

export const inventoryInvariants: Invariants = {
  inventory(level, state) {
    const lines = ledgerOf(state, level.id);
    const events = lines.flatMap((line) => line.eventId?.toUpperCase() ?? []);
    const losses = lines.map(({ reason, changes }) => (FINDINGS.includes(reason) ? -(changes.onHand ?? 0) : 0));
    const opening = lines.filter(({ reason, createdAt }) => reason === 'ordered' && createdAt === level.createdAt);
    const excused = [...losses.filter((units) => units > 0), ...opening.map(({ changes }) => changes.committed ?? 0)];
    return {
      'its variant is tracked': !!find(state.variants, level.variantId)?.tracked,
      'it is the only level of its variant there': levelAt(state, level.variantId, level.locationId) === level,
      'no quantity is negative': BUCKETS.every((bucket) => level[bucket] >= 0),
      'on hand less what is promised is negative only by what was found missing, or was owed when it opened':
        shortfallIn(level) <= sum(excused),
      'its ledger adds up': BUCKETS.every(
        (bucket) => sum(lines.map((line) => line.changes[bucket] ?? 0)) === level[bucket],
      ),
      'committed equals the open order lines': level.committed === committedByOrders(state, level),
      'held equals the holds that are not released':
        level.held === sum(holdsOn(state, level.id).map((hold) => (hold.status === 'released' ? 0 : hold.quantity))),
      'incoming equals what purchase orders and transfers still owe':
        level.incoming === incomingFromPurchases(state, level) + incomingFromTransfers(state, level),
      'each event is recorded once': unique(events).length === events.length,
    };
  },
  ledger: ({ levelId }, state) => ({
    'its level exists, or its ledger ends by naming it':
      !find(state.inventory, levelId) !== !formerLevel(state, levelId),
  }),
  holds: (hold, state) => ({ 'its level exists': !!find(state.inventory, hold.levelId) }),
  transfers: ({ originId, destinationId, status, lines }, state) => ({
    'it is between two locations':
      originId !== destinationId && [originId, destinationId].every((id) => find(state.locations, id)),
    'its variants exist': lines.every((line) => find(state.variants, line.variantId)),
    'no more has arrived than was sent': lines.every((line) => dueOn(line) >= 0),
    'it is received once nothing is due': (status === 'received') === lines.every((line) => dueOn(line) === 0),
  }),
};
