import { findCopies } from '../../graders/area-rules/picture-copies.ts';
import type { GradingCase } from '../../graders/case.ts';
import { tallyOf } from '../../graders/requests/tally.ts';
import { checksOf, type Judgment } from '../../graders/rubric.ts';
import { type Scoring, scoringOf } from '../../graders/trading/score.ts';
import { allPassed, grade, type Verdict } from '../../graders/verdict.ts';
import { type LastScreen, screenCheckOf } from '../../graders/visual/last-screen.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import type { Store } from '../../server/engine/store.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import type { Usage } from '../../server/episodes/report.ts';
import type { Configuration, Plan } from '../input/plan.ts';
import type { Split } from '../input/splits.ts';
import { Redactor } from '../secrets/redactor.ts';
import { HarnessError, messageOf } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import { budgetPassed, costFields } from './costs.ts';
import { type Evidence, saveEvidence } from './evidence.ts';
import { describeLeftOut, withShortTexts } from './listed-checks.ts';
import { settleClaim } from './provider-claim.ts';
import {
  type FailureType,
  FORMAT_VERSION,
  type RunRecord,
  scoringFields,
  tallyFields,
  verdictFields,
  withNotice,
} from './record.ts';
import type { StoreServer } from './store-server.ts';

type Report = GradingCase['report'];

/** How the agent's turn ended. */
export interface Ending {
  by: 'agent' | Extract<FailureType, 'timeout' | 'budget' | 'agent_crash' | 'provider' | 'harness'>;
  error?: string;
  /** The agent was stopped on purpose. A crash that comes later, as while its last screenshot is taken, earns it no second try. */
  final?: boolean;
  /** An outside agent's word that its provider failed. */
  providerError?: string;
  notice?: string;
  report?: Report;
  /** The agent is known to cost nothing. */
  free?: boolean;
  /** What Shopdrill itself counted. */
  usage?: Usage;
  steps?: number;
  estimatedUSD?: number;
  /** The model that the provider served. */
  modelVersion?: string;
  /** What the agent adds to the evidence, by file name. */
  logs?: Evidence['logs'];
  files?: Evidence['files'];
}

/** What grading needs of a job. */
export type GradedJob = Pick<Job, 'variant' | 'seed' | 'assignment' | 'plantedFault'> & {
  own?: { samples: boolean };
  scenario: { id: string };
  /** Of the store as it is when this is called. */
  caseFor(store: Store, report: Report): GradingCase | Promise<GradingCase>;
};

/** Null for a job with no rubric. It throws if the model gives no answer. `spend` is told what each request cost. */
export type Judge = (graded: GradingCase, spend: (usd: number) => void) => Promise<Judgment | null>;

/** Who made the attempt, and by what it is priced, judged and redacted. */
export interface Terms {
  configuration: Omit<Configuration, 'agent'>;
  budgets?: Plan['budgets'];
  rates?: Plan['rates'];
  repeat?: number;
  split?: Split;
  /** How often the agent's word that its provider failed was taken in earlier tries at this attempt. */
  upheldClaims?: number;
  judge?: Judge;
  redactor?: Redactor;
}

export interface Conclusion extends Terms {
  server: StoreServer;
  job: GradedJob;
  episode: Episode;
  startedAt: Date;
  ending: Ending;
  /** From the agent's own browser. Without it, the last page that the store served stands in. */
  lastScreen?: LastScreen;
  evidence?: Evidence;
}

const WITH_SAMPLES = 'The catalog lacks what this job needs, so it was set on sample products.';

type Failure = [type: FailureType, error: string];

type Grading = Verdict & {
  graded?: GradingCase;
  scored?: Scoring;
  judged: Judgment | null;
  judgeUSD?: number;
  fault?: Failure;
};

/** What the agent printed wins over what it handed in on the page, but an answer given in either place counts. */
function combinedReport(printed: Report | undefined, handedIn: Report): Report {
  return printed ? { ...handedIn, ...printed, answer: printed.answer ?? handedIn?.answer } : handedIn;
}

function lastServed({ lastPage: path = '/admin' }: Episode): LastScreen {
  if (path === null) throw new HarnessError('The page that the agent left open was lost when the server restarted.');
  return { path };
}

/** Notes in the case which uploads are copies of which files, and grades it. What was noted before stands. */
export async function gradeCase(
  server: StoreServer,
  graded: GradingCase,
  onChecks?: Parameters<typeof grade>[2],
): Promise<Verdict> {
  graded.copies = { ...(await findCopies(graded)), ...graded.copies };
  return grade(graded, server.render, onChecks);
}

