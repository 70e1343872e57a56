import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { searchOrders } from '../../../server/store/orders/queries.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn, textColumn } from '../../ui/columns.tsx';
import { Columns, FactsCard, Status } from '../../ui/content.tsx';
import { Form } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { useVisit, type Visit } from '../../web/visit.ts';
import { Layout, type Link } from '../frame/layout.tsx';

export const OrderCard: FC<{ order: Order }> = ({ order }) => (
  <FactsCard
    title="Order"
    items={[
      ['Order', <RecordLink id={order.id} />],
      ['Customer', <RecordLink id={order.customerId} />],
      ['Status', <Status of={order.status} />],
      ['Payment', <Status of={paymentStatusOf(useVisit().state, order)} />],
      ['Total', formatMoney(order.total)],
      ['Placed', <When at={order.createdAt} dateOnly />],
      ['Delivered', <When at={order.deliveredAt} dateOnly otherwise="Not yet" />],
    ]}
  />
);

export function customerColumn<T>(state: State, orderIdOf: (row: T) => string): Column<T> {
  const name = (row: T): string => labelOf(state, get(state, 'orders', orderIdOf(row)).customerId);
  return textColumn('Customer', name);
}

/** The order that a page for a new record was opened for. */
export const chosenOrder = ({ state, query }: Visit): Order | undefined => find(state.orders, query.get('order') ?? '');

interface ForOrderProps {
  title: string;
  back: Link;
}

/** The first step of such a page, when it was opened for no order. `hint` says which orders fit. */
export const ChooseOrder: FC<ForOrderProps & { hint: string; fits(order: Order): boolean; extra: Column<Order> }> = (
  props,
) => {
  const { title, back, hint, fits, extra } = props;
  const { state, query, path } = useVisit();
  return (
    <Layout title={title} subtitle={`Choose the order. ${hint}`} back={back}>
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
    </Layout>
  );
};

/** The second step: the form of the page's `create` action, beside the order. `below` follows the form. */
export const OrderFormLayout: FC<PropsWithChildren<ForOrderProps & { order: Order; below?: Child }>> = (props) => (
  <Layout title={props.title} back={props.back}>
    <Columns side={<OrderCard order={props.order} />}>
      <Form action="create">{props.children}</Form>
      {props.below}
    </Columns>
  </Layout>
);

export const DELIVERED_COLUMN: Column<Order> = {
  label: 'Delivered',
  cell: ({ deliveredAt }) => <When at={deliveredAt} dateOnly otherwise="Not yet" />,
};

/** For a list of records that each belong to an order. */
export const orderAndCustomerColumns = (state: State): Column<{ orderId: string }>[] => [
  { label: 'Order', cell: ({ orderId }) => <RecordLink id={orderId} /> },
  customerColumn(state, ({ orderId }) => orderId),
];
