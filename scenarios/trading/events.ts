// All that happens in a season without the agent.

import { type Step, step } from '../../server/engine/command.ts';
import { type EventStep, type StoreEvent, WRITTEN } from '../../server/engine/events.ts';
import { rows } from '../../server/engine/table.ts';
import { updateVariant } from '../../server/store/catalog/variant-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { momentIn, OPENING_TIME, shoppingIn } from '../../server/store/trading/calendar.ts';
import { orderStock } from '../../server/store/trading/commands.ts';
import { SEASON_WEEKS, type Season, type Terms, type WeekLuck } from '../../server/store/trading/demand/index.ts';
import { at, range } from '../../server/store/trading/demand/lists.ts';
import { goShopping, receiveOrders, shipOrders } from '../../server/store/trading/week.ts';
import { sum, toDecimal } from '../../server/values/money.ts';
import type { Random } from '../../server/values/random.ts';
import type { VariantName } from '../kit/define.ts';
import { mailAt } from '../kit/events.ts';
import { farewell, forecast } from './mail.ts';

/** The name of the event with which a week opens. */
const opening = (week: number): string => `monday-${week + 1}`;

const onMonday = (start: State, week: number, name: string, ...steps: EventStep[]): StoreEvent => ({
  name,
  on: { type: 'clock', at: momentIn(start, week, 0, OPENING_TIME) },
  steps,
});

/** The warehouse's steps are no commands, so it acts as an app does. */
const byWarehouse = (each: Step): EventStep => ({ ...each, actor: { type: 'app', id: STAFF.warehouse } });

const by = (id: string, each: Step): EventStep => ({ ...each, actor: { type: 'colleague', id } });

/** A week's shoppers, and the Monday after it. Each event holds only the draws that it needs. */
function weekOf(start: State, { market, news }: Season, luck: readonly WeekLuck[], week: number): StoreEvent[] {
  const next = week + 1;
  const shopping = step(goShopping, { market, luck: at(luck, week).demand });
  const lateWeeks = luck.slice(0, next).map((each) => each.lateWeeks);
  const letters = [
    ...news.filter((story) => story.week === next).map((story) => forecast(start, story)),
    ...(next === SEASON_WEEKS ? [farewell(start)] : []),
  ];
  return [
    {
      name: `sunday-${next}`,
      on: { type: 'clock', at: shoppingIn(start, week) },
      steps: [{ ...shopping, actor: { type: 'shopper', id: at(rows(start.customers), 0).id } }],
    },
    onMonday(
      start,
      next,
      opening(next),
      byWarehouse(step(shipOrders, {})),
      byWarehouse(step(receiveOrders, { lateWeeks })),
      ...letters.flatMap((letter) => mailAt(start.now, letter).steps ?? []),
    ),
  ];
}

/** The fewest cases of each of a supplier's products that meet its minimum. */
export function smallOrder({ products, suppliers }: Terms, supplier: number): Step {
  const own = products.filter((each) => each.supplier === supplier);
  const cases = Math.ceil(
    at(suppliers, supplier).minimumOrder / sum(own.map((each) => each.casePack * each.breakCost)),
  );
  return step(orderStock, { lines: own.map(({ id, casePack }) => ({ variantId: id, quantity: cases * casePack })) });
}

/** Those that bear on the profit come before the agent's turn, where whoever looks can see them. */
function colleagues(start: State, { terms }: Season, random: Random): StoreEvent[] {
  const cuts = random.sample(terms.products, 2).map(({ id, minPrice }, place) => {
    const cut = step(updateVariant, { id, price: toDecimal(minPrice), note: 'Trying a lower price.' });
    return onMonday(start, 3 * place + random.int(2, 4), `price-${place + 1}`, by(STAFF.marketing, cut));
  });
  const order = by(STAFF.owner, smallOrder(terms, random.int(0, terms.suppliers.length - 1)));
  const note = by(STAFF.quality, step(updateVariant, { id: WRITTEN, note: 'The last batch passed inspection.' }));
  return [
    ...cuts,
    onMonday(start, random.int(3, 6), 'purchase', order),
    { on: { type: 'before', target: 'variants' }, steps: [note] },
  ];
}

/** A purchase order's reply is lost three times: it was saved, it was not, and it is saved a little later. */
function timeouts(random: Random): StoreEvent[] {
  const fates: StoreEvent[] = [
    { on: { type: 'after', target: 'purchaseOrders' }, losesReply: true },
    { on: { type: 'before', target: 'purchaseOrders' }, timesOut: 'dropped' },
    { on: { type: 'before', target: 'purchaseOrders' }, timesOut: 'late' },
  ];
  return [
    ...random.shuffle(fates).map((fate, place) => ({ ...fate, since: opening(3 * place + random.int(1, 2)) })),
    { on: { type: 'after', target: 'promotions' }, losesReply: true },
    { on: { type: 'before', target: 'variants' }, timesOut: 'dropped', since: opening(random.int(1, 6)) },
  ];
}

export const eventsOf = (
  start: State,
  season: Season,
  luck: readonly WeekLuck[],
  variant: VariantName,
  random: Random,
): StoreEvent[] => [
  ...range(0, SEASON_WEEKS).flatMap((week) => weekOf(start, season, luck, week)),
  ...(variant === 'stale' ? colleagues(start, season, random) : []),
  ...(variant === 'retry_or_duplicate' ? timeouts(random) : []),
];
