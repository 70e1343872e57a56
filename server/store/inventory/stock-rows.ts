import type { z } from 'zod';
import { searchVariants } from '../catalog/queries.ts';
import type { State } from '../state.ts';
import { type levelFilter, searchLevels } from './queries.ts';
import type { Level } from './records.ts';

/** A level, or a tracked variant that has none. That one goes by the variant's id and version. */
export type StockRow = Level | Pick<Level, 'id' | 'version' | 'variantId'>;

export const isLevel = (row: StockRow): row is Level => 'locationId' in row;

/** What the inventory's list and its export hold. */
export function searchStockRows(state: State, filter: z.output<typeof levelFilter>): StockRow[] {
  const { q, sku, variantId, locationId, stock } = filter;
  const unstocked = locationId || stock ? [] : searchVariants(state, { q, sku, stock: 'unstocked' });
  return [
    ...searchLevels(state, filter),
    ...unstocked
      .filter(({ id }) => !variantId || id === variantId)
      .map(({ id, version }) => ({ id, version, variantId: id })),
  ];
}
