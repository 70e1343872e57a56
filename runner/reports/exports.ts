import { join, relative, sep } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import {
  type AttemptKey,
  isOutsideFault,
  mistakesIn,
  type RunRecord,
  runRecord,
  whyRejected,
} from '../episodes/record.ts';
import { markdownTable, markdownText } from './markdown.ts';
import { causeLabel, describeCount, describeRest, type Example, LISTED_CAUSES } from './results/causes.ts';
import {
  caseGrid,
  describeIsolation,
  figureRows,
  nameAttempt,
  nameJob,
  notRunLabel,
  variantsIn,
  warningsOf,
} from './results/figures.ts';
import { damageIn, hasCollateralDamage, isCorrected } from './results/findings.ts';
import { requestTables, workersIn } from './results/request-figures.ts';
import { sumUSD } from './results/requests.ts';
import type { Results } from './results/results.ts';
import { SHORTFALLS, seasonTables, tradersIn } from './results/season-figures.ts';
import { signOffLines } from './results/sign-off-words.ts';
import { splitLines } from './results/split.ts';
import { clusterOf, elapsedSeconds } from './results/summary.ts';

const LISTED = 100;

function markdownList(title: string, items: readonly string[]): string[] {
  const rest = items.length > LISTED ? [`and ${items.length - LISTED} more`] : [];
  return items.length > 0
    ? [`## ${title}`, [...items.slice(0, LISTED), ...rest].map((item) => `- ${markdownText(item)}`).join('\n')]
    : [];
}

/** A line for each attempt with collateral damage. */
export const damageLines = (records: readonly RunRecord[]): string[] =>
  records.flatMap((record, index) => {
    const damage = damageIn(record);
    return damage ? `#${index + 1} ${nameAttempt(record)}: ${damage.reason}` : [];
  });

/** Only a run has a page for the examples to link to. `home` is the folder that the Markdown will lie in. */
function causeSections({ summary, run }: Results, home: string): string[] {
  const page = run && relative(home, join(run.folder, 'report.html')).split(sep).map(encodeURIComponent).join('/');
  const example = ({ number, reason, ...job }: Example): string => {
    const name = markdownText(`#${number} ${nameJob(job)}`);
    return `  - ${page ? `[${name}](<${page}#attempt-${number}>)` : name}: ${markdownText(reason)}`;
  };
  return summary.configurations.flatMap(({ configuration, causes }) => {
    const items = causes
      .slice(0, LISTED_CAUSES)
      .flatMap((group) => [
        `- **${markdownText(causeLabel(group))}** (${markdownText(describeCount(group))})`,
        ...group.examples.map(example),
      ]);
    const rest = describeRest(causes, LISTED_CAUSES).map((line) => `- ${line}`);
    return items.length > 0 ? [`## Why it failed: ${markdownText(configuration)}`, [...items, ...rest].join('\n')] : [];
  });
}

export function toMarkdown(results: Results, home = '.'): string {
  const { title, records, summary, run } = results;
  const names = summary.configurations.map((each) => each.configuration);
  const variants = variantsIn(records);
  const score = (cell: RunRecord[]): string => (cell.length > 0 ? `${clusterOf(cell).total}/${cell.length}` : '-');
  const grids = names.flatMap((name) => [
    `## Cases: ${markdownText(name)}`,
    markdownTable([
      ['Case', ...variants],
      ...caseGrid(
        records.filter((record) => record.configuration === name),
        variants,
      ).map(([caseId, cells]) => [caseId, ...cells.map(score)]),
    ]),
  ]);
  const rejected = records.filter((record) => !record.acceptedBeforeCorrection);
  return `${[
    `# Shopdrill report: ${markdownText(title)}`,
    ...splitLines(summary),
    ...warningsOf(summary).map((warning) => `> ${markdownText(warning)}`),
    ...(summary.signOff ? signOffLines(summary.signOff).map(markdownText) : []),
    ...requestTables(workersIn(summary)).map(markdownTable),
    ...seasonTables(tradersIn(summary)).map(markdownTable),
    markdownTable([['Figure', ...names], ...figureRows(summary).map(({ label, values }) => [label, ...values])]),
    ...causeSections(results, home),
    ...grids,
    ...markdownList(
      'Rejected attempts',
      rejected.map(
        (record) => `${nameAttempt(record)}${isCorrected(record) ? ' (since corrected)' : ''}: ${whyRejected(record)}`,
      ),
    ),
    ...markdownList('Collateral damage', damageLines(records)),
    ...markdownList(notRunLabel(summary), summary.notRun.map(nameAttempt)),
    ...(run ? [markdownText(describeIsolation(run.plan, run.pins))] : []),
  ].join('\n\n')}\n`;
}

const TRADING_COLUMNS = ['simpleUSD', 'informedUSD', ...SHORTFALLS.map(({ part }) => `${part}ShortfallUSD`)];

const tradingCells = ({ trading }: RunRecord) =>
  trading && {
    simpleUSD: sumUSD(trading.weeklyProfitUSD.simple),
    informedUSD: sumUSD(trading.weeklyProfitUSD.informed),
    ...Object.fromEntries(SHORTFALLS.map(({ part }) => [`${part}ShortfallUSD`, trading.shortfallUSD[part]])),
  };

/** One line for each attempt. A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv({ records }: Results): string {
  // These lists can be longer than a spreadsheet's cell. A season's sums get columns of their own.
  const columns = Object.keys(runRecord.shape).filter(
    (name) => !['checks', 'requests', 'strays', 'trading'].includes(name),
  );
  const rows = records.map((record) => ({
    ...record,
    ...tradingCells(record),
    requestCount: record.requests?.length,
    mistakes: mistakesIn(record),
    collateralDamage: hasCollateralDamage(record),
    reason: record.acceptedBeforeCorrection ? null : whyRejected(record),
  }));
  return stringify(rows, {
    header: true,
    columns: [
      ...columns,
      'requestCount',
      'mistakes',
      'reason',
      'collateralDamage',
      ...(records.some(({ trading }) => trading) ? TRADING_COLUMNS : []),
    ],
    escape_formulas: true,
    cast: { boolean: String },
  });
}

/** XML 1.0 has no way to write most control characters or half a surrogate pair. */
const xml = (text: string): string =>
  text
    .replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[<>&"\n]/g, (char) => `&#${char.charCodeAt(0)};`);

