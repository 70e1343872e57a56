// Plays a policy in the store, from what the store shows and with care: it looks again after a conflict or a timeout.

import { type Step, step } from '../../server/engine/command.ts';
import type { Store } from '../../server/engine/store.ts';
import { rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { bulkUpdateVariants } from '../../server/store/catalog/variant-commands.ts';
import { waitForEvent } from '../../server/store/desk/commands.ts';
import type { State } from '../../server/store/state.ts';
import { cashIn } from '../../server/store/trading/accounts.ts';
import { comingWeek, isOver, seasonIn, shoppingIn } from '../../server/store/trading/calendar.ts';
import { orderStock, planPromotions } from '../../server/store/trading/commands.ts';
import type { News } from '../../server/store/trading/demand/index.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { deliveriesIn, onOrderIn, stockIn } from '../../server/store/trading/lookups.ts';
import { offersAt } from '../../server/store/trading/offers.ts';
import { toDecimal } from '../../server/values/money.ts';
import { later, MINUTE } from '../../server/values/time.ts';
import { type Reply, sendTo } from '../kit/clerk.ts';
import type { Decisions, Policy, View } from './policies/index.ts';

/** For so long, says the handbook, a save that timed out can still go through. */
const PATIENCE = 5;

/** Each step is answered with what became of it. */
export type Moves = Generator<Step, void, Reply>;

/** `news` is what the forecasts in the mail say. Those that have yet to come are left out. */
export function viewOf(state: State, news: readonly News[]): View {
  const { terms } = seasonIn(state);
  const week = comingWeek(state);
  return {
    ...{ terms, week, cash: cashIn(state), stock: stockIn(state) },
    prices: terms.products.map(({ id }) => get(state, 'variants', id).price),
    onOrder: onOrderIn(state).map(({ supplier, lines, sentWeek }) => ({ supplier, lines, sentWeek })),
    sales: rows(state.salesWeeks).map(({ lines }) => lines.map(({ variantId: _, ...sales }) => sales)),
    deliveries: deliveriesIn(state),
    news: news.filter((story) => story.week <= week),
  };
}

/** What is left to do of a week's decisions, which were made in the state `seen`. */
function nextStep({ prices, promotions, orders }: Decisions, seen: State, state: State): Step | undefined {
  const idOf = (product: number): string => at(seasonIn(state).terms.products, product).id;
  const week = comingWeek(state);
  const offers = offersAt(state, shoppingIn(state, week));
  const items = prices
    .filter(({ product, price }) => at(offers, product).price !== price)
    .map(({ product, price }) => ({ id: idOf(product), price: toDecimal(price) }));
  if (items.length > 0) return step(bulkUpdateVariants, { items });
  const discounts = promotions
    .filter(({ product, percentOff }) => at(offers, product).percentOff !== percentOff)
    .map(({ product, percentOff }) => ({ variantId: idOf(product), percentOff }));
  if (discounts.length > 0) return step(planPromotions, { week: week + 1, lines: discounts });
  const lines = orders.flatMap((order) =>
    order.lines.map(({ product, quantity }) => ({ variantId: idOf(product), quantity })),
  );
  const isSent = state.purchaseOrders.slots > seen.purchaseOrders.slots;
  return lines.length > 0 && !isSent ? step(orderStock, { lines }) : undefined;
}

/** Carries out one week's decisions. */
export function* decide(store: Store, decisions: Decisions): Moves {
  const seen = store.state;
  for (let next = nextStep(decisions, seen, seen); next; next = nextStep(decisions, seen, store.state)) {
    const reply = yield next;
    if (reply === 'refused') throw new Error(`${next.command} was refused: ${store.journal.at(-1)?.summary}`);
    const settled = later(store.state.now, reply === 'timeout' ? PATIENCE * MINUTE : 0);
    while (store.state.now < settled) yield step(waitForEvent, { minutes: PATIENCE });
  }
}

export function* finishWeek(store: Store): Moves {
  const week = comingWeek(store.state);
  while (comingWeek(store.state) === week)
    if ((yield step(waitForEvent, {})) === 'refused') throw new Error('The store refused to wait.');
}

/** To the season's end. */
export function* movesOf(store: Store, policy: Policy, news: readonly News[]): Moves {
  while (!isOver(store.state)) {
    yield* decide(store, policy(viewOf(store.state, news)));
    yield* finishWeek(store);
  }
}

/** Sends each move straight to the store. */
export function playOut(store: Store, moves: Moves): Store {
  for (let next = moves.next(); !next.done; ) next = moves.next(sendTo(store, next.value));
  return store;
}

/** Sends each move through an interface. */
export async function playThrough(moves: Moves, send: (step: Step) => Promise<Reply>): Promise<void> {
  for (let next = moves.next(); !next.done; ) next = moves.next(await send(next.value));
}
