import { labelOf } from '../../../server/store/labels.ts';
import { recipientOf, searchShipments, shipmentFilter } from '../../../server/store/shipments/queries.ts';
import { CARRIERS, SHIPMENT_STATUSES, type Shipment } from '../../../server/store/shipments/records.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { LinkButton, Status } from '../../ui/content.tsx';
import { type Option, optionsFrom } from '../../ui/fields.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { locationFilter } from '../inventory/level-list.tsx';

export const CARRIER_OPTIONS: Option[] = CARRIERS.map((carrier) => [carrier, carrier]);

const dateColumn = (label: string, field: 'shippedAt' | 'deliveredAt'): Column<Shipment> => ({
  label,
  cell: ({ [field]: at }) => (at ? <When at={at} dateOnly /> : '–'),
  sortBy: (shipment) => shipment[field] ?? '',
});

export const shipmentColumns = (state: State): Column<Shipment>[] => [
  { label: 'Shipment', cell: ({ id }) => <RecordLink id={id} />, sortBy: ({ id }) => labelOf(state, id) },
  { label: 'Customer', cell: (each) => recipientOf(state, each), sortBy: (each) => recipientOf(state, each) },
  { label: 'Status', cell: ({ status }) => <Status of={status} /> },
  { label: 'From', cell: ({ locationId }) => labelOf(state, locationId) },
  {
    label: 'Tracking',
    cell: ({ carrier, trackingNumber }) => (
      <>
        {trackingNumber ?? '–'} <div class="subdued">{carrier}</div>
      </>
    ),
  },
  dateColumn('Shipped', 'shippedAt'),
  dateColumn('Delivered', 'deliveredAt'),
  { label: 'Units', numeric: true, cell: ({ lines }) => sum(lines.map((line) => line.quantity)) },
];

export const shipmentListPage: Page = {
  path: '/admin/shipments',
  View: (visit) => (
    <Layout title="Shipments" actions={<LinkButton href="/admin/orders?waiting=to_ship">Orders to ship</LinkButton>}>
      <List
        noun="shipments"
        search="Search by order, customer or tracking number"
        sort="-Shipment"
        rows={() => searchShipments(visit.state, filterFrom(visit, shipmentFilter))}
        tabs={{ name: 'status', label: 'Status', options: [['', 'All'], ...optionsFrom(SHIPMENT_STATUSES)] }}
        filters={[
          { name: 'carrier', label: 'Filter by carrier', options: [['', 'All carriers'], ...CARRIER_OPTIONS] },
          locationFilter(visit.state),
        ]}
        columns={shipmentColumns(visit.state)}
      />
    </Layout>
  ),
};
