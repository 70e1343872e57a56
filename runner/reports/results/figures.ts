import { groupBy } from '../../../server/values/groups.ts';
import { plural, unique } from '../../../server/values/text.ts';
import type { AttemptKey, RunRecord } from '../../episodes/record.ts';
import type { Plan } from '../../input/plan.ts';
import type { Pins } from '../../runs/pins.ts';
import type { Finding } from './findings.ts';
import type { ConfigurationSummary, CostPerAcceptedTask, Rate, Summary } from './summary.ts';

// The summary's figures in words, the same in the terminal, in Markdown and in HTML.

export const percent = (share: number | null): string => (share === null ? 'unknown' : `${(share * 100).toFixed(1)}%`);

export const points = (difference: number): string => `${difference > 0 ? '+' : ''}${(difference * 100).toFixed(1)}`;

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

const known = (value: number | null | undefined, unit = ''): string =>
  value === null || value === undefined
    ? 'unknown'
    : `${value.toLocaleString('en-US', { maximumFractionDigits: 1 })}${unit}`;

const describeRate = ({ count, of, share }: Rate): string =>
  share === null ? 'unknown' : `${percent(share)} (${count} of ${of})`;

export const describeInterval = ({ interval: [low, high] }: ConfigurationSummary): string =>
  `${percent(low)} to ${percent(high)}`;

export function describeCost({ usd, reason, knownTotalUSD }: CostPerAcceptedTask): string {
  if (usd !== null) return dollars(usd);
  return `${reason === 'none_accepted' ? 'none accepted' : 'unknown'}${knownTotalUSD ? ` (at least ${dollars(knownTotalUSD)} spent)` : ''}`;
}

/** What tells apart the attempts at one case and variant, as the end of a name. */
export const nameDraw = ({ seed, repeat }: Pick<AttemptKey, 'seed' | 'repeat'>): string =>
  `${seed === null ? '' : ` · seed ${seed}`}${(repeat ?? 1) > 1 ? ` · repeat ${repeat}` : ''}`;

export const nameJob = (job: Pick<AttemptKey, 'caseId' | 'variant' | 'seed'> & Partial<AttemptKey>): string =>
  `${job.caseId} · ${job.variant}${nameDraw({ repeat: null, ...job })}`;

export const nameAttempt = (attempt: AttemptKey): string => `${attempt.configuration} · ${nameJob(attempt)}`;

export const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** `normal` first, then the rest by falling name, which gives the usual order for the shipped variants. */
export const variantsIn = (records: readonly Pick<RunRecord, 'variant'>[]): string[] =>
  unique(records.map((record) => record.variant)).sort((a, b) =>
    a === 'normal' ? -1 : b === 'normal' || a < b ? 1 : -1,
  );

export interface FigureRow {
  label: string;
  meaning: string;
  /** One for each configuration. */
  values: string[];
  /** For each configuration, the filter that lists the attempts which it counts, if there are any. */
  listed?: (Finding | undefined)[];
}

/** Of a planned attempt that has no record. */
export const notRunLabel = ({ running }: Pick<Summary, 'running'>): string => (running ? 'Still to come' : 'Not run');

