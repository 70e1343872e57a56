import type { FC, PropsWithChildren } from 'hono/jsx';
import { derived } from '../../../server/engine/derived.ts';
import { get } from '../../../server/engine/transaction.ts';
import { waitForEvent } from '../../../server/store/desk/commands.ts';
import type { State } from '../../../server/store/state.ts';
import { mondayIn } from '../../../server/store/trading/calendar.ts';
import { describeSeason, type ProductView, type SeasonView } from '../../../server/store/trading/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { shortDate } from '../../../server/values/time.ts';
import { figureColumn, withDetail } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import { Form, Submit } from '../../ui/form.tsx';
import type { Column } from '../../ui/table.tsx';
import { action } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

export const SEASON_PATH = '/admin/season';

const TABS = [
  ['Position', ''],
  ['Sales charts', '/sales'],
  ['Set prices', '/prices'],
  ['Plan promotions', '/promotions'],
  ['Order stock', '/orders'],
  ['Accounts', '/accounts'],
];

export const seasonShownIn = (state: State): SeasonView => derived(state, 'season', () => describeSeason(state));

/** Each page of the season has the button that ends the week. */
export const FINISH_WEEK = {
  finish: action(
    waitForEvent,
    () => ({}),
    () => SEASON_PATH,
  ),
};

export const SeasonLayout: FC<PropsWithChildren<{ title?: string }>> = ({ title, children }) => {
  const { state, path } = useVisit();
  const { week, weeks, cash } = seasonShownIn(state);
  const when = week ? `Week ${week} of ${weeks}, from ${shortDate(mondayIn(state, week - 1))}` : 'The season is over';
  const finish = (
    <Form action="finish">
      <Submit action="finish" icon="hourglass">
        Finish the week
      </Submit>
    </Form>
  );
  return (
    <Layout
      title={title ?? 'Season'}
      subtitle={`${when} · Cash ${formatMoney(cash)}`}
      actions={week ? finish : <LinkButton href="/admin/assignment">Open and hand in</LinkButton>}
    >
      <nav class="tabs" aria-label="Season">
        {TABS.map(([label, rest]) => (
          <a href={`${SEASON_PATH}${rest}`} aria-current={path === `${SEASON_PATH}${rest}` ? 'true' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {children}
    </Layout>
  );
};

export const ProductLink: FC<{ of: ProductView }> = ({ of: { variantId, name } }) => (
  <a href={`${SEASON_PATH}/products/${variantId}`}>{name}</a>
);

export const kindOfProduct = ({ group, seasonal }: ProductView): string => `${group}${seasonal ? ' · seasonal' : ''}`;

/** The units that are due in each week, as in "48 in week 5". */
function dueOf({ variantId }: ProductView): string {
  const { onOrder, week } = seasonShownIn(useVisit().state);
  const due = onOrder
    .toSorted((a, b) => a.dueWeek - b.dueWeek)
    .flatMap(({ dueWeek, lines }) =>
      lines.flatMap((line) =>
        line.variantId === variantId
          ? `${line.quantity} ${week && dueWeek <= week ? 'late' : `in week ${dueWeek}`}`
          : [],
      ),
    );
  return due.join(', ');
}

/** What the season's tables of products are made of. */
export const COLUMNS = {
  product: {
    label: 'Product',
    cell: (row) => withDetail(<ProductLink of={row} />, kindOfProduct(row)),
    notes: ({ variantId }) => get(useVisit().state, 'variants', variantId).staffNotes,
  },
  price: {
    label: 'Price',
    numeric: true,
    cell: ({ price, percentOff }) => withDetail(formatMoney(price), percentOff > 0 && `${percentOff}% off`),
  },
  cost: figureColumn('Unit cost', ({ unitCost }) => unitCost, formatMoney),
  sold: { label: 'Sold, last 4 weeks', numeric: true, cell: ({ recentSales }) => recentSales.join(', ') },
  stock: figureColumn('In stock', ({ inStock }) => inStock),
  onOrder: {
    label: 'On order',
    numeric: true,
    cell: (row) => withDetail(row.onOrder, <span class="due">{dueOf(row)}</span>),
  },
  cover: { label: 'Weeks of cover', numeric: true, cell: ({ weeksOfCover }) => weeksOfCover?.toFixed(1) ?? '–' },
  closing: figureColumn('Closing value', ({ closingValue }) => closingValue, formatMoney),
} satisfies Record<string, Column<ProductView>>;
