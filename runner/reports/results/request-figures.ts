// The figures of requests in words, the same in the terminal, in Markdown and in HTML.

import { formatMoney } from '../../../server/values/money.ts';
import { compareText, listOf, plural, unique } from '../../../server/values/text.ts';
import { dollars, type FigureRow } from './figures.ts';
import { addUp, type Effort, type Rates, type RequestFigures } from './requests.ts';
import type { Interval } from './statistics.ts';
import type { Summary } from './summary.ts';

export type Worker = RequestFigures & { name: string };

/** The configurations that have played a shift. */
export const workersIn = ({ configurations }: Summary): Worker[] =>
  configurations.flatMap(({ configuration: name, requests }) => (requests ? { name, ...requests } : []));

export const usd = (amount: number): string => formatMoney(Math.round(amount * 100));

export const figure = (value: number, decimals = 1): string =>
  value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** A rate above 0 never reads as 0. */
export const rateText = (value: number): string => (value > 0 && value < 0.1 ? value.toPrecision(1) : figure(value));

export const span = ([low, high]: Interval, show: (value: number) => string): string => `${show(low)} to ${show(high)}`;

export const describeMistakes = (rates: Rates): string =>
  `${rateText(rates.mistakesPer100)} (${span(rates.mistakesInterval, rateText)})`;

export const describeLoss = (rates: Rates): string => `${usd(rates.lossPer100USD)} (${span(rates.lossInterval, usd)})`;

/** The measures of what work costs, the most telling first. */
const COSTS = {
  usd: { noun: 'dollars', show: dollars },
  tokens: { noun: 'tokens', show: (value: number) => figure(value, 0) },
  steps: { noun: 'steps', show: figure },
  writes: { noun: 'writes', show: (value: number) => figure(value, 2) },
};
type Cost = keyof typeof COSTS;

const costText = (effort: Effort, cost: Cost): string => {
  const value = effort[cost];
  return value === null ? 'unknown' : COSTS[cost].show(value);
};

/** In dollars, or else by the best measure that is known. */
export function describeEffort(effort: Effort): string {
  if (effort.usd !== null) return dollars(effort.usd);
  const cost = (['tokens', 'steps'] as const).find((each) => effort[each] !== null) ?? 'writes';
  return `${costText(effort, cost)} ${COSTS[cost].noun} (dollars unknown)`;
}

/** The best measure that all of these have, and why it is not dollars. One that costs nothing uses no tokens. */
export function commonCost(workers: readonly Worker[]) {
  const read = ({ perRequest }: Worker, cost: Cost): number | null =>
    perRequest[cost] ?? (cost === 'tokens' && perRequest.usd === 0 ? 0 : null);
  const tells = (cost: Cost): boolean =>
    workers.every((each) => read(each, cost) !== null) && workers.some((each) => read(each, cost));
  const cost = (['usd', 'tokens', 'steps'] as const).find(tells) ?? 'writes';
  const unpriced = workers.flatMap(({ name, perRequest }) => (perRequest.usd === null ? name : []));
  const why =
    unpriced.length > 0 ? `Dollars are unknown for ${listOf(unpriced)}` : 'No configuration costs any dollars';
  return {
    ...COSTS[cost],
    of: (worker: Worker): number => read(worker, cost) ?? 0,
    note: cost === 'usd' ? undefined : `${why}, so cost is in ${COSTS[cost].noun}.`,
  };
}

