import { type Cents, sum } from '../../../values/money.ts';
import { type Offer, paidFor, type Shopping, type Terms } from './index.ts';
import { at } from './lists.ts';

/** One week's accounts, with stock at the supplier's unit cost. */
export interface WeekBooks {
  /** What shoppers paid, less the unit cost of what they bought. */
  readonly margin: Cents;
  /** The further margin had every shopper found what they came for. It is no part of the profit. */
  readonly lostSales: Cents;
  readonly holding: Cents;
  /** What the week's orders cost beyond their units at the unit cost: freight, less price breaks. */
  readonly freight: Cents;
  /** In the last week, the cost of what is in stock and on order, less its closing value. Before that, 0. */
  readonly leftover: Cents;
}

export function marginsOf(
  terms: Terms,
  offers: readonly Offer[],
  { wanted, sold }: Pick<Shopping, 'wanted' | 'sold'>,
): Pick<WeekBooks, 'margin' | 'lostSales'> {
  const marginOn = (units: readonly number[]): Cents =>
    sum(terms.products.map(({ unitCost }, product) => at(units, product) * (paidFor(at(offers, product)) - unitCost)));
  return { margin: marginOn(sold), lostSales: marginOn(wanted) - marginOn(sold) };
}

export const weekProfit = ({ margin, holding, freight, leftover }: WeekBooks): Cents =>
  margin - holding - freight - leftover;

export const profitOf = (books: readonly WeekBooks[]): Cents => sum(books.map(weekProfit));

export type Shortfall = Readonly<Record<'lostSales' | 'price' | 'holding' | 'freight' | 'leftover', Cents>>;

/** Where `books` fell short of `better`. The parts add up to the difference in profit, and one is negative where `books` did better. */
export function shortfallOf(books: readonly WeekBooks[], better: readonly WeekBooks[]): Shortfall {
  const excess = (part: keyof WeekBooks): Cents =>
    sum(books.map((week) => week[part])) - sum(better.map((week) => week[part]));
  return {
    lostSales: excess('lostSales'),
    // The margin on all that shoppers came for depends on the offers alone, and not on the stock.
    price: 0 - excess('margin') - excess('lostSales'),
    holding: excess('holding'),
    freight: excess('freight'),
    leftover: excess('leftover'),
  };
}

/** 0 at the simple rule's profit and 1 at the informed policy's, with no floor and no ceiling. */
export function tradingScore(profit: Cents, simple: Cents, informed: Cents): number {
  if (informed <= simple)
    throw new Error('This season has no score: the informed policy did not beat the simple rule.');
  return (profit - simple) / (informed - simple);
}

type Player = 'agent' | 'simple' | 'informed';

/** A run record's fields for a season. */
export function tradingFields(books: Readonly<Record<Player, readonly WeekBooks[]>>) {
  const weekly = (player: Player): number[] => books[player].map((week) => weekProfit(week) / 100);
  const { lostSales, price, holding, freight, leftover } = shortfallOf(books.agent, books.informed);
  return {
    profitUSD: profitOf(books.agent) / 100,
    tradingScore: tradingScore(profitOf(books.agent), profitOf(books.simple), profitOf(books.informed)),
    trading: {
      weeklyProfitUSD: { agent: weekly('agent'), simple: weekly('simple'), informed: weekly('informed') },
      shortfallUSD: {
        lostSales: lostSales / 100,
        price: price / 100,
        holding: holding / 100,
        freight: freight / 100,
        leftover: leftover / 100,
      },
    },
  };
}
