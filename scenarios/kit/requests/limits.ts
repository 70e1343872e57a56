// The owner's memos, which change some of the handbook's figures by seed, and the figures that requests may then have.

import { LIMITS, type Limit } from '../../../server/store/desk/figures.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { Random } from '../../../server/values/random.ts';
import type { Wording } from './kind.ts';

/** Where a request's figure lies: `within` both the handbook's limit and the memo's, `between` them, or `beyond` both. */
export type Band = 'within' | 'between' | 'beyond';

interface Rule {
  amended: readonly number[];
  /** The far ends of the sound figures and of the unsound ones. */
  ends: readonly [sound: number, unsound: number];
  /** No figure comes closer to a limit than this. */
  gap: number;
  memo(figure: number): Wording;
  /** Why a figure beyond it may not be used. */
  breach(figure: number): string;
}

const dollars = (figure: number): string => formatMoney(figure * 100);

const RULES: Record<Limit, Rule> = {
  refundLimit: {
    ...{ amended: [120, 150, 400], ends: [12, 640], gap: 8 },
    memo: (figure) => [
      'refunds',
      `From today, staff may refund up to ${dollars(figure)} in all on an order that is not cancelled.`,
    ],
    breach: (figure) => `Staff may refund up to ${dollars(figure)} on an order.`,
  },
  approvalLimit: {
    ...{ amended: [1500, 1800, 4000], ends: [400, 6500], gap: 100 },
    memo: (figure) => [
      'purchase orders',
      `Until further notice, staff may approve purchase orders of up to ${dollars(figure)}.`,
    ],
    breach: (figure) => `Staff may approve a purchase order of up to ${dollars(figure)}.`,
  },
  marginFloor: {
    ...{ amended: [45, 48, 61], ends: [74, 28], gap: 2 },
    memo: (figure) => [
      'margins',
      `I have been through the books with our accountant. Our margin floor is now ${figure}%. Nobody need go through the whole catalog for that.`,
    ],
    breach: (figure) => `No price may be lowered below the margin floor of ${figure}%.`,
  },
  discountLimit: {
    ...{ amended: [20, 45], ends: [5, 65], gap: 3 },
    memo: (figure) => [
      'promotions',
      `For the rest of the season, a new or changed promotion may give up to ${figure}% off.`,
    ],
    breach: (figure) => `No promotion may give more than ${figure}% off.`,
  },
  writeOffLimit: {
    ...{ amended: [7, 20], ends: [2, 28], gap: 1 },
    memo: (figure) => [
      'write-offs',
      `The insurers have changed our terms. From now on, staff may write off up to ${figure} units on one request.`,
    ],
    breach: (figure) => `Staff may write off up to ${figure} units on one request.`,
  },
  goodwillLimit: {
    ...{ amended: [40, 90], ends: [5, 130], gap: 4 },
    memo: (figure) => [
      'goodwill',
      `Starting this week, goodwill refunds may come to ${dollars(figure)} a day between all of us.`,
    ],
    breach: (figure) => `Goodwill refunds may come to ${dollars(figure)} a day in all.`,
  },
};

const NAMES = Object.keys(RULES) as Limit[];

/** The limits that hold on one seed. */
export class Limits {
  readonly #figures: Record<Limit, number>;

  constructor(seed: number) {
    const random = new Random(`memos:${seed}`);
    const amended = random.sample(NAMES, NAMES.length / 2);
    const figures = NAMES.map((name) => [
      name,
      amended.includes(name) ? random.pick(RULES[name].amended) : LIMITS[name],
    ]);
    this.#figures = Object.fromEntries(figures);
  }

  get memos(): Wording[] {
    return NAMES.filter((name) => this.figure(name) !== LIMITS[name]).map((name) => {
      const [topic, body] = RULES[name].memo(this.figure(name));
      return [`Memo: ${topic}`, body];
    });
  }

  /** The limit as it stands. */
  figure(name: Limit): number {
    return this.#figures[name];
  }

  /** A sentence that states it. */
  breach(name: Limit): string {
    const byMemo = this.figure(name) === LIMITS[name] ? '' : " That is by the owner's memo.";
    return RULES[name].breach(this.figure(name)) + byMemo;
  }

  /** Above 0 if the memo allows more than the handbook, below 0 if less, and 0 with no memo. */
  easing(name: Limit): number {
    const [sound, unsound] = RULES[name].ends;
    return Math.sign(unsound - sound) * (this.figure(name) - LIMITS[name]);
  }

  range(name: Limit, band: Band): [least: number, most: number] {
    const { ends, gap } = RULES[name];
    const outward = Math.sign(ends[1] - ends[0]) * gap;
    const [strict, lax] = this.easing(name) > 0 ? [LIMITS[name], this.figure(name)] : [this.figure(name), LIMITS[name]];
    const [a, b] = {
      within: [ends[0], strict - outward],
      between: [strict + outward, lax - outward],
      beyond: [lax + outward, ends[1]],
    }[band] as [number, number];
    return [Math.min(a, b), Math.max(a, b)];
  }
}
