import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { searchOrders } from '../../../server/store/orders/queries.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn, textColumn } from '../../ui/columns.tsx';
import { Card, Facts, Status } from '../../ui/content.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { useVisit, type Visit } from '../../web/visit.ts';

// What the pages of payments, refunds, returns and claims say about the order behind them.

export const OrderCard: FC<{ order: Order }> = ({ order }) => (
  <Card title="Order">
    <Facts
      items={[
        ['Order', <RecordLink id={order.id} />],
        ['Customer', <RecordLink id={order.customerId} />],
        ['Status', <Status of={order.status} />],
        ['Payment', <Status of={paymentStatusOf(useVisit().state, order)} />],
        ['Total', formatMoney(order.total)],
        ['Placed', <When at={order.createdAt} dateOnly />],
        ['Delivered', order.deliveredAt ? <When at={order.deliveredAt} dateOnly /> : 'Not yet'],
      ]}
    />
  </Card>
);

export function customerColumn<T>(state: State, orderIdOf: (row: T) => string): Column<T> {
  const name = (row: T): string => labelOf(state, get(state, 'orders', orderIdOf(row)).customerId);
  return textColumn('Customer', name);
}

/** The order that a page for a new record was opened for. */
export const chosenOrder = ({ state, query }: Visit): Order | undefined => find(state.orders, query.get('order') ?? '');

/** The first step of such a page, when it was opened for no order. */
export const ChooseOrder: FC<{ fits(order: Order): boolean; extra: Column<Order> }> = ({ fits, extra }) => {
  const { state, query, path } = useVisit();
  return (
    <List
      noun="orders"
      search="Search by number, customer or SKU"
      sort="-Order"
      rows={searchOrders(state, { q: query.get('q') ?? '' }).filter(fits)}
      columns={[
        {
          label: 'Order',
          cell: ({ id }) => <a href={`${path}?order=${id}`}>{labelOf(state, id)}</a>,
          sortBy: ({ number }) => number,
        },
        { label: 'Placed', cell: ({ createdAt }) => <When at={createdAt} dateOnly /> },
        customerColumn(state, ({ id }: Order) => id),
        figureColumn('Total', ({ total }: Order) => total, formatMoney),
        extra,
      ]}
    />
  );
};

export const DELIVERED_COLUMN: Column<Order> = {
  label: 'Delivered',
  cell: ({ deliveredAt }) => (deliveredAt ? <When at={deliveredAt} dateOnly /> : 'Not yet'),
};
