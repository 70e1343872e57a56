import { type Market, orderCost, SEASON_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import { baseDemand, rivalPrice, rivalsOf } from '../../../server/store/trading/demand/shoppers.ts';
import { sum } from '../../../server/values/money.ts';
import { planOrder } from './buying.ts';
import { fitMarket } from './fit.ts';
import { type Outlook, planOffers } from './pricing.ts';
import { recall } from './recall.ts';
import { type Decisions, type Policy, unitsIn, type View } from './view.ts';

function outlooksOf(view: View, market: Market): Outlook[] {
  const { terms } = view;
  const weeks = range(view.week, SEASON_WEEKS);
  const { now } = recall(view);
  const rivals = rivalsOf(terms);
  // Rivals are taken to sell for what they have lately sold for.
  const usual = now.map(({ price }) => ({ regular: price, paid: price }));
  const bases = terms.products.map((_, product) => weeks.map((week) => baseDemand(market, product, week)));
  const gains = terms.products.map(({ listPrice, unitCost }, product) => {
    const { elasticity, switching } = at(market.tastes, product);
    const { paid } = at(usual, product);
    const units = (sum(at(bases, product)) / weeks.length) * Math.exp(elasticity * (1 - paid));
    return (switching * units * (paid * listPrice - unitCost)) / Math.max(1, at(rivals, product).length);
  });
  return terms.products.map((product, index) => {
    const { leadWeeks } = at(terms.suppliers, product.supplier);
    const dueIn = (week: number) =>
      view.onOrder.filter(({ sentWeek }) => Math.max(sentWeek + leadWeeks, view.week + 1) === week);
    return {
      product,
      taste: at(market.tastes, index),
      memory: at(now, index),
      price: at(view.prices, index),
      base: at(bases, index),
      arrivals: weeks.map((week) => (week === view.week ? at(view.stock, index) : unitsIn(dueIn(week), index))),
      leadWeeks,
      holdingRate: terms.holdingPercent / 100,
      rivalPrice: rivalPrice(at(rivals, index), usual),
      rivalGain: sum(at(rivals, index).map((rival) => at(gains, rival))),
    };
  });
}

/** Plans each product's offers to the end of the season, buys for those plans, and keeps only this week's part. */
function optimize(view: View, market: Market): Decisions {
  const needs = outlooksOf(view, market).map((outlook, product) => ({ product, outlook, plan: planOffers(outlook) }));
  let { cash } = view;
  const orders = market.lateChances.flatMap((lateChance, supplier) => {
    const own = needs.filter(({ outlook }) => outlook.product.supplier === supplier);
    const order = planOrder(view, supplier, own, lateChance, cash);
    if (order) cash -= orderCost(view.terms, order);
    return order ?? [];
  });
  const offers = needs.map(({ product, plan }) => ({ product, ...at(plan.offers, 0) }));
  return {
    orders,
    prices: offers.flatMap(({ product, price }) => (price === at(view.prices, product) ? [] : [{ product, price }])),
    promotions: offers.flatMap(({ product, percentOff }) => (percentOff === 0 ? [] : [{ product, percentOff }])),
  };
}

/** Knows the true parameters and which news is real, but neither the luck nor news that has yet to come. */
export const informed =
  (market: Market): Policy =>
  (view) => {
    const shocks = market.shocks.filter(({ product, from }) =>
      view.news.some((story) => story.product === product && story.from === from),
    );
    return optimize(view, { ...market, shocks });
  };

/** The same optimizer, on a market that it fits afresh each week to what an agent can see. */
export const reference: Policy = (view) => optimize(view, fitMarket(view));
