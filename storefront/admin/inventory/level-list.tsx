import { LOW_STOCK, levelFilter, searchLevels, skuOf } from '../../../server/store/inventory/queries.ts';
import { availableIn, type Level, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { figureColumn, textColumn } from '../../ui/columns.tsx';
import { Badge, LinkButton } from '../../ui/content.tsx';
import { tabsFor } from '../../ui/filters.ts';
import { RecordCell } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { ImportAndExport } from '../import/export.tsx';
import { locationFilter } from './location-list.tsx';

const STOCK_TABS = tabsFor('stock', 'Stock', [
  ['low', 'Low stock'],
  ['out', 'None available'],
  ['unavailable', 'Set aside'],
  ['incoming', 'Incoming'],
]);

/** Names a level by its variant, for a table that shows the location some other way. */
export function levelColumn(state: State): Column<Level> {
  const title = (level: Level): string => labelOf(state, level.variantId);
  return {
    label: 'Variant',
    cell: (level) => <RecordCell id={level.id} label={title(level)} detail={skuOf(state, level)} />,
    sortBy: title,
  };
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
  find: searchLevels,
  filter: levelFilter,
  noun: 'stock levels',
  search: 'Search by product or SKU',
  sort: 'Variant',
  tabs: STOCK_TABS,
  filters: (state) => [locationFilter(state)],
  columns: (state) => [
    levelColumn(state),
    textColumn('Location', (level) => labelOf(state, level.locationId)),
    figureColumn('Unavailable', unavailableIn),
    figureColumn('Committed', (level) => level.committed),
    {
      ...figureColumn('Available', availableIn),
      cell(level) {
        const available = availableIn(level);
        return available > LOW_STOCK ? available : <Badge tone={available ? 'warning' : 'critical'}>{available}</Badge>;
      },
    },
    figureColumn('On hand', (level) => level.onHand),
    figureColumn('Incoming', (level) => level.incoming),
  ],
});
