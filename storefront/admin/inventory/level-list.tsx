import type { Child } from 'hono/jsx';
import type { z } from 'zod';
import { get } from '../../../server/engine/transaction.ts';
import { searchVariants } from '../../../server/store/catalog/queries.ts';
import { bulkSetSafetyStock } from '../../../server/store/inventory/bulk-commands.ts';
import { LOW_STOCK, levelFilter, searchLevels, skuOf } from '../../../server/store/inventory/queries.ts';
import { availableIn, type Level, shortfallIn, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { textColumn } from '../../ui/columns.tsx';
import { Badge, LinkButton } from '../../ui/content.tsx';
import { TextField } from '../../ui/fields.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { byVersion, type Column } from '../../ui/table.tsx';
import { action } from '../../web/page.ts';
import { listPage } from '../frame/list-page.tsx';
import { ImportAndExport } from '../import/export.tsx';
import { locationFilter } from './location-list.tsx';

const STOCK_TABS = tabsFor('stock', 'Stock', [
  ['low', 'Low stock'],
  ['out', 'None available'],
  ['short', 'Short'],
  ['unavailable', 'Set aside'],
  ['incoming', 'Incoming'],
]);

/** A level, or a tracked variant that has none. That one leads to the variant's page, where it can be stocked. */
type Row = Level | Pick<Level, 'id' | 'variantId'>;

const isLevel = (row: Row): row is Level => 'locationId' in row;

function searchRows(state: State, filter: z.output<typeof levelFilter>): Row[] {
  const { q, sku, variantId, locationId, stock } = filter;
  const unstocked = locationId || stock ? [] : searchVariants(state, { q, sku, stock: 'unstocked' });
  return [
    ...searchLevels(state, filter),
    ...unstocked.filter(({ id }) => !variantId || id === variantId).map(({ id }) => ({ id, variantId: id })),
  ];
}

const figure = (
  label: string,
  read: (level: Level) => number,
  show: (units: number) => Child = String,
): Column<Row> => ({
  label,
  numeric: true,
  cell: (row) => (isLevel(row) ? show(read(row)) : '–'),
  sortBy: (row) => (isLevel(row) ? read(row) : 0),
});

/** Names a level by its variant, for a table that shows the location some other way. */
export function levelColumn(state: State): Column<Row> {
  const title = (level: Row): string => labelOf(state, level.variantId);
  return {
    label: 'Variant',
    cell: (level) => <RecordCell id={level.id} label={title(level)} detail={skuOf(state, level)} />,
    sortBy: title,
  };
}

function showAvailable(units: number): Child {
  if (units > LOW_STOCK) return units;
  return <Badge tone={units > 0 ? 'warning' : 'critical'}>{units < 0 ? `${-units} short` : units}</Badge>;
}

export const levelListPage = listPage({
  path: '/admin/inventory',
  title: 'Inventory',
  buttons: (
    <>
      <ImportAndExport of="inventory" />
      <LinkButton href="/admin/locations" icon="map-pin">
        Locations
      </LinkButton>
      <LinkButton href="/admin/ledger" icon="scroll-text">
        Stock ledger
      </LinkButton>
    </>
  ),
  find: searchRows,
  filter: levelFilter,
  noun: 'stock levels',
  search: 'Search by product or SKU',
  sort: 'Variant',
  tabs: STOCK_TABS,
  filters: (state) => [locationFilter(state)],
  columns: (state) => [
    { ...levelColumn(state), notes: ({ variantId }) => get(state, 'variants', variantId).staffNotes },
    textColumn('Location', (row) => (isLevel(row) ? labelOf(state, row.locationId) : 'Not stocked yet')),
    figure('Unavailable', unavailableIn),
    figure('Committed', (level) => level.committed),
    figure('Available', (level) => availableIn(level) - shortfallIn(level), showAvailable),
    figure('On hand', (level) => level.onHand),
    figure('Incoming', (level) => level.incoming),
    figure('Safety stock', (level) => level.safetyStock),
  ],
  selection: byVersion(),
  bulkActions: (
    <DialogForm
      action="safety"
      takesSelection
      label="Set safety stock"
      title="Set the safety stock of the selected levels"
      confirm="Apply safety stock"
    >
      <TextField name="safetyStock" label="Safety stock" hint="The available units that a location keeps for itself." />
    </DialogForm>
  ),
  actions: {
    safety: action(bulkSetSafetyStock, (form) => ({
      items: form.selection(),
      safetyStock: form.integer('safetyStock'),
    })),
  },
});
