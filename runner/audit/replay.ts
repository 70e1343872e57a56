import { GROUPS } from '../../graders/check.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import { canonicalJson } from '../../server/engine/hash.ts';
import { type LayoutName, layoutFor } from '../../server/episodes/layouts.ts';
import { unique } from '../../server/values/text.ts';
import type { Agent } from '../agents/agent.ts';
import { referenceWith, stepSender } from '../agents/reference.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { SolvedJob } from '../controls/control.ts';
import { type RunRecord, whyRejected } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { inParallel } from '../system/waiting.ts';
import { type AuditRow, auditRow } from './rows.ts';
import { attemptOn, jobIfSound, problemWith } from './solvers.ts';
import type { AuditOptions } from './verify.ts';

/** A seed whose right outcome is that of the recorded one, so that a replay there may rightly pass. */
export type Uncounted = Pick<AuditRow, 'caseId' | 'variant' | 'seed'> & { layout: LayoutName; accepted: boolean };

export interface Replays {
  rows: AuditRow[];
  uncounted: Uncounted[];
}

type Play = (job: Job, agent: Agent, layout: LayoutName) => Promise<RunRecord>;

/** Sends recorded clicks and keys. It sees nothing, not even that an action failed. */
const replayAgent = (recording: readonly object[][]): Agent => ({
  outside: false,
  free: true,
  async work(turn) {
    for (const actions of recording) await stepSender(turn)(actions);
    return {};
  },
});

function outcomeOf(job: Job): string {
  const { steps, answer = null } = new SolvedJob(job).expectation;
  return canonicalJson([steps, answer]);
}

/** A replay that was cut short proves nothing, so only the graders' own rejection will do. */
function problemWithBlind(record: RunRecord): [problem?: string, advice?: string] {
  if (record.acceptedBeforeCorrection) return ['It was accepted, so an agent could pass from memory.'];
  if (GROUPS.some((group) => group === record.failureType)) return [];
  return [`It could not be played or graded: ${whyRejected(record)}`, 'Mend the error, and verify again.'];
}

async function replayJob(first: Job, { seeds, layout: choice }: AuditOptions, play: Play): Promise<Replays> {
  const { scenario, variant } = first;
  const where = (seed: number) => ({ caseId: scenario.id, variant, seed });
  const recordedIn = layoutFor(first.seed, choice);
  const recording: object[][] = [];
  const unsolved = problemWith(
    await play(
      first,
      referenceWith((actions) => recording.push(actions)),
      recordedIn,
    ),
  );
  if (unsolved)
    return { rows: [auditRow(where(first.seed), 'solver', 'the pass to record', 'accepted', unsolved)], uncounted: [] };

  const agent = replayAgent(recording);
  const unfaithful = problemWith(await play(first, agent, recordedIn));
  const rows = [
    auditRow(where(first.seed), 'replay, own seed', 'the recorded clicks and keys', 'accepted', unfaithful),
  ];
  const uncounted: Uncounted[] = [];
  // A recording that fails on its own seed would fail on the others for no reason.
  if (unfaithful) return { rows, uncounted };

  for (const job of seeds.slice(1).flatMap((seed) => jobIfSound(scenario, variant, seed) ?? [])) {
    const differs = outcomeOf(job) !== outcomeOf(first);
    for (const layout of unique([layoutFor(job.seed, choice), recordedIn])) {
      const record = await play(job, agent, layout);
      const name = `the clicks and keys of seed ${first.seed}, in the ${layout} layout`;
      if (differs) rows.push(auditRow(where(job.seed), 'blind replay', name, 'rejected', ...problemWithBlind(record)));
      else uncounted.push({ ...where(job.seed), layout, accepted: record.acceptedBeforeCorrection });
    }
  }
  return { rows, uncounted };
}

/**
 * Records the reference's clicks and keys on the first seed, and replays them on every seed: in that seed's own layout,
 * and in the recorded one, where only the store differs.
 */
export async function auditReplays(server: StoreServer, concurrency: number, options: AuditOptions): Promise<Replays> {
  const { scenarios, variants, seeds, onProgress } = options;
  // Waiting alone keeps a season's rules, so a blind replay would rightly be accepted there.
  const firsts = scenarios
    .filter(({ weeks }) => !weeks)
    .flatMap((scenario) =>
      scenario.variants.filter((variant) => variants.includes(variant)).map((variant) => ({ scenario, variant })),
    );
  const browser = new SharedBrowser();
  const play: Play = (job, agent, layout) => attemptOn({ server, browser, job, agent, layout, interface: 'pixels' });
  const all: Replays[] = [];
  await inParallel(firsts, concurrency, async ({ scenario, variant }) => {
    const first = jobIfSound(scenario, variant, seeds[0] ?? 1);
    if (first) all.push(await replayJob(first, options, play));
    onProgress?.(all.length, firsts.length);
  }).finally(() => browser.close());
  return { rows: all.flatMap(({ rows }) => rows), uncounted: all.flatMap(({ uncounted }) => uncounted) };
}
