import { labelOf } from '../../../server/store/labels.ts';
import { recipientOf, searchShipments, shipmentFilter } from '../../../server/store/shipments/queries.ts';
import { CARRIERS, SHIPMENT_STATUSES, type Shipment } from '../../../server/store/shipments/records.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { linkColumn, STATUS_COLUMN, textColumn } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from '../inventory/location-list.tsx';

export const CARRIER_OPTIONS: Option[] = CARRIERS.map((carrier) => [carrier, carrier]);

const dateColumn = (label: string, field: 'shippedAt' | 'deliveredAt'): Column<Shipment> => ({
  label,
  cell: ({ [field]: at }) => <When at={at} dateOnly />,
  sortBy: (shipment) => shipment[field] ?? '',
});

export const shipmentColumns = (state: State): Column<Shipment>[] => [
  linkColumn('Shipment', ({ id }) => labelOf(state, id)),
  textColumn('Customer', (each) => recipientOf(state, each)),
  STATUS_COLUMN,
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

export const shipmentListPage = listPage({
  path: '/admin/shipments',
  title: 'Shipments',
  buttons: <LinkButton href="/admin/orders?waiting=to_ship">Orders to ship</LinkButton>,
  find: searchShipments,
  filter: shipmentFilter,
  search: 'Search by order, customer or tracking number',
  sort: '-Shipment',
  tabs: statusTabs(SHIPMENT_STATUSES),
  filters: (state) => [filterBy('carrier', 'carrier', CARRIER_OPTIONS), locationFilter(state)],
  columns: shipmentColumns,
});
