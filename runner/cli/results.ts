import type { Check } from '../../graders/check.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { Plan } from '../input/plan.ts';
import { damageLines } from '../reports/exports.ts';
import { type CauseGroup, causeLabel, describeCount, describeRest, LISTED_CAUSES } from '../reports/results/causes.ts';
import {
  caseGrid,
  describeCost,
  describeInterval,
  figureRows,
  nameAttempt,
  nameJob,
  percent,
  variantsIn,
  warningsOf,
} from '../reports/results/figures.ts';
import {
  describeEffort,
  describeLoss,
  describeMistakes,
  requestTables,
  workersIn,
} from '../reports/results/request-figures.ts';
import { gateFailures, type Results } from '../reports/results/results.ts';
import { seasonHeadline, seasonTables, tradersIn } from '../reports/results/season-figures.ts';
import { signOffLines } from '../reports/results/sign-off-words.ts';
import { splitLines } from '../reports/results/split.ts';
import { clusterOf, type Summary } from '../reports/results/summary.ts';
import { oneLine, paint, printable, table } from './terminal.ts';

const LISTED_FAULTS = 5;
const HEADLINE_CAUSES = 5;
const MAX_GRID_ROWS = 100;

function cell(records: readonly RunRecord[]): string {
  const { total, size } = clusterOf(records);
  if (size === 0) return paint.dim('-');
  const color = total === size ? paint.green : total === 0 ? paint.red : paint.yellow;
  return color(
    size > 1
      ? `${total}/${size}`
      : total === 1
        ? 'accepted'
        : oneLine(`rejected (${records[0]?.failureType ?? 'unknown'})`, 30),
  );
}

function grid(configuration: string, all: readonly RunRecord[]): string[] {
  const variants = variantsIn(all);
  const cases = caseGrid(
    all.filter((record) => record.configuration === configuration),
    variants,
  );
  if (cases.length === 0 || cases.length > MAX_GRID_ROWS) return [];
  const heading = [configuration, ...variants].map((text) => oneLine(text, 60));
  return [table([heading, ...cases.map(([caseId, cells]) => [oneLine(caseId, 60), ...cells.map(cell)])])];
}

const textTable = (rows: string[][]): string => table(rows.map((row) => row.map((text) => oneLine(text, 60))));

const headline = ({ configurations }: Summary): string[][] => [
  ['Configuration', 'Accepted', 'Share', '95% interval', 'Consistent cases', 'Cost per accepted'],
  ...configurations.map((each) => [
    each.configuration,
    `${each.accepted}/${each.attempts}`,
    percent(each.acceptanceShare),
    describeInterval(each),
    `${each.consistentCases}/${each.cases} (${percent(each.scenarioConsistency)})`,
    describeCost(each.costPerAcceptedTask),
  ]),
];

function requestText(summary: Summary, figures: 'headline' | 'all'): string[] {
  const workers = workersIn(summary);
  if (workers.length === 0) return [];
  const lead = [
    ['Configuration', 'Requests', 'Mistakes per 100 (95%)', 'Loss per 100 (95%)', 'Cost per request'],
    ...workers.map((each) => [
      each.name,
      String(each.requests),
      describeMistakes(each),
      describeLoss(each),
      describeEffort(each.perRequest),
    ]),
  ];
  return (figures === 'all' ? requestTables(workers) : [lead]).map(textTable);
}

function seasonText(summary: Summary, figures: 'headline' | 'all'): string[] {
  const traders = tradersIn(summary);
  if (traders.length === 0) return [];
  return (figures === 'all' ? seasonTables(traders) : [seasonHeadline(traders)]).map(textTable);
}

const allFigures = (summary: Summary): string[][] => [
  ['Figure', ...summary.configurations.map((each) => each.configuration)],
  ...figureRows(summary).map(({ label, values }) => [label, ...values]),
];

