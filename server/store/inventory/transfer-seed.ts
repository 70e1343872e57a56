import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { STAFF } from '../office/roles.ts';
import type { Timeline } from '../seed/timeline.ts';
import { levelAt, spareIn } from './lookups.ts';
import type { TransferStatus } from './records.ts';
import { LOCATIONS } from './seed.ts';
import { cancelTransfer, createTransfer, receiveTransfer, sendTransfer } from './transfer-commands.ts';

// biome-ignore format: reads as a table
const TRANSFERS: [daysAgo: number, reaches: TransferStatus][] = [
  [84, 'received'], [73, 'received'], [66, 'cancelled'], [58, 'received'], [47, 'received'], [39, 'received'],
  [30, 'received'], [22, 'cancelled'], [17, 'received'], [11, 'received'], [6, 'partly_received'],
  [3, 'in_transit'], [2, 'in_transit'], [1, 'draft'],
];

const NOTES = ['', '', 'Weekly van.', 'For the window display.', 'Fragile: pack in crates.'];

export function seedTransfers(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  timeline.at(119, () =>
    builder.edit(STAFF.warehouse, (tx) => {
      for (const { id, locationId, onHand } of rows(tx.state.inventory))
        if (locationId === LOCATIONS.warehouse && onHand >= 20)
          tx.update('inventory', id, { safetyStock: random.pick([0, 4, 6, 10]) });
    }),
  );
  for (const [daysAgo, reaches] of TRANSFERS) {
    const made = timeline.memo({ id: '' });
    timeline.onDay(daysAgo, () => {
      const [originId, destinationId] = [LOCATIONS.warehouse, random.pick([LOCATIONS.shop, LOCATIONS.depot])];
      const candidates = rows(builder.state.inventory).filter((level) => {
        const origin = level.locationId === destinationId && levelAt(builder.state, level.variantId, originId);
        return origin && spareIn(origin) >= 8;
      });
      if (candidates.length === 0) return;
      const chosen = random.sample(candidates, Math.min(candidates.length, random.int(1, 4)));
      const lines = chosen.map(({ variantId }) => ({ variantId, quantity: random.int(3, 8) }));
      made.id = builder.run(STAFF.warehouse, createTransfer, {
        originId,
        destinationId,
        lines,
        note: random.pick(NOTES),
      });
      if (reaches !== 'draft')
        builder.run(STAFF.warehouse, reaches === 'cancelled' ? cancelTransfer : sendTransfer, { id: made.id });
    });
    if (reaches !== 'received' && reaches !== 'partly_received') continue;
    timeline.onDay(daysAgo - 3, () => {
      if (!made.id) return;
      const lines = get(builder.state, 'transfers', made.id).lines.map(({ variantId, quantity }) => {
        if (reaches === 'partly_received') return { variantId, received: quantity - 2 };
        const lost = Number(random.chance(0.1));
        return { variantId, received: quantity - lost, lost };
      });
      builder.run(STAFF.warehouse, receiveTransfer, { id: made.id, lines });
    });
  }
}
