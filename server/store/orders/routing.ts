// Which locations an order's units come from. An order is split only if no one location has it all.

import { sum } from '../../values/money.ts';
import { unique } from '../../values/text.ts';
import { openLocations } from '../inventory/lookups.ts';
import type { Basket } from '../promotions/pricing.ts';
import type { State } from '../state.ts';
import { availableAt, refuseShortages, shortagesAt } from './commitments.ts';

type Lines = Basket['lines'];

/** The open locations, by how many of these units each has available. Equals keep the store's order. */
export function locationsByStock(state: State, lines: Lines): string[] {
  const unitsAt = (id: string): number =>
    sum(lines.map(({ variantId, quantity }) => Math.min(quantity, availableAt(state, variantId, id))));
  return openLocations(state)
    .map(({ id }) => ({ id, units: unitsAt(id) }))
    .sort((a, b) => b.units - a.units)
    .map(({ id }) => id);
}

export const fitsOneLocation = (state: State, lines: Lines): boolean =>
  openLocations(state).some(({ id }) => shortagesAt(state, lines, id).length === 0);

/**
 * The locations to take these units from, in turn: those that the order has, and then those with the most of what its
 * own lacks. Refuses if they have too few.
 */
export function sourcesFor(state: State, lines: Lines, own: readonly string[], maySplit: boolean): string[] {
  const [home = ''] = own;
  const short = shortagesAt(state, lines, home);
  if (short.length === 0) return [home];
  const lacking = short.map(({ variantId, quantity, available }) => ({ variantId, quantity: quantity - available }));
  const others = unique([...own, ...locationsByStock(state, lacking)]).slice(1);
  const spare = (variantId: string): number => sum(others.map((id) => availableAt(state, variantId, id)));
  if (!maySplit || short.every(({ variantId }) => spare(variantId) === 0)) refuseShortages(state, short, home);
  const overall = short.map((each) => ({ ...each, available: each.available + spare(each.variantId) }));
  refuseShortages(
    state,
    overall.filter(({ quantity, available }) => quantity > available),
  );
  return [home, ...others];
}
