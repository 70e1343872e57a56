import { labelOf } from '../../../server/store/labels.ts';
import { madeBy, searchWorkOrders, workFilter } from '../../../server/store/manufacturing/queries.ts';
import { WORK_STATUSES, workNumber } from '../../../server/store/manufacturing/records.ts';
import { createdColumn, figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { RecordCell } from '../../ui/records.tsx';
import { listPage } from '../frame/list-page.tsx';
import { locationFilter } from '../inventory/location-list.tsx';

export const workOrderListPage = listPage({
  path: '/admin/work-orders',
  title: 'Work orders',
  buttons: (
    <LinkButton href="/admin/bills-of-materials" icon="list-tree">
      Bills of materials
    </LinkButton>
  ),
  add: 'New work order',
  find: searchWorkOrders,
  filter: workFilter,
  search: 'Search by number, kit or SKU',
  sort: '-Order',
  tabs: tabsFor('stage', 'Stage', [['open', 'Open']]),
  filters: (state) => [filterBy('status', 'status', optionsFrom(WORK_STATUSES), 'Any status'), locationFilter(state)],
  columns: (state) => [
    linkColumn('Order', workNumber),
    {
      label: 'Makes',
      cell: (order) => <RecordCell id={madeBy(state, order)} detail={labelOf(state, order.billId)} />,
      sortBy: (order) => labelOf(state, madeBy(state, order)),
    },
    STATUS_COLUMN,
    { label: 'Location', cell: ({ locationId }) => labelOf(state, locationId) },
    createdColumn('Planned'),
    figureColumn('Completed', (order) => order.completed),
    figureColumn('Target', (order) => order.quantity),
  ],
});