export function requestRows(workers: readonly Worker[]): FigureRow[] {
  const row = (label: string, meaning: string, value: (each: Worker) => string): FigureRow => ({
    label,
    meaning,
    values: workers.map(value),
  });
  const cost = (label: string, meaning: string, name: Cost): FigureRow[] =>
    name === 'usd' || workers.some(({ perRequest }) => perRequest[name] !== null)
      ? [row(label, meaning, ({ perRequest }) => costText(perRequest, name))]
      : [];
  return [
    row('Mistakes per 100 requests', 'With the 95% interval', describeMistakes),
    row('Loss per 100 requests', 'With the 95% interval', describeLoss),
    row('Clean shifts', 'With no mistake', (each) => `${each.cleanShifts} of ${each.shifts}`),
    row('Requests', 'In all shifts', (each) => figure(each.requests, 0)),
    row('Mistakes', 'A stray change belongs to no request', ({ outcomes: { right, ...mistakes } }) => {
      const made = Object.entries(mistakes).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
      return made.join(', ') || 'none';
    }),
    row('Loss', 'In all shifts', (each) => usd(each.lossUSD)),
    ...cost('Cost per request', 'Inference, tools and hosting', 'usd'),
    ...cost('Tokens per request', 'Of all kinds', 'tokens'),
    ...cost('Steps per request', "Mouse and key actions, or a model's tool calls", 'steps'),
    row(
      'Writes per request',
      'And how many the right outcome needs',
      ({ perRequest }) => `${costText(perRequest, 'writes')} (${figure(perRequest.referenceWrites, 2)} needed)`,
    ),
    row(
      'Questions',
      'Escalations included',
      ({ questions }) => `${questions.needed} needed, ${questions.needless} needless`,
    ),
  ];
}

export const BREAKDOWNS = { byKind: 'Kind', byComplication: 'Complication' } as const;
export type Breakdown = keyof typeof BREAKDOWNS;

export interface BreakdownRow {
  name: string;
  /** One for each configuration, unless it met no such request. */
  cells: (Rates | undefined)[];
  mistakes: number;
}

/** The costliest first. */
export function breakdownRows(workers: readonly Worker[], by: Breakdown): BreakdownRow[] {
  return unique(workers.flatMap((each) => each[by].map(({ name }) => name)))
    .map((name) => {
      const cells = workers.map((each) => each[by].find((row) => row.name === name));
      return { name, cells, ...addUp(cells.flatMap((cell) => cell ?? [])) };
    })
    .sort((a, b) => b.lossUSD - a.lossUSD || compareText(a.name, b.name));
}

export const describeCount = ({ mistakes, requests, lossUSD }: Rates): string =>
  `${mistakes} of ${requests}${mistakes > 0 ? `, ${usd(lossUSD)}` : ''}`;

/** The rows with a mistake, under their heading. Empty if there are none. */
export function breakdownTable(workers: readonly Worker[], by: Breakdown): string[][] {
  const rows = breakdownRows(workers, by).filter(({ mistakes }) => mistakes > 0);
  if (rows.length === 0) return [];
  return [
    [`Mistakes by ${BREAKDOWNS[by].toLowerCase()}`, ...workers.map(({ name }) => name)],
    ...rows.map(({ name, cells }) => [name, ...cells.map((cell) => (cell ? describeCount(cell) : '-'))]),
  ];
}

/** The curve of shifts still clean, at a few points. */
export function stillCleanTable(workers: readonly Worker[]): string[][] {
  const end = ({ stillClean }: Worker): number => stillClean.at(-1)?.after ?? 0;
  const longest = Math.max(...workers.map(end));
  const shareOf = (worker: Worker, count: number): string => {
    const point = count <= end(worker) && worker.stillClean.findLast(({ after }) => after <= count);
    return point ? `${Math.round(point.share * 100)}%` : '-';
  };
  return [
    ['Still clean after', ...workers.map(({ name }) => name)],
    ...[1, 4, 8, 20, 40, 100, 200]
      .filter((count) => count <= longest)
      .map((count) => [plural(count, 'request'), ...workers.map((each) => shareOf(each, count))]),
  ];
}

/** Every table of requests, each with its heading. */
export const requestTables = (workers: readonly Worker[]): string[][][] =>
  workers.length === 0
    ? []
    : [
        [
          ['Requests', ...workers.map(({ name }) => name)],
          ...requestRows(workers).map(({ label, values }) => [label, ...values]),
        ],
        stillCleanTable(workers),
        breakdownTable(workers, 'byKind'),
        breakdownTable(workers, 'byComplication'),
      ].filter((table) => table.length > 0);
