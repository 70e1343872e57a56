// One sheet for each of a week's decisions.

import { bulkUpdateVariants } from '../../../server/store/catalog/variant-commands.ts';
import { comingWeek, shoppingIn } from '../../../server/store/trading/calendar.ts';
import { orderStock, planPromotions } from '../../../server/store/trading/commands.ts';
import { SEASON_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { range } from '../../../server/store/trading/demand/lists.ts';
import { offersAt } from '../../../server/store/trading/offers.ts';
import type { ProductView, SupplierView } from '../../../server/store/trading/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { plural } from '../../../server/values/text.ts';
import { figureColumn, withDetail } from '../../ui/columns.tsx';
import { type FieldProps, MoneyField, type Option, TextField } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { FilterList } from '../../ui/list.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { COLUMNS, FINISH_WEEK, SEASON_PATH, SeasonLayout, seasonShownIn } from './frame.tsx';
import { OnOrder, recordOf } from './overview.tsx';
import { priceBreak, priceRange } from './sales.tsx';

const { product, price, cost, sold, stock, onOrder, cover } = COLUMNS;

/** `errorPath` is where the row stands in the command's input. */
const fieldOf = (label: string, { variantId, name }: ProductView, errorPath?: string): FieldProps => ({
  name: variantId,
  label: `${label}: ${name}`,
  hideLabel: true,
  errorPath,
});

export const pricesPage: Page = {
  path: `${SEASON_PATH}/prices`,
  View({ state, rejection }) {
    const { products } = seasonShownIn(state);
    // A refused form keeps the versions that it was filled in from.
    const versions =
      rejection?.action === 'save'
        ? rejection.form.all('selected')
        : products.map(({ variantId, version }) => `${variantId}:${version}`);
    return (
      <SeasonLayout>
        <Form action="save">
          {versions.map((value) => (
            <input type="hidden" name="selected" value={value} />
          ))}
          <TableCard
            title="Prices"
            hint="A price stands until it is changed. All are saved together, or none."
            rows={products}
            columns={[
              ...[product, cost, sold, stock, cover],
              {
                label: 'Allowed',
                numeric: true,
                cell: (row) => withDetail(priceRange(row), `Opened at ${formatMoney(row.listPrice)}`),
              },
              { label: 'New price', cell: (row) => <MoneyField {...fieldOf('New price', row)} value={row.price} /> },
            ]}
          />
          <SaveBar label="Save prices" cancel={SEASON_PATH} />
        </Form>
      </SeasonLayout>
    );
  },
  actions: {
    ...FINISH_WEEK,
    save: action(bulkUpdateVariants, (form) => ({
      items: form.selection().map((item) => ({ ...item, price: form.amount(item.id) })),
    })),
  },
};

const weeksLeft = ({ state }: Visit): number[] =>
  range(Math.min(comingWeek(state) + 1, SEASON_WEEKS), SEASON_WEEKS + 1);

export const promotionsPage: Page = {
  path: `${SEASON_PATH}/promotions`,
  View(visit) {
    const { state, path, query } = visit;
    const { products, maxPercentOff } = seasonShownIn(state);
    const weeks = weeksLeft(visit);
    const week = weeks.find((each) => `${each}` === query.get('week')) ?? weeks[0] ?? SEASON_WEEKS;
    const offers = offersAt(state, shoppingIn(state, week - 1));
    return (
      <SeasonLayout>
        <form action={path} aria-label="Filters" class="actions">
          <FilterList name="week" label="Week" options={weeks.map((each): Option => [`${each}`, `Week ${each}`])} />
        </form>
        <Form action="save">
          <input type="hidden" name="week" value={week} />
          <TableCard
            title={`Promotions in week ${week}`}
            hint={`Each runs for that week alone, with up to ${maxPercentOff}% off. Leave a field empty for none.`}
            rows={products}
            columns={[
              ...[
                product,
                figureColumn('Price', (row: ProductView) => row.price, formatMoney),
                cost,
                sold,
                stock,
                cover,
              ],
              {
                label: 'Percent off',
                cell: (row) => (
                  <TextField
                    {...fieldOf('Percent off', row, `lines.${products.indexOf(row)}`)}
                    suffix="%"
                    value={offers[products.indexOf(row)]?.percentOff || ''}
                  />
                ),
              },
            ]}
          />
          <SaveBar label="Save promotions" cancel={SEASON_PATH} />
        </Form>
      </SeasonLayout>
    );
  },
  actions: {
    ...FINISH_WEEK,
    save: action(planPromotions, (form, { state }) => ({
      week: form.integer('week'),
      lines: seasonShownIn(state).products.map(({ variantId }) => ({
        variantId,
        percentOff: form.optional('percent', variantId) ?? 0,
      })),
    })),
  },
};

function termsOf(supplier: SupplierView, week: number | null): string {
  const { leadWeeks, minimumOrder, freight } = supplier;
  const due = (week ?? SEASON_WEEKS) + leadWeeks;
  const arrival = due > SEASON_WEEKS ? 'after the season' : `in week ${due}`;
  return `Lead time ${plural(leadWeeks, 'week')}, so a Monday's order is due ${arrival}. Minimum ${formatMoney(minimumOrder)}, freight ${formatMoney(freight)}. ${recordOf(supplier)}.`;
}

const linesIn = (form: PostedForm, products: readonly ProductView[]) =>
  products
    .map(({ variantId }) => ({ variantId, quantity: form.units(variantId) }))
    .filter(({ quantity }) => quantity !== 0);

export const ordersPage: Page = {
  path: `${SEASON_PATH}/orders`,
  View({ state, rejection }) {
    const { products, suppliers, week } = seasonShownIn(state);
    const sent = rejection ? linesIn(rejection.form, products).map(({ variantId }) => variantId) : [];
    return (
      <SeasonLayout>
        <Form action="save">
          {suppliers.map((supplier) => (
            <TableCard
              title={supplier.name}
              hint={termsOf(supplier, week)}
              rows={products.filter(({ supplierId }) => supplierId === supplier.supplierId)}
              columns={[
                ...[product, price, sold, stock, onOrder, cover],
                {
                  label: 'Unit cost',
                  numeric: true,
                  cell: (row) => withDetail(formatMoney(row.unitCost), priceBreak(row)),
                },
                {
                  label: 'Units',
                  cell: (row) => (
                    <TextField
                      {...fieldOf('Units', row, `lines.${sent.indexOf(row.variantId)}`)}
                      hint={`Cases of ${row.casePack}`}
                    />
                  ),
                },
              ]}
            />
          ))}
          <SaveBar label="Send and pay" cancel={SEASON_PATH} />
        </Form>
        <OnOrder />
      </SeasonLayout>
    );
  },
  actions: {
    ...FINISH_WEEK,
    save: action(orderStock, (form, { state }) => ({ lines: linesIn(form, seasonShownIn(state).products) })),
  },
};