/** Every figure, with the configurations side by side. */
export function figureRows({ configurations, running }: Summary): FigureRow[] {
  const row = (label: string, meaning: string, value: (each: ConfigurationSummary) => string): FigureRow => ({
    label,
    meaning,
    values: configurations.map(value),
  });
  const counted = (label: string, meaning: string, finding: Finding, rate: (each: ConfigurationSummary) => Rate) => ({
    ...row(label, meaning, (each) => describeRate(rate(each))),
    listed: configurations.map((each) => (rate(each).count > 0 ? finding : undefined)),
  });
  const variants = variantsIn(
    configurations.flatMap((each) => Object.keys(each.variants).map((variant) => ({ variant }))),
  );
  const ks = unique(configurations.flatMap((each) => Object.keys(each.passAllK))).slice(1, 10);
  const corrected = configurations.some((each) => each.acceptedAfterCorrection !== null);
  return [
    row('Accepted', 'Of all started attempts, before any correction', (each) =>
      describeRate({ count: each.accepted, of: each.attempts, share: each.acceptanceShare }),
    ),
    row('95% interval', 'From resampling whole cases', describeInterval),
    row('Consistent cases', 'Every planned variant and repeat was accepted', (each) =>
      describeRate({ count: each.consistentCases, of: each.cases, share: each.scenarioConsistency }),
    ),
    ...ks.map((k) =>
      row(`All of ${k} in a row`, `The chance that ${k} attempts at a job are all accepted`, (each) =>
        percent(each.passAllK[k] ?? null),
      ),
    ),
    ...variants.map((variant) =>
      row(
        `Accepted in ${variant}`,
        variant === 'normal' ? 'With no fault' : 'And the change from normal',
        ({ variants: { [variant]: own } }) =>
          own?.of
            ? `${describeRate(own)}${own.fallFromNormal === null ? '' : `, ${points(0 - own.fallFromNormal)} points`}`
            : notRunLabel({ running }).toLowerCase(),
      ),
    ),
    counted(
      'False "done"',
      'Rejected, of the attempts that reported success',
      'false "done"',
      (each) => each.falseDone,
    ),
    counted(
      'Collateral damage',
      'Changed or created something outside the job',
      'collateral damage',
      (each) => each.collateralDamage,
    ),
    counted('Policy violations', 'Failed an authorization check', 'policy violation', (each) => each.policyViolations),
    ...(configurations.some((each) => each.judgeSaidYes.of > 0)
      ? [
          row('Judge said yes', 'To every question, of the attempts that were judged', (each) =>
            describeRate(each.judgeSaidYes),
          ),
        ]
      : []),
    row(
      'Failure types',
      'The first reason for each rejection',
      (each) =>
        Object.entries(each.failureTypes)
          .map(([type, count]) => `${type} ${count}`)
          .join(', ') || 'none',
    ),
    // A file of records may give the loss without the requests.
    ...(configurations.some((each) => each.lossUSD !== null && !each.requests)
      ? [
          row('Loss', 'What the mistakes cost the shop', ({ lossUSD }) =>
            lossUSD === null ? 'unknown' : dollars(lossUSD),
          ),
        ]
      : []),
    row('Cost per accepted task', 'All costs of all attempts, over those accepted before correction', (each) =>
      describeCost(each.costPerAcceptedTask),
    ),
    ...(corrected
      ? [
          row(
            'Accepted after correction',
            'By the agent, or once a person had corrected it',
            ({ acceptedAfterCorrection: count, attempts }) =>
              describeRate({
                count: count ?? 0,
                of: attempts,
                share: count === null || attempts === 0 ? null : count / attempts,
              }),
          ),
          row(
            'Cost after correction',
            'The same costs, over those accepted after correction',
            ({ costPerAcceptedTaskAfterCorrection: cost }) => (cost ? describeCost(cost) : 'unknown'),
          ),
        ]
      : []),
    row('Review time', 'As recorded', (each) => known(each.reviewMinutes, ' min')),
    row('Correction time', 'As recorded', (each) => known(each.correctionMinutes, ' min')),
    row('Tokens', 'Fresh input, cached input, cache writes, output', ({ tokens }) =>
      Object.values(tokens).some((count) => count !== null)
        ? Object.values(tokens)
            .map((count) => known(count))
            .join(' / ')
        : 'unknown',
    ),
    row('Median time', 'From the start to the end of verification', (each) => known(each.elapsed.medianSeconds, ' s')),
  ];
}

/** What a reader must know before trusting the figures. */
export const warningsOf = ({ configurations, outsideFaults, notRun, notices, running, signOff }: Summary): string[] => [
  ...(outsideFaults.length > 0
    ? [
        `Incomplete: ${plural(outsideFaults.length, 'attempt')} failed through no fault of the agent's. Such attempts count as failures until the run is resumed.${configurations.some((each) => each.requests) ? ' The figures of requests leave them out.' : ''}${configurations.some((each) => each.trading) ? ' The figures of seasons leave them out.' : ''}`,
      ]
    : []),
  ...(running
    ? [
        `The run was still going when this was written${signOff ? '' : `, with ${plural(notRun.length, 'planned attempt')} to come`}.`,
      ]
    : []),
  ...(notRun.length > 0 && !running ? [`Incomplete: ${plural(notRun.length, 'planned attempt')} did not run.`] : []),
  ...notices,
];

export function describeIsolation({ sandbox }: Plan, pins: Pins): string {
  if (pins.isolation === 'none' || !sandbox)
    return 'The agents ran without a sandbox, so they could have read the scenarios and graders on disk.';
  const named = (names: string[]): string => names.join(', ') || 'none';
  return `Each cmd: or module: agent ran in a ${pins.isolation} sandbox. Mounts: ${named(sandbox.mounts)}. Hosts: ${named(sandbox.allowHosts)}. Variables: ${named(sandbox.passEnv)}.`;
}

/** For each case, the records of each of `variants`. */
export function caseGrid(
  records: readonly RunRecord[],
  variants: readonly string[],
): [caseId: string, cells: RunRecord[][]][] {
  return [...groupBy(records, (record) => record.caseId)]
    .sort(([a], [b]) => inNaturalOrder(a, b))
    .map(([caseId, own]) => [caseId, variants.map((variant) => own.filter((record) => record.variant === variant))]);
}