/** A rejection is a failure, a fault that is not the agent's is an error, and an attempt that did not run is skipped. */
export function toJunit({ title, records, summary }: Results): string {
  const testCase = ({ caseId, variant, seed, repeat }: AttemptKey, seconds: number, body: string): string => {
    const name = [variant, seed !== null && `seed ${seed}`, repeat !== null && `repeat ${repeat}`]
      .filter(Boolean)
      .join(', ');
    return `    <testcase classname="${xml(caseId)}" name="${xml(name)}" time="${seconds}"${body ? `>${body}</testcase>` : '/>'}`;
  };
  const outcome = (record: RunRecord): string => {
    if (record.acceptedBeforeCorrection) return '';
    const tag = isOutsideFault(record) ? 'error' : 'failure';
    const details = [
      ...record.checks.filter((check) => !check.passed).map((check) => check.reason),
      record.privateEvidenceReference ?? '',
    ];
    return `<${tag} type="${xml(record.failureType ?? 'unknown')}" message="${xml(whyRejected(record))}">${details.map(xml).join('\n')}</${tag}>`;
  };
  const counts = (own: readonly RunRecord[], skipped: number): string => {
    const errors = own.filter(isOutsideFault).length;
    return `tests="${own.length + skipped}" failures="${own.length - clusterOf(own).total - errors}" errors="${errors}" skipped="${skipped}"`;
  };
  const suites = summary.configurations.flatMap(({ configuration }) => {
    const own = records.filter((record) => record.configuration === configuration);
    const skipped = summary.notRun.filter((attempt) => attempt.configuration === configuration);
    return [
      `  <testsuite name="${xml(configuration)}" ${counts(own, skipped.length)}>`,
      ...own.map((record) => testCase(record, elapsedSeconds(record) ?? 0, outcome(record))),
      ...skipped.map((attempt) => testCase(attempt, 0, `<skipped message="${notRunLabel(summary)}"/>`)),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${xml(title)}" ${counts(records, summary.notRun.length)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
