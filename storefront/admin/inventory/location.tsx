import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { leftAt } from '../../../server/store/inventory/closing.ts';
import { closeLocation, reopenLocation, updateLocation } from '../../../server/store/inventory/location-commands.ts';
import type { Level, Location } from '../../../server/store/inventory/records.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { figureColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { Columns } from '../../ui/content.tsx';
import type { Filter } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { EditDialog, RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { nounOf } from '../frame/search.tsx';
import { levelColumn } from './level-list.tsx';
import { LocationFields, locationFrom } from './location-form.tsx';
import { LocationStatus } from './location-list.tsx';

const LocationActions: FC<Location> = ({ name, closed }) =>
  closed ? (
    <RecordButton action="reopen" label="Reopen" />
  ) : (
    <RecordDialog action="close" look="danger" label="Close location" title={`Close ${name}?`} confirm="Yes, close it">
      <p>It must have no stock or open work left, and takes none until it is reopened. Its history stays.</p>
    </RecordDialog>
  );

/** All that keeps the location open. */
const StockAndWork: FC = () => {
  const { state, id, query } = useVisit();
  const { levels, work } = leftAt(state, id);
  const tabs: Filter = {
    name: 'show',
    label: 'Stock and open work',
    options: [
      ['', `Stock (${levels.length})`],
      ['work', `Open work (${work.length})`],
    ],
  };
  if (query.get('show') === 'work') {
    return (
      <List
        noun="open records"
        rows={work}
        tabs={tabs}
        columns={[
          { label: 'Record', cell: (each) => <RecordLink id={each.id} /> },
          { label: 'Kind', cell: nounOf },
          STATUS_COLUMN,
        ]}
      />
    );
  }
  return (
    <List
      noun="stock levels"
      sort="Variant"
      rows={levels}
      tabs={tabs}
      columns={[
        levelColumn(state),
        figureColumn('On hand', (level: Level) => level.onHand),
        figureColumn('Incoming', (level: Level) => level.incoming),
      ]}
    />
  );
};

export const locationPage: Page = {
  path: '/admin/locations/:id',
  View({ state, store, id }) {
    const location = get(state, 'locations', id);
    const edit = may(state, store.actor, 'locations.write') && (
      <EditDialog title="Edit this location" confirm="Save location">
        <LocationFields location={location} />
      </EditDialog>
    );
    return (
      <RecordLayout
        title={location.name}
        subtitle={[location.code, location.city].filter(Boolean).join(' · ')}
        badge={<LocationStatus {...location} />}
        actions={[edit, <LocationActions {...location} />]}
      >
        <Columns side={<RecordHistory />}>
          <StockAndWork />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateLocation, (form, { id }) => ({ id, ...locationFrom(form) })),
    close: action(closeLocation, thisRecord),
    reopen: action(reopenLocation, thisRecord),
  },
};
