import { rows } from '../../../server/engine/table.ts';
import { openLocations } from '../../../server/store/inventory/lookups.ts';
import { LOW_STOCK, levelFilter, searchLevels, skuOf } from '../../../server/store/inventory/queries.ts';
import { availableIn, type Level, type Location, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { figureColumn, textColumn } from '../../ui/columns.tsx';
import { Badge, LinkButton } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { type Filter, filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordCell } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { ImportAndExport } from '../import/export.tsx';

const asOption = ({ id, name }: Location): Option => [id, name];

/** The locations that can take stock or work. */
export const locationOptions = (state: State): Option[] => openLocations(state).map(asOption);

export const locationFilter = (state: State, name = 'locationId', noun = 'location'): Filter =>
  filterBy(name, noun, rows(state.locations).map(asOption));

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

const figure = figureColumn<Level>;

export const levelListPage: Page = {
  path: '/admin/inventory',
  View(visit) {
    const { state } = visit;

    const place = (level: Level): string => labelOf(state, level.locationId);
    return (
      <Layout
        title="Inventory"
        actions={
          <>
            <ImportAndExport of="inventory" />
            <LinkButton href="/admin/locations" icon="map-pin">
              Locations
            </LinkButton>
            <LinkButton href="/admin/ledger" icon="scroll-text">
              Stock ledger
            </LinkButton>
          </>
        }
      >
        <List
          noun="stock levels"
          search="Search by product or SKU"
          sort="Variant"
          rows={() => searchLevels(state, filterFrom(visit, levelFilter))}
          tabs={STOCK_TABS}
          filters={[locationFilter(state)]}
          columns={[
            levelColumn(state),
            textColumn('Location', place),
            figure('Unavailable', unavailableIn),
            figure('Committed', (level) => level.committed),
            {
              ...figure('Available', availableIn),
              cell(level) {
                const available = availableIn(level);
                return available > LOW_STOCK ? (
                  available
                ) : (
                  <Badge tone={available ? 'warning' : 'critical'}>{available}</Badge>
                );
              },
            },
            figure('On hand', (level) => level.onHand),
            figure('Incoming', (level) => level.incoming),
          ]}
        />
      </Layout>
    );
  },
};