async function tryToGrade({ server, job, episode, judge, lastScreen }: Conclusion, report: Report): Promise<Grading> {
  const grading: Grading = { checks: [], pictures: new Map(), judged: null };
  try {
    grading.graded = { ...(await job.caseFor(episode.store, report)), layout: episode.layout };
    if (screenCheckOf(grading.graded.expectation)) grading.graded.lastScreen = lastScreen ?? lastServed(episode);
    // What has been found stands if a later part fails.
    Object.assign(grading, await gradeCase(server, grading.graded, (checks) => Object.assign(grading, { checks })));
    grading.scored = scoringOf(grading.graded);
    const spend = (usd: number): void => {
      grading.judgeUSD = (grading.judgeUSD ?? 0) + usd;
    };
    grading.judged = (await judge?.(grading.graded, spend)) ?? null;
    grading.checks.push(...checksOf(grading.judged));
  } catch (error) {
    grading.fault = [error instanceof HarnessError ? 'harness' : 'grader', `Grading failed: ${messageOf(error)}`];
  }
  return grading;
}

/** A failure that stands whatever the checks say, or that takes the blame from the agent. */
function overridingFailure(ending: Ending, episode: Episode, { checks, fault }: Grading): Failure | undefined {
  const failure: Failure | undefined = ending.by === 'agent' ? fault : [ending.by, ending.error ?? ending.by];
  const failed = failure !== undefined || !allPassed(checks);
  return failed && episode.serverError ? ['harness', `The store failed on ${episode.serverError}`] : failure;
}

/** Closes an episode's store, grades it, saves the evidence and returns the run record. */
export async function concludeEpisode(conclusion: Conclusion): Promise<RunRecord> {
  const { job, episode, startedAt, configuration, ending, evidence } = conclusion;
  episode.store.close();
  const report = combinedReport(ending.report, episode.report);
  const verdict = await tryToGrade(conclusion, report);
  const finishedAt = new Date();
  const redactor = (conclusion.redactor ?? Redactor.of()).sparing(() => [
    [job.scenario.id, job.assignment, ending.modelVersion, episode.store.start],
    verdict.graded && [verdict.graded.expectation, patchesBetween(episode.store.start, verdict.graded.expected)],
  ]);
  const usage = ending.usage ?? report?.usage ?? (ending.free ? { inferenceUSD: 0, toolUSD: 0 } : null);
  const costs = costFields(
    usage,
    (finishedAt.getTime() - startedAt.getTime()) / 1000,
    configuration.prices,
    conclusion.rates,
    ending.estimatedUSD,
  );
  const overBudget = ending.by === 'agent' && budgetPassed(usage, configuration.prices, conclusion.budgets);
  const ended: Ending = overBudget ? { ...ending, by: 'budget', error: overBudget } : ending;
  const settled = settleClaim(ended, verdict.checks, conclusion.upheldClaims);
  const [cutShort, error] = overridingFailure(settled, episode, verdict) ?? [null, null];
  const whole = redactor.data<RunRecord>({
    formatVersion: FORMAT_VERSION,
    caseId: job.scenario.id,
    variant: job.variant,
    seed: job.seed,
    repeat: conclusion.repeat ?? 1,
    interface: episode.interface,
    layout: episode.layout,
    split: conclusion.split ?? null,
    configuration: configuration.name,
    modelVersion: ending.modelVersion ?? configuration.modelVersion ?? null,
    toolVersions: { shopdrill: VERSION, ...configuration.toolVersions },
    startedAt: startedAt.toISOString(),
    finishedVerificationAt: finishedAt.toISOString(),
    ...verdictFields(verdict.checks, cutShort, verdict.graded),
    ...tallyFields(verdict.graded && !verdict.fault ? tallyOf(verdict.graded, verdict.checks) : undefined),
    ...scoringFields(verdict.fault ? undefined : verdict.scored),
    judge: verdict.judged,
    acceptedAfterCorrection: null,
    privateEvidenceReference: evidence?.reference ?? null,
    providerClaim: settled.providerClaim,
    error: error && redactor.text(error),
    notice:
      [settled.notice && redactor.text(settled.notice), job.own?.samples && WITH_SAMPLES].filter(Boolean).join(' ') ||
      null,
    reportedStatus: report?.status ?? null,
    usage,
    steps: ending.steps || null,
    ...costs,
    judgeUSD: verdict.judgeUSD || null,
  });
  const { checks, requests, strays, error: said, notice, checksLeftOut } = whole;
  const short = { ...whole, ...withShortTexts({ checks, requests, strays, error: said, notice }) };
  const record = checksLeftOut ? withNotice(short, describeLeftOut(checksLeftOut)) : short;
  return evidence ? saveEvidence({ ...conclusion, redactor }, evidence, record, verdict) : record;
}
