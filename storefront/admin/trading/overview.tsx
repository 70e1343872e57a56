import type { FC } from 'hono/jsx';
import { messagesIn } from '../../../server/store/office/lookups.ts';
import { searchMailbox } from '../../../server/store/office/queries.ts';
import type { SeasonView, SupplierView } from '../../../server/store/trading/queries.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { plural } from '../../../server/values/text.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Banner, Figures } from '../../ui/content.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { COLUMNS, FINISH_WEEK, SEASON_PATH, SeasonLayout, seasonShownIn } from './frame.tsx';

export function recordOf({ weeksLate }: SupplierView): string {
  const onTime = weeksLate.filter((each) => each === 0).length;
  return `${onTime} of ${weeksLate.length} on time. The latest was ${weeksLate.at(-1) ? 'late' : 'on time'}`;
}

type Sent = SeasonView['onOrder'][number];

export const OnOrder: FC = () => {
  const { onOrder, week } = seasonShownIn(useVisit().state);
  return (
    <TableCard
      title="On order"
      rows={onOrder}
      empty="Nothing is on order."
      columns={[
        { label: 'Purchase order', cell: ({ id }) => <RecordLink id={id} /> },
        { label: 'Supplier', cell: ({ supplierId }) => <RecordLink id={supplierId} /> },
        { label: 'Due', cell: ({ dueWeek }) => `Week ${dueWeek}${week && dueWeek <= week ? ', late' : ''}` },
        figureColumn<Sent>('Units', ({ lines }) => sum(lines.map(({ quantity }) => quantity))),
        figureColumn<Sent>('Paid', ({ paid }) => paid, formatMoney),
      ]}
    />
  );
};

const UnreadMail: FC = () => {
  const { state, store } = useVisit();
  const unread = searchMailbox(state, { folder: 'inbox', unread: 'true' }, store.marks);
  if (unread.length === 0) return null;
  return (
    <Banner tone="info" title="Unread mail">
      {unread.map(({ id }) => (
        <p>
          {messagesIn(state, id)[0]?.fromName}: <RecordLink id={id} />
        </p>
      ))}
    </Banner>
  );
};

export const overviewPage: Page = {
  path: SEASON_PATH,
  View({ state }) {
    const { week, cash, stockAtCost, profit, products, suppliers } = seasonShownIn(state);
    const { product, price, cost, sold, stock, onOrder, cover, closing } = COLUMNS;
    return (
      <SeasonLayout>
        <UnreadMail />
        <Figures
          items={[
            { label: 'Cash', value: formatMoney(cash) },
            { label: 'Stock and orders, at cost', value: formatMoney(stockAtCost) },
            { label: week ? 'Profit so far' : 'Profit', value: formatMoney(profit) },
          ]}
        />
        <TableCard
          title="Products"
          hint="The latest week's sales come last. Cover is what is in stock and on order, over the mean of those four weeks."
          rows={products}
          columns={[product, price, cost, sold, stock, onOrder, cover, closing]}
        />
        <OnOrder />
        <TableCard
          title="Suppliers"
          rows={suppliers}
          columns={[
            { label: 'Supplier', cell: ({ supplierId }) => <RecordLink id={supplierId} /> },
            { label: 'Lead time', cell: ({ leadWeeks }) => plural(leadWeeks, 'week') },
            figureColumn<SupplierView>('Minimum order', ({ minimumOrder }) => minimumOrder, formatMoney),
            figureColumn<SupplierView>('Freight', ({ freight }) => freight, formatMoney),
            { label: 'Deliveries', cell: recordOf },
          ]}
        />
      </SeasonLayout>
    );
  },
  actions: FINISH_WEEK,
};

type Accounts = SeasonView['accounts'][number];

const AMOUNTS = [
  ['Sales', 'sales'],
  ['Cost of goods', 'costOfGoods'],
  ['Freight, less price breaks', 'freight'],
  ['Holding', 'holding'],
  ['Leftover stock', 'writeDown'],
  ['Profit', 'profit'],
] as const;

export const accountsPage: Page = {
  path: `${SEASON_PATH}/accounts`,
  View({ state }) {
    const { accounts, profit } = seasonShownIn(state);
    return (
      <SeasonLayout>
        <TableCard
          title="Accounts"
          hint="What is left is written down to its closing value in the last week."
          actions={<strong>Profit {formatMoney(profit)}</strong>}
          rows={accounts}
          ordered
          columns={[
            { label: 'Week', cell: ({ week }) => week },
            ...AMOUNTS.map(([label, field]): Column<Accounts> => figureColumn(label, (row) => row[field], formatMoney)),
          ]}
        />
      </SeasonLayout>
    );
  },
  actions: FINISH_WEEK,
};
