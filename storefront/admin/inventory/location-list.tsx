import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { openLocations } from '../../../server/store/inventory/lookups.ts';
import type { Location } from '../../../server/store/inventory/records.ts';
import type { State } from '../../../server/store/state.ts';
import { linkColumn } from '../../ui/columns.tsx';
import { Badge } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { type Filter, filterBy } from '../../ui/filters.ts';
import { TableCard } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';

const asOption = ({ id, name }: Location): Option => [id, name];

/** The locations that can take stock or work. */
export const locationOptions = (state: State): Option[] => openLocations(state).map(asOption);

export const locationFilter = (state: State, name = 'locationId', noun = 'location'): Filter =>
  filterBy(name, noun, rows(state.locations).map(asOption));

export const LocationStatus: FC<Location> = ({ closed }) =>
  closed ? <Badge>Closed</Badge> : <Badge tone="success">Open</Badge>;

export const locationListPage: Page = {
  path: '/admin/locations',
  title: 'Locations',
  View: ({ state }) => (
    <Layout title="Locations" back={['Inventory', '/admin/inventory']}>
      <TableCard
        label="Locations"
        rows={rows(state.locations)}
        columns={[
          linkColumn('Location'),
          { label: 'Code', cell: ({ code }) => code },
          { label: 'City', cell: ({ city }) => city },
          { label: 'Status', cell: (location) => <LocationStatus {...location} /> },
        ]}
      />
    </Layout>
  ),
};
