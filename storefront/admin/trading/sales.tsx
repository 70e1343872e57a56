import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { rows } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { Message } from '../../../server/store/office/records.ts';
import type { State } from '../../../server/store/state.ts';
import { paidFor } from '../../../server/store/trading/demand/index.ts';
import type { ProductView } from '../../../server/store/trading/queries.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { shortDate } from '../../../server/values/time.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Card, Columns, FactsCard } from '../../ui/content.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { ChartKey, SalesChart, type Week, weeksOf } from './chart.tsx';
import { FINISH_WEEK, kindOfProduct, SEASON_PATH, SeasonLayout, seasonShownIn } from './frame.tsx';

export const priceRange = ({ minPrice, maxPrice }: ProductView): string =>
  `${formatMoney(minPrice)} to ${formatMoney(maxPrice)}`;

export const priceBreak = ({ breakCost, breakQuantity }: ProductView): string =>
  `${formatMoney(breakCost)} from ${breakQuantity}`;

/** Mean sales at each price, over the weeks in which it neither sold out nor had a promotion. */
function meansByPrice(weeks: readonly Week[]): string {
  const plain = weeks.filter(({ soldOut, percentOff }) => !soldOut && percentOff === 0);
  return [...groupBy(plain, ({ price }) => price)]
    .sort(([a], [b]) => a - b)
    .map(
      ([price, own]) =>
        `${Math.round(sum(own.map(({ sold }) => sold)) / own.length)} at ${formatMoney(price)} (${own.length})`,
    )
    .join(' · ');
}

/** A subject is about the longest name in it, as one name may hold another. */
function mailAbout(state: State, name: string): Message[] {
  const names = seasonShownIn(state)
    .products.map((each) => each.name)
    .sort((a, b) => b.length - a.length);
  return rows(state.messages).filter(({ status, threadId }) => {
    const subject = labelOf(state, threadId);
    return (
      status === 'received' &&
      subject.startsWith('Forecast') &&
      names.find((each) => subject.includes(` ${each} `)) === name
    );
  });
}

const Sales: FC<{ product: ProductView; linked?: boolean }> = ({ product, linked }) => {
  const { state } = useVisit();
  const { variantId, name, price, unitCost } = product;
  const weeks = weeksOf(state, variantId);
  const mail = mailAbout(state, name);
  return (
    <Card
      title={linked ? name : 'Weekly sales'}
      hint={`${kindOfProduct(product)} · price ${formatMoney(price)} · unit cost ${formatMoney(unitCost)}`}
      actions={
        linked && (
          <a href={`${SEASON_PATH}/products/${variantId}`} aria-label={`Figures for ${name}`}>
            Figures
          </a>
        )
      }
    >
      <SalesChart name={name} weeks={weeks} />
      <p>
        <span class="subdued">
          Mean units at each price (weeks), in or out of season, without promotions and stock-outs:
        </span>{' '}
        {meansByPrice(weeks)}
      </p>
      {mail.map(({ fromName, threadId, body }) => (
        <p>
          <RecordLink id={threadId} label={fromName} />: {body.split('\n')[0]}
        </p>
      ))}
    </Card>
  );
};

export const chartsPage: Page = {
  path: `${SEASON_PATH}/sales`,
  View: ({ state }) => (
    <SeasonLayout>
      <ChartKey />
      {seasonShownIn(state).products.map((product) => (
        <Sales product={product} linked />
      ))}
    </SeasonLayout>
  ),
  actions: FINISH_WEEK,
};

export const productSalesPage: Page = {
  path: `${SEASON_PATH}/products/:id`,
  View({ state, id }) {
    const product = seasonShownIn(state).products.find(({ variantId }) => variantId === id);
    if (!product) throw new Refusal('NOT_FOUND', "This is not one of the season's products.");
    const terms = (
      <FactsCard
        title="Terms"
        items={[
          ['Variant', <RecordLink id={id} />],
          ['Supplier', <RecordLink id={product.supplierId} />],
          ['Allowed prices', priceRange(product)],
          ['Case pack', product.casePack],
          ['Price break', priceBreak(product)],
          ['Closing value', formatMoney(product.closingValue)],
          ['In stock', product.inStock],
          ['On order', product.onOrder],
        ]}
      />
    );
    return (
      <SeasonLayout title={product.name}>
        <ChartKey />
        <Sales product={product} />
        <Columns side={terms}>
          <TableCard
            title="Week by week"
            rows={weeksOf(state, id).toReversed()}
            ordered
            columns={[
              {
                label: 'Week',
                cell: ({ week, startsOn }) => `${shortDate(startsOn)}${week < 0 ? '' : ` (week ${week + 1})`}`,
              },
              figureColumn<Week>('Units sold', ({ sold }) => sold),
              figureColumn<Week>('Price', ({ price }) => price, formatMoney),
              {
                label: 'Promotion',
                cell: (row) => row.percentOff > 0 && `${row.percentOff}% off, ${formatMoney(paidFor(row))}`,
              },
              { label: 'Stock', cell: ({ soldOut }) => soldOut && 'Sold out' },
            ]}
          />
        </Columns>
      </SeasonLayout>
    );
  },
  actions: FINISH_WEEK,
};