function damageText(records: readonly RunRecord[]): string[] {
  const lines = damageLines(records);
  const rest =
    lines.length > LISTED_FAULTS ? [`and ${lines.length - LISTED_FAULTS} more, which the HTML report lists`] : [];
  const listed = [...lines.slice(0, LISTED_FAULTS), ...rest].map((line) => `  ${oneLine(line, 300)}`);
  return lines.length > 0 ? [[paint.bold('Collateral damage'), ...listed].join('\n')] : [];
}

export function causeLines(
  configuration: string,
  causes: readonly CauseGroup[],
  figures: 'headline' | 'all',
): string[] {
  const [listed, shown] = figures === 'all' ? [LISTED_CAUSES, undefined] : [HEADLINE_CAUSES, 1];
  const lines = causes
    .slice(0, listed)
    .flatMap((group) => [
      `${oneLine(causeLabel(group), 240)} (${describeCount(group)})`,
      ...group.examples
        .slice(0, shown)
        .map((each) => paint.dim(`  ${oneLine(`#${each.number} ${nameJob(each)}: ${each.reason}`, 200)}`)),
    ]);
  const heading = paint.bold(`Why ${oneLine(configuration, 60)} failed`);
  return lines.length > 0 ? [[heading, ...lines, ...describeRest(causes, listed)].join('\n  ')] : [];
}

/** The figures of any requests and seasons, a case-by-variant grid and the causes of failure, then the figures and any warnings. */
export function resultsText({ records, summary }: Results, figures: 'headline' | 'all'): string {
  const faults = summary.outsideFaults
    .slice(0, LISTED_FAULTS)
    .map((each) => `  ${nameAttempt(each)}: ${each.error ?? each.failureType}`);
  const warnings = [...warningsOf(summary), ...faults].map((each) => paint.yellow(oneLine(each, 300)));
  return [
    ...splitLines(summary),
    ...requestText(summary, figures),
    ...seasonText(summary, figures),
    ...summary.configurations.flatMap(({ configuration }) => grid(configuration, records)),
    ...summary.configurations.flatMap(({ configuration, causes }) => causeLines(configuration, causes, figures)),
    textTable((figures === 'all' ? allFigures : headline)(summary)),
    ...(figures === 'all' ? damageText(records) : []),
    ...(warnings.length > 0 ? [warnings.join('\n')] : []),
  ].join('\n\n');
}

/** Says how the results miss the acceptance rule, and makes the exit status 1 if they do. */
export function applyGate(summary: Summary, rule: Plan['acceptance']): void {
  for (const failure of gateFailures(summary, rule)) {
    console.error(printable(`The acceptance rule is not met. ${failure}`));
    process.exitCode = 1;
  }
}

/** Says what a sign-off has found. The exit status becomes 1 if an agent is not signed off, or else 3 if one is undecided. */
export function applySignOff({ signOff }: Summary, print: (text: string) => void): void {
  if (!signOff) return;
  print(`\n${signOffLines(signOff).map(printable).join('\n')}`);
  const verdicts = signOff.configurations.map(({ verdict }) => verdict);
  if (verdicts.includes('refuted') || verdicts.includes('over_cap')) process.exitCode = 1;
  else if (verdicts.includes('undecided')) process.exitCode ||= 3;
}

/** One attempt's verdict, with every check. */
export function verdictText(accepted: boolean, checks: readonly Check[], error?: string | null): string {
  const line = ({ passed, reason, cause }: Check): string =>
    `  ${passed ? paint.green('pass') : paint.red('FAIL')} ${oneLine(reason, 400)}${cause ? paint.dim(`\n       by command ${cause.seq}: ${oneLine(cause.summary, 200)}`) : ''}`;
  return [
    paint.bold(accepted ? paint.green('Accepted') : paint.red('Rejected')),
    ...(error ? [`  ${oneLine(error, 400)}`] : []),
    ...checks.map(line),
  ].join('\n');
}
