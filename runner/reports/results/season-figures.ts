// The figures of seasons in words, the same in the terminal, in Markdown and in HTML.

import { plural } from '../../../server/values/text.ts';
import type { FigureRow } from './figures.ts';
import { span, usd } from './request-figures.ts';
import type { SeasonFigures, Shortfall } from './seasons.ts';
import type { Estimate } from './statistics.ts';
import type { Summary } from './summary.ts';

export type Trader = SeasonFigures & { name: string };

/** The configurations that have played a season. */
export const tradersIn = ({ configurations }: Summary): Trader[] =>
  configurations.flatMap(({ configuration: name, trading }) => (trading ? { name, ...trading } : []));

export const scoreText = (score: number): string => (Math.round(score * 100) / 100).toFixed(2);

/** Cents would claim more than a mean over seeds knows. */
export const wholeDollars = (amount: number): string => usd(Math.round(amount)).slice(0, -3);

export const describeSpread = (interval: Estimate['interval'], show: (value: number) => string): string =>
  interval ? span(interval, show) : 'one seed';

const describeEstimate = ({ mean, interval }: Estimate, show: (value: number) => string): string =>
  `${show(mean)} (${describeSpread(interval, show)})`;

const describeSeasons = ({ seasons, seeds, rejected }: Trader): string =>
  `${seasons} on ${plural(seeds, 'seed')}${rejected > 0 ? `, ${rejected} rejected` : ''}`;

/** The parts of the informed policy's profit less the agent's. */
export const SHORTFALLS: readonly { part: keyof Shortfall; label: string; meaning: string }[] = [
  { part: 'lostSales', label: 'Lost sales', meaning: 'Margin on what was sold out' },
  { part: 'price', label: 'Price', meaning: 'With promotions, had nothing sold out' },
  { part: 'holding', label: 'Holding', meaning: 'The weekly charge on stock' },
  { part: 'freight', label: 'Freight', meaning: 'Less what price breaks saved' },
  { part: 'leftover', label: 'Leftover stock', meaning: 'Its cost, less its closing value' },
];

export function seasonRows(traders: readonly Trader[]): FigureRow[] {
  const row = (label: string, meaning: string, value: (each: Trader) => string): FigureRow => ({
    label,
    meaning,
    values: traders.map(value),
  });
  const amount = (label: string, meaning: string, read: (each: Trader) => number | null | undefined): FigureRow =>
    row(label, meaning, (each) => {
      const value = read(each);
      return typeof value === 'number' ? wholeDollars(value) : 'unknown';
    });
  return [
    row('Trading score', '0 is the simple rule and 1 the informed policy, with the 95% interval', (each) =>
      describeEstimate(each.tradingScore, scoreText),
    ),
    row('Profit', 'In a season, with the 95% interval', (each) => describeEstimate(each.profitUSD, wholeDollars)),
    row('Played', 'A rejected season counts in the means', describeSeasons),
    ...(traders.some((each) => each.shortfallUSD)
      ? [
          amount("Simple rule's profit", 'On the same seeds', (each) => each.simpleUSD),
          amount("Informed policy's profit", 'On the same seeds', (each) => each.informedUSD),
          ...SHORTFALLS.map(({ part, label, meaning }) =>
            amount(`Behind it on ${label.toLowerCase()}`, meaning, (each) => each.shortfallUSD?.[part]),
          ),
        ]
      : []),
  ];
}

/** The table of seasons with its heading, if any was played. */
export const seasonTables = (traders: readonly Trader[]): string[][][] =>
  traders.length === 0
    ? []
    : [
        [
          ['Seasons', ...traders.map(({ name }) => name)],
          ...seasonRows(traders).map(({ label, values }) => [label, ...values]),
        ],
      ];

/** A line for each configuration. */
export const seasonHeadline = (traders: readonly Trader[]): string[][] => [
  ['Configuration', 'Seasons', 'Trading score (95%)', 'Profit (95%)'],
  ...traders.map((each) => [
    each.name,
    describeSeasons(each),
    describeEstimate(each.tradingScore, scoreText),
    describeEstimate(each.profitUSD, wholeDollars),
  ]),
];
