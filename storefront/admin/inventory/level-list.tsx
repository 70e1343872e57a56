import type { Child } from 'hono/jsx';
import { invalid } from '../../../server/engine/refusal.ts';
import { get } from '../../../server/engine/transaction.ts';
import { bulkSetSafetyStock } from '../../../server/store/inventory/bulk-commands.ts';
import { LOW_STOCK, levelFilter, skuOf } from '../../../server/store/inventory/queries.ts';
import { availableIn, type Level, shortfallIn, unavailableIn } from '../../../server/store/inventory/records.ts';
import { isLevel, type StockRow, searchStockRows } from '../../../server/store/inventory/stock-rows.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { kindOf, type State } from '../../../server/store/state.ts';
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

const figure = (
  label: string,
  read: (level: Level) => number,
  show: (units: number) => Child = String,
): Column<StockRow> => ({
  label,
  numeric: true,
  cell: (row) => (isLevel(row) ? show(read(row)) : '–'),
  sortBy: (row) => (isLevel(row) ? read(row) : 0),
});

/** Names a level by its variant, for a table that shows the location some other way. */
export function levelColumn(state: State): Column<StockRow> {
  const title = (level: StockRow): string => labelOf(state, level.variantId);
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
  find: searchStockRows,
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
    safety: action(bulkSetSafetyStock, (form, { state }) => {
      const items = form.selection();
      const unstocked = items.find(({ id }) => kindOf(id) === 'variants');
      if (unstocked)
        throw invalid({ '': `${labelOf(state, unstocked.id)} is not stocked yet. Stock it first, or untick it.` });
      return { items, safetyStock: form.integer('safetyStock') };
    }),
  },
});
