import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { createLocation } from '../../../server/store/inventory/location-commands.ts';
import { openLocations } from '../../../server/store/inventory/lookups.ts';
import type { Location } from '../../../server/store/inventory/records.ts';
import { may } from '../../../server/store/office/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { linkColumn } from '../../ui/columns.tsx';
import { Badge } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { type Filter, filterBy } from '../../ui/filters.ts';
import { DialogForm } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { LocationFields, locationFrom } from './location-form.tsx';

const asOption = ({ id, name }: Location): Option => [id, name];

/** The locations that can take stock or work. */
export const locationOptions = (state: State): Option[] => openLocations(state).map(asOption);

export const locationFilter = (state: State, name = 'locationId', noun = 'location'): Filter =>
  filterBy(name, noun, rows(state.locations).map(asOption));

export const LocationStatus: FC<Location> = ({ closed }) =>
  closed ? <Badge>Closed</Badge> : <Badge tone="success">Open</Badge>;

const AddLocation: FC = () => (
  <DialogForm
    action="create"
    look="primary"
    icon="plus"
    label="Add location"
    title="Add a location"
    confirm="Save location"
  >
    <LocationFields />
  </DialogForm>
);

export const locationListPage: Page = {
  path: '/admin/locations',
  title: 'Locations',
  View: ({ state, store }) => (
    <Layout
      title="Locations"
      back={['Inventory', '/admin/inventory']}
      actions={may(state, store.actor, 'locations.write') && <AddLocation />}
    >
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
  actions: { create: createAction(createLocation, '/admin/locations', locationFrom) },
};
