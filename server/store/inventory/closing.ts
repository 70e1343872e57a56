import { Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { listOf } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { isOpenWork } from '../manufacturing/records.ts';
import { isOpen, locationsOf } from '../orders/records.ts';
import { awaitsDelivery, awaitsPutAway, isUnsent } from '../purchasing/records.ts';
import { RETURN_LIFE_CYCLE } from '../returns/records.ts';
import type { State } from '../state.ts';
import { isUnderWay, type Level, unavailableIn } from './records.ts';

const MOST_NAMED = 5;

/** What keeps a location open. Holds need no entry, as their units count in a level. */
export function leftAt(state: State, id: string): { work: { id: string; status: string }[]; levels: Level[] } {
  const here = <T extends { locationId: string }>(all: readonly T[]): T[] =>
    all.filter((each) => each.locationId === id);
  const work = [
    ...rows(state.orders).filter((each) => isOpen(each) && locationsOf(each).includes(id)),
    ...here(rows(state.shipments)).filter(({ shippedAt }) => !shippedAt),
    ...here(rows(state.returns)).filter(({ status }) => RETURN_LIFE_CYCLE[status].length > 0),
    ...here(rows(state.purchaseOrders)).filter((each) => isUnsent(each) || awaitsDelivery(each) || awaitsPutAway(each)),
    ...here(rows(state.workOrders)).filter(isOpenWork),
    ...rows(state.transfers).filter((each) =>
      each.status === 'draft'
        ? [each.originId, each.destinationId].includes(id)
        : isUnderWay(each) && each.destinationId === id,
    ),
  ];
  return {
    work,
    levels: here(rows(state.inventory)).filter((each) => each.onHand + each.incoming + unavailableIn(each) > 0),
  };
}

export function unfinishedAt(state: State, id: string): string[] {
  const { work, levels } = leftAt(state, id);
  return [...work, ...levels].map((each) => each.id);
}

export function checkEmpty(state: State, id: string): void {
  const left = unfinishedAt(state, id);
  if (left.length === 0) return;
  const names = left.slice(0, MOST_NAMED).map((each) => labelOf(state, each));
  const rest = left.length > MOST_NAMED ? [`${left.length - MOST_NAMED} more`] : [];
  throw new Refusal(
    'CONFLICT',
    `${labelOf(state, id)} still has stock or open work: ${listOf([...names, ...rest])}. Move or finish that first.`,
  );
}

/** Held against the outcome of every command, so that none can leave stock or work at a closed location. */
export function checkClosedLocations(state: State): void {
  const reached = rows(state.locations).find(({ id, closed }) => closed && unfinishedAt(state, id).length > 0);
  if (reached)
    throw new Refusal(
      'CONFLICT',
      `${reached.name} is closed, so it takes no stock or work. Choose another location, or reopen it first.`,
    );
}
