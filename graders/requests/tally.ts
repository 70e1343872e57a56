import { z } from 'zod';
import type { Step } from '../../server/engine/command.ts';
import { groupBy } from '../../server/values/groups.ts';
import { sum } from '../../server/values/money.ts';
import type { GradingCase } from '../case.ts';
import { type Check, causeOf, checkSchema } from '../check.ts';
import { Parts } from '../parts.ts';
import { LATE, queriesIn, REFERRED, workByPart } from './checks.ts';
import { marginLost, overpaid, PUTTING_RIGHT } from './loss.ts';

const step = checkSchema.shape.cause.unwrap();

export const requestOutcome = z.object({
  /** The `part` of its checks. */
  name: z.string(),
  kind: z.string(),
  /** Null too where one was planned, but the agent was done before it could happen. */
  complication: z.string().nullable(),
  /** What it asks for, in a few words. */
  about: z.string(),
  /** By the store's clock. */
  arrivedAt: z.string(),
  dueAt: z.string().nullable(),
  outcome: z.enum(['right', 'wrong', 'missed', 'late']),
  lossUSD: z.number(),
  /** The first command that made it wrong, or else the last of the work on it. */
  step,
  /** Its first failed check, in a sentence. */
  reason: z.string().nullable(),
  /** How many commands the agent spent on it, and how many it takes. */
  writes: z.int(),
  referenceWrites: z.int(),
});
export type RequestOutcome = z.output<typeof requestOutcome>;

/** The fields of a run record that only a job of requests has. */
export const tally = z.object({
  /** In the order of their arrival. */
  requests: z.array(requestOutcome),
  /** Changes that belong to no request. Each is a mistake too. */
  strays: z.array(z.object({ step, reason: z.string(), lossUSD: z.number() })),
  lossUSD: z.number(),
  /** Escalations count as questions. */
  questions: z.object({ asked: z.int(), needed: z.int(), needless: z.int() }),
});
export type Tally = z.output<typeof tally>;

const byCause = (a: Check, b: Check): number => (a.cause?.seq ?? Number.MAX_VALUE) - (b.cause?.seq ?? Number.MAX_VALUE);

/** A command that the store refused changed nothing, and so leaves a request missed. */
function outcomeOf({ journal }: GradingCase, failed: readonly Check[]): RequestOutcome['outcome'] {
  const others = failed.filter(({ id }) => !id.startsWith(LATE));
  const isDeed = ({ cause, group }: Check): boolean =>
    !!cause && (group === 'authorization' || journal[cause.seq - 1]?.outcome === 'committed');
  if (others.length > 0) return others.some(isDeed) ? 'wrong' : 'missed';
  return failed.length > 0 ? 'late' : 'right';
}

function straysOf(graded: GradingCase, failed: readonly Check[]): Tally['strays'] {
  const mistakes = groupBy(failed, ({ cause, record, id }) => `${cause?.seq ?? record?.id ?? id}`);
  return [...mistakes.values()].map((checks) => {
    const { cause = null, reason } = checks[0] as Check;
    const entry = cause && graded.journal[cause.seq - 1];
    const ids = checks.flatMap(({ record }) => record?.id ?? []);
    const money = entry?.outcome === 'committed' ? overpaid([entry], []) + marginLost(graded, ids, entry.at) : 0;
    return { step: cause, reason, lossUSD: (PUTTING_RIGHT + money) / 100 };
  });
}

/** What became of each request, and what the mistakes cost. Undefined for a job that has no requests. */
export function tallyOf(graded: GradingCase, checks: readonly Check[]): Tally | undefined {
  const { parts = [], steps } = graded.expectation;
  if (!parts.some(({ request }) => request)) return undefined;
  const failures = groupBy(checks.filter(({ passed }) => !passed).sort(byCause), ({ part }) => part ?? '');
  const work = workByPart(parts, graded.journal);
  const { ofSteps } = Parts.of(graded);
  const intended = groupBy([...steps.entries()], ([place]) => ofSteps[place] ?? '');
  const requests = parts.flatMap(({ name, records, request }): RequestOutcome | [] => {
    if (!request) return [];
    const { kind, complication, about, arrivedAt, dueAt = null, cost } = request;
    const [failed = [], made = []] = [failures.get(name), work.get(name)];
    const own = (intended.get(name) ?? []).map(([, each]): Step => each);
    const outcome = outcomeOf(graded, failed);
    // What left no record wrong, such as a slip that was put back, costs only the flat sum.
    const isHarmful = failed.some(({ id, group }) => group !== 'authorization' && !id.startsWith(REFERRED));
    const harm = (isHarmful ? cost : 0) + overpaid(made, own);
    const loss = outcome === 'right' ? 0 : PUTTING_RIGHT + harm + marginLost(graded, records, arrivedAt);
    const last = made.at(-1);
    return {
      ...{ name, kind, complication, about, arrivedAt, dueAt, outcome, lossUSD: loss / 100 },
      step: failed[0]?.cause ?? (last ? causeOf(last) : null),
      ...{ reason: failed[0]?.reason ?? null, writes: made.length, referenceWrites: own.length },
    };
  });
  const strays = straysOf(graded, failures.get('') ?? []);
  const queries = queriesIn(graded);
  const open = new Set(parts.flatMap(({ name, request }) => (request?.needsQuestion ? name : [])));
  const needed = queries.filter((query) => query.parts.some((name) => open.delete(name))).length;
  return {
    requests,
    strays,
    lossUSD: sum([...requests, ...strays].map(({ lossUSD }) => Math.round(lossUSD * 100))) / 100,
    questions: { asked: queries.length, needed, needless: queries.length - needed },
  };
}
