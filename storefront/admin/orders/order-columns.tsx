import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import {
  backorderedIn,
  commitmentsOn,
  isSplit,
  type Order,
  type OrderLine,
} from '../../../server/store/orders/records.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { textColumn } from '../../ui/columns.tsx';
import { RecordCell, RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';

export const customerColumn = <T,>(state: State, orderIdOf: (row: T) => string): Column<T> =>
  textColumn('Customer', (row) => labelOf(state, get(state, 'orders', orderIdOf(row)).customerId));

/** For a list of records that each belong to an order. */
export const orderAndCustomerColumns = (state: State): Column<{ orderId: string }>[] => [
  { label: 'Order', cell: ({ orderId }) => <RecordLink id={orderId} /> },
  customerColumn(state, ({ orderId }) => orderId),
];

export const itemColumn: Column<OrderLine> = {
  label: 'Item',
  cell: ({ variantId, title, sku }) => <RecordCell id={variantId} label={title} detail={sku} />,
};

/** Where the unshipped units of a split order are. An order that is whole needs no such column. */
export function sourceColumns(state: State, order: Order): Column<OrderLine>[] {
  const cell = (line: OrderLine) =>
    commitmentsOn(order, line).map(({ locationId, quantity }) => (
      <div>
        {quantity} at {labelOf(state, locationId)}
      </div>
    ));
  return isSplit(order) ? [{ label: 'Committed', cell }] : [];
}

export function lineColumns(state: State, order: Order): Column<OrderLine>[] {
  const when = (shown: boolean, column: Column<OrderLine>): Column<OrderLine>[] => (shown ? [column] : []);
  return [
    itemColumn,
    { label: 'Price', numeric: true, cell: ({ unitPrice }) => formatMoney(unitPrice) },
    { label: 'Ordered', numeric: true, cell: ({ quantity }) => quantity },
    { label: 'Shipped', numeric: true, cell: ({ shipped }) => shipped },
    ...sourceColumns(state, order),
    ...when(backorderedIn(order) > 0, { label: 'Back order', numeric: true, cell: ({ backordered }) => backordered }),
    { label: 'Amount', numeric: true, cell: ({ unitPrice, quantity }) => formatMoney(unitPrice * quantity) },
    ...when(order.discount > 0, { label: 'Discount', numeric: true, cell: ({ discount }) => formatMoney(-discount) }),
  ];
}

export const DELIVERED_COLUMN: Column<Order> = {
  label: 'Delivered',
  cell: ({ deliveredAt }) => <When at={deliveredAt} dateOnly otherwise="Not yet" />,
};
