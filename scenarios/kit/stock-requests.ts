// What requests about stock, holds and transfers plant.

import { rows } from '../../server/engine/table.ts';
import type { Variant } from '../../server/store/catalog/records.ts';
import { placeHold } from '../../server/store/inventory/hold-commands.ts';
import { levelsOf, openTransfersAt } from '../../server/store/inventory/lookups.ts';
import { shortfallIn, unavailableIn } from '../../server/store/inventory/records.ts';
import { LOCATIONS } from '../../server/store/inventory/seed.ts';
import { labelOf } from '../../server/store/labels.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { purchasesOf } from '../../server/store/purchasing/lookups.ts';
import { isUnsent } from '../../server/store/purchasing/records.ts';
import { inventName } from '../../server/store/seed/people.ts';
import { addDays } from '../../server/values/time.ts';
import type { Load, Place } from './inventory.ts';
import type { Desk, Item } from './requests/desk.ts';

/** An item with nothing set aside, held, on order or on a transfer, so that a mail about it has one reading. */
export function quietItem(desk: Desk, fits: (variant: Variant) => boolean = () => true): Item {
  const { state } = desk;
  const isQuiet = (id: string): boolean =>
    !purchasesOf(state, id).some(isUnsent) &&
    levelsOf(state, id).every(
      (level) =>
        unavailableIn(level) + shortfallIn(level) + level.incoming + openTransfersAt(state, level).length === 0,
    );
  return desk.item((variant) => fits(variant) && isQuiet(variant.id));
}

export const placeOf = ({ state }: Desk, id: string): Place => ({ id, name: labelOf(state, id) });

/** The shop or the depot. */
export const branch = (desk: Desk, not?: Place): Place =>
  placeOf(desk, desk.random.pick([LOCATIONS.shop, LOCATIONS.depot].filter((id) => id !== not?.id)));

/** A quantity one or two away, and at least 2. */
export const nearby = ({ random }: Desk, units: number): number =>
  units + random.pick([-2, -1, 1, 2].filter((change) => units + change >= 2));

/** A day that is still to come when the longest shift ends. */
export const dayAhead = ({ today, random }: Desk): string => addDays(today, random.int(9, 16));

/** The number of a quote that no hold has. It follows those of the holds before it. */
export function quoteNumber(desk: Desk): string {
  const taken = rows(desk.state.holds).map(({ reference }) => Number(/^Q-(\d+)$/.exec(reference)?.[1] ?? 0));
  let number = Math.max(2700, ...taken) + desk.random.int(3, 30);
  while (!desk.isFree(`q-${number}`)) number++;
  return desk.mark(`Q-${number}`);
}

export interface Held {
  item: Item;
  id: string;
  reference: string;
  expiresOn: string;
}

const PURPOSES = ['Wedding list', 'Café opening', 'Office gifts', 'Collects in person'];

/** An active hold at the warehouse, which outlasts the shift. */
export function plantHold(desk: Desk, item: Item = quietItem(desk)): Held {
  const { world, random } = desk;
  const terms = { reference: quoteNumber(desk), expiresOn: dayAhead(desk) };
  const note = `${random.pick(PURPOSES)}, ${inventName(random)}`;
  const id = world.run(STAFF.owner, placeHold, { ...terms, levelId: item.levelId, quantity: random.int(2, 6), note });
  desk.claim(id);
  return { item, id, ...terms };
}

/** A transfer of one item from the warehouse. */
export const loadOf = (item: Item, to: Place, quantity: number): Load => ({
  from: { id: LOCATIONS.warehouse, name: item.location },
  to,
  lines: [{ ...item, quantity }],
});
