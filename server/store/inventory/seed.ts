import { rows } from '../../engine/table.ts';
import { STAFF } from '../office/roles.ts';
import type { Timeline } from '../seed/timeline.ts';
import { adjustStock, moveBetweenStates, recordCount, startStocking } from './commands.ts';
import { availableIn } from './records.ts';

/** The ids of `warehouse`, `shop` and `depot`. */
export const LOCATIONS = { warehouse: 'loc_1', shop: 'loc_2', depot: 'loc_3' } as const;

const PLACES = [
  { name: 'Main Warehouse', code: 'MAIN', city: 'Columbus, OH', share: 1, most: 60 },
  { name: 'Market Street Shop', code: 'SHOP', city: 'Madison, WI', share: 0.45, most: 12 },
  { name: 'West Depot', code: 'WEST', city: 'Reno, NV', share: 0.3, most: 30 },
];

export function seedInventory(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  const anyLevel = () => random.pick(rows(builder.state.inventory));

  timeline.at(120, () => {
    const places = PLACES.map(({ share, most, ...place }) => ({
      share,
      most,
      id: builder.edit(STAFF.owner, (tx) => tx.insert('locations', place).id),
    }));
    for (const variant of rows(builder.state.variants).filter((each) => each.tracked)) {
      const soldOut = random.chance(0.04);
      for (const { id: locationId, most } of places.filter((place) => random.chance(place.share))) {
        // With few variants, each must last through more orders.
        const onHand = (soldOut ? 0 : random.int(2, most)) + (timeline.scale < 1 ? most * 5 : 0);
        const id = builder.run(
          STAFF.warehouse,
          startStocking,
          { variantId: variant.id, locationId, onHand },
          { log: false },
        );

        builder.edit(STAFF.warehouse, (tx) => tx.update('inventory', id, { countVersion: random.int(4, 30) }));
      }
    }
  });

  for (let event = 0; event < 90 * timeline.scale; event++) {
    timeline.onDay(random.int(1, 90), () => {
      if (builder.state.inventory.slots === 0) return;
      const level = anyLevel();
      const { id } = level;
      const available = availableIn(level);
      const eventId = `EV-${10_000 + event * 97 + random.int(0, 90)}`;
      const roll = available < 2 ? 0 : random.int(0, 4);
      if (roll === 0)
        builder.run(STAFF.warehouse, adjustStock, { id, delta: random.pick([6, 12, 24]), reason: 'received', eventId });
      else if (roll === 1)
        builder.run(STAFF.warehouse, adjustStock, {
          id,
          delta: -1,
          reason: random.pick(['sold', 'lost', 'sample'] as const),
          eventId,
        });
      else if (roll === 2) {
        const to = random.pick(['damaged', 'qualityControl'] as const);
        builder.run(STAFF.quality, moveBetweenStates, { id, from: 'available', to, quantity: random.int(1, 2) });
      } else {
        const count = { id, onHand: level.onHand + random.int(-1, 1), countVersion: level.countVersion + 1 };
        builder.run(STAFF.warehouse, recordCount, count);
      }
    });
  }
  seedSlips(timeline);
}

/** Corrections that were made and taken back, so that no level ends up with another quantity. */
function seedSlips(timeline: Timeline): void {
  const { builder } = timeline;
  const random = timeline.stream('stockSlips');
  for (let slip = 0; slip < 15 * timeline.scale; slip++) {
    timeline.at(random.int(1, 60) - random.next() / 3, () => {
      if (builder.state.inventory.slots === 0) return;
      const [{ id }, units] = [random.pick(rows(builder.state.inventory)), random.int(1, 24)];
      for (const delta of [units, -units]) {
        builder.run(STAFF.warehouse, adjustStock, { id, delta, reason: 'correction' }, { log: false });
        builder.wait(random.int(10, 40) * 1000);
      }
    });
  }
}
