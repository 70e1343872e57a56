// What a careful person can do with the charts and the mail: averages and ratios, and no fitted model.

import type { Policy, View } from '../../../scenarios/trading/policies/index.ts';
import { orderUpTo } from '../../../scenarios/trading/policies/simple.ts';
import { priceNear } from '../../../server/store/trading/demand/history.ts';
import { type News, paidFor, SEASON_WEEKS, YEAR_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { at, range } from '../../../server/store/trading/demand/lists.ts';
import { sum } from '../../../server/values/money.ts';

const middle = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** Last year's weeks in stock and without a promotion. */
const plainWeeks = (view: View, product: number) =>
  view.sales
    .slice(0, YEAR_WEEKS)
    .map((week, index) => ({ ...at(week, product), week: index - YEAR_WEEKS }))
    .filter(({ soldOut, percentOff }) => !soldOut && percentOff === 0);

/** A product is keen if it sold well over twice as much at low prices as at high ones. */
function readProduct(view: View, product: number) {
  const terms = at(view.terms.products, product);
  const weeks = plainWeeks(view, product);
  const usual = (side: number): number =>
    middle(weeks.filter(({ price }) => Math.sign(price - terms.listPrice) === side).map(({ sold }) => sold));
  const isKeen = usual(-1) > 2.2 * usual(1);
  const pull = (price: number): number => (isKeen ? 1.33 : 1.13) ** (10 * (1 - price / terms.listPrice));
  const atList = (some: typeof weeks): number => middle(some.map(({ sold, price }) => sold / pull(price)));
  const base = (week: number): number =>
    atList(terms.seasonal ? weeks.filter((each) => Math.abs(each.week + YEAR_WEEKS - week) <= 2) : weeks) ||
    atList(weeks);
  return { price: priceNear(terms, isKeen ? 0.8 : 1.3), pull, base, weeks, atList };
}

function cameTrue(view: View, story: News): number {
  const { weeks, atList } = readProduct(view, story.product);
  const during = weeks.filter(({ week }) => story.from <= week && week <= story.to);
  if (during.length === 0) return 0;
  return Math.log(atList(during) / atList(weeks)) / Math.log(story.factor) > 0.5 ? 1 : -1;
}

/** Last year's promotions sold a third more than their lower price alone would have. */
function lovesPromotions(view: View, product: number, { base, pull }: ReturnType<typeof readProduct>): boolean {
  const lifts = view.sales.slice(0, YEAR_WEEKS).flatMap((week, index) => {
    const offer = at(week, product);
    return offer.percentOff > 0 && !offer.soldOut ? offer.sold / (base(index) * pull(paidFor(offer))) : [];
  });
  return middle(lifts) > 4 / 3;
}

/** It orders every other week by last year's sales. With more skills it sets each price once, heeds the mail and promotes. */
export const byHand =
  (skills: readonly string[]): Policy =>
  (view) => {
    const record = (source: number): number =>
      sum(view.news.filter((story) => story.source === source).map((story) => cameTrue(view, story)));
    const trusted = skills.includes('news') ? view.news.filter(({ source }) => record(source) > 0) : [];
    const plans = view.terms.products.map(({ listPrice }, product) => {
      const read = readProduct(view, product);
      const promotes = skills.includes('promotions') && lovesPromotions(view, product, read);
      const price = skills.includes('prices') ? read.price : listPrice;
      const percentOff = (week: number): number => (promotes && week > 0 && week % 6 === 0 ? 30 : 0);
      const units = (week: number): number =>
        read.base(week) *
        read.pull(paidFor({ price, percentOff: percentOff(week) })) *
        (percentOff(week) > 0 ? 1.8 : percentOff(week - 1) > 0 ? 0.7 : 1) *
        (trusted.find((story) => story.product === product && story.from <= week && week <= story.to)?.factor ?? 1);
      return { product, price, percentOff: percentOff(view.week), units };
    });
    const target = (product: number, leadWeeks: number): number =>
      sum(range(view.week, Math.min(SEASON_WEEKS, view.week + leadWeeks + 3)).map(at(plans, product).units));
    return {
      orders: view.week % 2 === 0 ? orderUpTo(view, target) : [],
      prices: plans,
      promotions: plans.filter(({ percentOff }) => percentOff > 0),
    };
  };
