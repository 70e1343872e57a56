import { listOf, plural } from '../../server/values/text.ts';
import type { Comparison, Job } from '../reports/results/compare.ts';
import { nameJob, percent, points } from '../reports/results/figures.ts';
import { rateText, usd } from '../reports/results/request-figures.ts';
import { describeSpread, scoreText, wholeDollars } from '../reports/results/season-figures.ts';
import type { PairedMean } from '../reports/results/seasons.ts';
import { oneLine, paint, table } from './terminal.ts';

const LISTED = 20;

const describeP = (p: number): string => (p < 0.0001 ? 'p < 0.0001' : `p = ${Number(p.toPrecision(2))}`);

function onTheseJobs({ test, byCase }: Comparison): string {
  const inAll = { fall: 'A is better', rise: 'B is better', none: 'chance could explain the difference in all' };
  const alone = (change: 'fall' | 'rise', verb: string): string[] => {
    const names = byCase.flatMap((each) => (each.change === change ? oneLine(each.caseId, 60) : []));
    if (names.length === 0 || test.change === change) return [];
    return [`B ${verb} beyond chance in ${names.length > 3 ? plural(names.length, 'case') : listOf(names)}.`];
  };
  const reading = byCase.length === 0 ? 'no case differs' : inAll[test.change ?? 'none'];
  return [`${reading} (${describeP(test.p)}).`, ...alone('fall', 'fell'), ...alone('rise', 'rose')].join(' ');
}

function onOtherCases({ interval: [low, high] }: Comparison): string {
  const reading = low > 0 ? 'B is better' : high < 0 ? 'A is better' : 'either could be better';
  return `${reading} (95% interval ${points(low)} to ${points(high)}).`;
}

function jobTable(title: string, jobs: readonly Job[]): string[] {
  if (jobs.length === 0) return [];
  const row = ({ a, b, ...job }: Job): string[] => [
    oneLine(nameJob(job), 100),
    `${a.total}/${a.size}`,
    `${b.total}/${b.size}`,
  ];
  const rest = jobs.length > LISTED ? `\nand ${jobs.length - LISTED} more, which --json lists` : '';
  return [
    `${table([[`${title}: ${plural(jobs.length, 'job')}`, 'A', 'B'], ...jobs.slice(0, LISTED).map(row)])}${rest}`,
  ];
}

function pairedRow(label: string, { a, b, difference, interval }: PairedMean, show: (value: number) => string) {
  const signed = (value: number): string => `${value > 0 ? '+' : value < 0 ? '-' : ''}${show(Math.abs(value))}`;
  return [label, show(a), show(b), signed(difference), describeSpread(interval, signed)];
}

function seasonTable({ trading }: Comparison): string[] {
  if (!trading) return [];
  return [
    table([
      [`Seasons, on ${plural(trading.seeds, 'paired seed')}`, 'A', 'B', 'B - A', '95% interval'],
      pairedRow('Trading score', trading.tradingScore, scoreText),
      pairedRow('Profit', trading.profitUSD, wholeDollars),
    ]),
  ];
}

function requestTable({ requests }: Comparison): string[] {
  if (!requests) return [];
  return [
    table([
      [`Per 100 requests, in ${plural(requests.shifts, 'paired shift')}`, 'A', 'B', 'B - A', '95% interval'],
      pairedRow('Mistakes', requests.mistakesPer100, rateText),
      pairedRow('Loss', requests.lossPer100USD, usd),
    ]),
  ];
}

export function comparisonText(comparison: Comparison): string {
  const { a, b, pairs, cases, difference, byCase, broke, mended } = comparison;
  const caseRows = byCase.map((each) => [
    oneLine(each.caseId, 60),
    points(each.difference),
    each.change ? `beyond chance (${describeP(each.p)})` : '',
  ]);
  return [
    table([
      ['', 'Configuration', 'Accepted'],
      ['A', oneLine(a.name, 80), percent(a.acceptanceShare)],
      ['B', oneLine(b.name, 80), percent(b.acceptanceShare)],
    ]),
    [
      `${paint.bold(`B - A: ${points(difference)} points`)}, over ${plural(pairs, 'paired job')} in ${plural(cases, 'case')}.`,
      `On these jobs, ${onTheseJobs(comparison)}`,
      `On other cases like them, ${onOtherCases(comparison)}`,
    ].join('\n'),
    ...requestTable(comparison),
    ...seasonTable(comparison),
    ...(caseRows.length > 0 ? [table([['Case', 'B - A', ''], ...caseRows])] : []),
    ...jobTable('Broke', broke),
    ...jobTable('Mended', mended),
  ].join('\n\n');
}
