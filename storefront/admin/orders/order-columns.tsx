import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { Order, OrderLine } from '../../../server/store/orders/records.ts';
import type { State } from '../../../server/store/state.ts';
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

export const DELIVERED_COLUMN: Column<Order> = {
  label: 'Delivered',
  cell: ({ deliveredAt }) => <When at={deliveredAt} dateOnly otherwise="Not yet" />,
};
