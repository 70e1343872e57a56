import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { leftAt } from '../../../server/store/inventory/closing.ts';
import { closeLocation, reopenLocation } from '../../../server/store/inventory/location-commands.ts';
import type { Level, Location } from '../../../server/store/inventory/records.ts';
import { figureColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { Columns } from '../../ui/content.tsx';
import type { Filter } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { nounOf } from '../frame/search.tsx';
import { levelColumn } from './level-list.tsx';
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
  View({ state, id }) {
    const location = get(state, 'locations', id);

    return (
      <RecordLayout
        title={location.name}
        subtitle={`${location.code} · ${location.city}`}
        badge={<LocationStatus {...location} />}
        actions={<LocationActions {...location} />}
      >
        <Columns side={<RecordHistory />}>
          <StockAndWork />
        </Columns>
      </RecordLayout>
    );
  },
  actions: { close: action(closeLocation, thisRecord), reopen: action(reopenLocation, thisRecord) },
};
