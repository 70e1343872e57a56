import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { find, rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { formerLevel, holdStatus, ledgerOf, transfersOf } from './lookups.ts';
import {
  availableIn,
  HOLD_STATUSES,
  type Hold,
  hold,
  type LedgerLine,
  type Level,
  ledgerLine,
  level,
  location,
  shortfallIn,
  TRANSFER_STATUSES,
  type Transfer,
  transfer,
  transferLine,
  transferNumber,
  unavailableIn,
} from './records.ts';

export const LOW_STOCK = 5;

const STOCK_FILTERS = {
  out: (stock: Level) => availableIn(stock) === 0,
  low: (stock: Level) => availableIn(stock) > 0 && availableIn(stock) <= LOW_STOCK,
  short: (stock: Level) => shortfallIn(stock) > 0,
  unavailable: (stock: Level) => unavailableIn(stock) > 0,
  incoming: (stock: Level) => stock.incoming > 0,
};

export const levelFilter = z
  .object({
    q: z.string().describe('Words in the title or SKU'),
    sku: z.string(),
    variantId: z.string(),
    locationId: z.string(),
    stock: z.enum(['out', 'low', 'short', 'unavailable', 'incoming']),
  })
  .partial();

export const skuOf = (state: State, { variantId }: { variantId: string }): string =>
  get(state, 'variants', variantId).sku;

export function searchLevels(state: State, filter: z.output<typeof levelFilter>): Level[] {
  const matches = searchFor(filter.q);
  return rows(state.inventory).filter(
    (each) =>
      (!filter.locationId || each.locationId === filter.locationId) &&
      (!filter.variantId || each.variantId === filter.variantId) &&
      (!filter.sku || skuOf(state, each).toUpperCase() === filter.sku.toUpperCase()) &&
      (!filter.stock || STOCK_FILTERS[filter.stock](each)) &&
      matches(() => [skuOf(state, each), labelOf(state, each.variantId)]),
  );
}

export const ledgerFilter = z
  .object({
    q: z.string().describe('Words in the SKU, location, reference, event id or note'),
    levelId: z.string(),
    locationId: z.string(),
    reason: ledgerLine.shape.reason,
    eventId: z.string(),
    recordId: z.string().describe('The order, hold, transfer or other record that moved the stock'),
  })
  .partial();

export function searchLedger(state: State, filter: z.output<typeof ledgerFilter>): LedgerLine[] {
  const matches = searchFor(filter.q);
  return (filter.levelId ? ledgerOf(state, filter.levelId) : rows(state.ledger)).filter(
    (each) =>
      (!filter.recordId || each.recordId === filter.recordId || each.orderId === filter.recordId) &&
      (!filter.reason || each.reason === filter.reason) &&
      (!filter.locationId ||
        (find(state.inventory, each.levelId) ?? formerLevel(state, each.levelId))?.locationId === filter.locationId) &&
      (!filter.eventId || each.eventId?.toUpperCase() === filter.eventId.toUpperCase()) &&
      matches(() => [
        labelOf(state, each.levelId),
        each.eventId,
        each.note,
        ...[each.orderId, each.recordId].map((id) => id && labelOf(state, id)),
      ]),
  );
}

export const inventory = defineResource({
  kind: 'inventory',
  description: 'Stock levels: one for each variant at each location that stocks it.',
  filter: levelFilter,
  search: searchLevels,
  view: level.extend({
    sku: z.string(),
    title: z.string(),
    unavailable: z.int().describe('held + damaged + qualityControl'),
    available: z.int(),
    shortfall: z.int().describe('Committed or unavailable, but not on hand'),
  }),
  show: (row, state) => ({
    ...row,
    sku: skuOf(state, row),
    title: labelOf(state, row.variantId),
    unavailable: unavailableIn(row),
    available: availableIn(row),
    shortfall: shortfallIn(row),
  }),
});

export const ledger = defineResource({
  kind: 'ledger',
  description: 'Every movement of stock.',
  filter: ledgerFilter,
  search: searchLedger,
  view: ledgerLine,
  show: (row) => row,
});

export const locations = defineResource({
  kind: 'locations',
  description: 'The places that hold stock.',
  filter: z.object({}),
  search: (state) => rows(state.locations),
  view: location.required({ closed: true }),
  show: (row) => ({ ...row, closed: !!row.closed }),
});

export const holdFilter = z
  .object({
    q: z.string().describe('Words in the reference, SKU, location or note'),
    status: z.enum(HOLD_STATUSES),
    levelId: z.string(),
    locationId: z.string(),
  })
  .partial();

export function searchHolds(state: State, filter: z.output<typeof holdFilter>): Hold[] {
  const matches = searchFor(filter.q);
  return rows(state.holds).filter((each) => {
    const { variantId, locationId } = get(state, 'inventory', each.levelId);
    return (
      (!filter.status || holdStatus(state, each) === filter.status) &&
      (!filter.levelId || each.levelId === filter.levelId) &&
      (!filter.locationId || locationId === filter.locationId) &&
      matches(() => [each.reference, each.note, labelOf(state, each.levelId), labelOf(state, variantId)])
    );
  });
}

export const holds = defineResource({
  kind: 'holds',
  description:
    'Units that are kept back for someone. They count as held until the hold is released, even if it has expired.',
  filter: holdFilter,
  search: searchHolds,
  view: hold.extend({ status: z.enum(HOLD_STATUSES), sku: z.string(), locationId: z.string() }),
  show(row, state) {
    const stock = get(state, 'inventory', row.levelId);
    return { ...row, status: holdStatus(state, row), sku: skuOf(state, stock), locationId: stock.locationId };
  },
});

export const transferFilter = z
  .object({
    q: z.string().describe('Words in the number, locations, SKUs, titles or note'),
    status: z.enum(TRANSFER_STATUSES),
    originId: z.string(),
    destinationId: z.string(),
    variantId: z.string(),
  })
  .partial();

export function searchTransfers(state: State, filter: z.output<typeof transferFilter>): Transfer[] {
  const matches = searchFor(filter.q);
  return (filter.variantId ? transfersOf(state, filter.variantId) : rows(state.transfers)).filter(
    (each) =>
      (!filter.status || each.status === filter.status) &&
      (!filter.originId || each.originId === filter.originId) &&
      (!filter.destinationId || each.destinationId === filter.destinationId) &&
      matches(() => [
        each.note,
        ...[each.id, each.originId, each.destinationId].map((id) => labelOf(state, id)),
        ...each.lines.flatMap((line) => [skuOf(state, line), labelOf(state, line.variantId)]),
      ]),
  );
}

export const transfers = defineResource({
  kind: 'transfers',
  description: 'Stock that moves from one location to another.',
  filter: transferFilter,
  search: searchTransfers,
  view: transfer.extend({ number: z.string(), lines: z.array(transferLine.extend({ sku: z.string() })) }),
  show: (row, state) => ({
    ...row,
    number: transferNumber(row),
    lines: row.lines.map((line) => ({ ...line, sku: skuOf(state, line) })),
  }),
});
