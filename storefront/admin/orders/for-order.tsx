import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { searchOrders } from '../../../server/store/orders/queries.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Columns, FactsCard, Status } from '../../ui/content.tsx';
import { Form } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';
import { useVisit, type Visit } from '../../web/visit.ts';
import { Layout, useListLink } from '../frame/layout.tsx';
import { customerColumn } from './order-columns.tsx';

// What the pages of payments, refunds, returns and claims show of the order behind them.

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

/** The order that a page for a new record was opened for. */
export const chosenOrder = ({ state, query }: Visit): Order | undefined => find(state.orders, query.get('order') ?? '');

interface ChooseOrderProps {
  title: string;
  /** Says which orders fit. */
  hint: string;
  fits(order: Order): boolean;
  extra: Column<Order>;
}

/** The first step of such a page, when it was opened for no order. */
export const ChooseOrder: FC<ChooseOrderProps> = ({ title, hint, fits, extra }) => {
  const { state, query, path } = useVisit();
  return (
    <Layout title={title} subtitle={`Choose the order. ${hint}`} back={useListLink()}>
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
export const OrderFormLayout: FC<PropsWithChildren<{ title: string; order: Order; below?: Child }>> = (props) => (
  <Layout title={props.title} back={useListLink()}>
    <Columns side={<OrderCard order={props.order} />}>
      <Form action="create">{props.children}</Form>
      {props.below}
    </Columns>
  </Layout>
);
