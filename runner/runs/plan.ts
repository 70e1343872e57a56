import type { VariantName } from '../../scenarios/kit/define.ts';
import { isHabit } from '../../scenarios/kit/shifts/habits.ts';
import { Random } from '../../server/values/random.ts';
import { listOf, unique } from '../../server/values/text.ts';
import { type AttemptKey, jobKeyOf } from '../episodes/record.ts';
import { timeoutFor, USUAL_TIMEOUT } from '../input/budgets.ts';
import type { Plan, PlanDraft } from '../input/plan.ts';
import { settleScenarioPaths } from '../input/scenario-files.ts';
import { checkSupport, findScenario, selectScenarios } from '../input/selection.ts';
import { checkLayout, seedsIn } from '../input/splits.ts';
import { UsageError } from '../system/errors.ts';
import { drawShifts, settleSignOff } from './sign-off.ts';

const MAX_ATTEMPTS = 1_000_000;

/** Seeds are drawn once, so a resumed run has those that it began with. */
function settleSeeds(
  { seeds, split }: Pick<PlanDraft, 'seeds' | 'split'>,
  resumed?: Plan,
): Pick<Plan, 'seeds' | 'seedsDrawn'> {
  if (!seeds || Array.isArray(seeds)) return { seeds: seedsIn(split, seeds), seedsDrawn: resumed?.seedsDrawn };
  const isSame = resumed?.seedsDrawn && resumed.seeds.length === seeds.random;
  return { seeds: isSame ? resumed.seeds : seedsIn(split, seeds), seedsDrawn: true };
}

/** A plan that lists its jobs has the cases, variants and seeds that are in them. */
function withListedJobs(draft: PlanDraft): PlanDraft {
  if (!draft.jobs) return draft;
  if (draft.signOff) throw new UsageError('A sign-off draws fresh shifts, so it cannot play a list of jobs.');
  const jobs = [...new Map(draft.jobs.map((job) => [jobKeyOf(job), job])).values()];
  const cases = unique(jobs.map(({ caseId }) => caseId));
  for (const id of cases) {
    const scenario = findScenario(id, draft.scenarios && settleScenarioPaths(draft.scenarios));
    for (const { caseId, variant } of jobs) if (caseId === id) checkSupport(scenario, variant, draft.interface);
  }
  const [variants, seeds] = [unique(jobs.map(({ variant }) => variant)), unique(jobs.map(({ seed }) => seed))];
  return { ...draft, suite: undefined, slice: undefined, jobs, cases, variants, seeds: seeds.sort((a, b) => a - b) };
}

/** `resumed` is the stored plan of the run that this one is to continue. */
export function settlePlan(given: PlanDraft, resumed?: Plan): Plan {
  const { suite, slice, cases, configurations = [], signOff: terms, ...draft } = withListedJobs(given);
  const { split = resumed?.split, layout = resumed?.layout ?? 'seed', seeds } = draft;
  if (split && terms) throw new UsageError('A sign-off speaks for every kind of request, so leave out the split.');
  checkLayout(split, layout);
  const rest = { ...draft, ...(split && { split }), ...settleSeeds({ seeds, split }, resumed), layout };
  const names = configurations.map(({ name }) => name);
  if (names.length === 0)
    throw new UsageError(
      'Name an agent with --agent, or give a plan with --config. To see it work, use --agent reference.',
    );
  if (unique(names).length < names.length)
    throw new UsageError(`Each configuration needs a name of its own, but they are ${listOf(names)}.`);
  const stranger = rest.acceptance.configurations?.find((name) => !names.includes(name));
  if (stranger)
    throw new UsageError(`acceptance.configurations names "${stranger}", but the configurations are ${listOf(names)}.`);

  const variants = unique(rest.variants);
  if (rest.scenarios) rest.scenarios = settleScenarioPaths(rest.scenarios);
  const ids = terms && !cases?.length && !suite ? ['shift/day'] : cases;
  const scenarios = selectScenarios({ ids, suite, slice, split, scenarios: rest.scenarios }).filter((scenario) =>
    variants.some((each) => scenario.variants.includes(each)),
  );
  if (scenarios.length === 0)
    throw new UsageError('No scenario matches that selection. `shopdrill list` shows them all.');
  for (const scenario of scenarios) checkSupport(scenario, 'normal', rest.interface);
  if (rest.browser && rest.interface !== 'browser')
    throw new UsageError(`--extensions and --browser-arg need --interface browser, not ${rest.interface}.`);
  const careless = configurations.find(({ agent }) => isHabit(agent));
  const single = scenarios.find(({ requests }) => !requests);
  if (careless && single)
    throw new UsageError(
      `The agent ${careless.agent} plays only requests and shifts, not ${single.id}. Try shift/day, or --suite requests.`,
    );
  const other = configurations.some(({ agent }) => agent === 'simple') && scenarios.find(({ weeks }) => !weeks);
  if (other) throw new UsageError(`The agent simple plays only shift/season, not ${other.id}.`);
  // Where the jobs differ in length, each gets its own time limit.
  if (!rest.jobs && scenarios.every((scenario) => timeoutFor(scenario) === USUAL_TIMEOUT))
    rest.budgets = { ...rest.budgets, timeoutSeconds: rest.budgets.timeoutSeconds ?? USUAL_TIMEOUT };
  const signOff = terms && settleSignOff(terms, scenarios, rest, resumed?.signOff);
  const jobs = rest.jobs?.length ?? scenarios.length * variants.length * rest.seeds.length;
  const size = names.length * (signOff?.maxShifts ?? jobs * rest.repeats);
  if (size > MAX_ATTEMPTS)
    throw new UsageError(`That plans ${size} attempts, and a run holds at most ${MAX_ATTEMPTS}.`);
  return { configurations, cases: scenarios.map(({ id }) => id), ...rest, variants, ...(signOff && { signOff }) };
}

export interface PlannedAttempt extends AttemptKey {
  variant: VariantName;
  seed: number;
  repeat: number;
}

/** Each case's variants in a plan. A run stores this, so that it reads the same after the scenarios have changed. */
export const variantsByCase = (plan: Plan): Record<string, VariantName[]> =>
  Object.fromEntries(
    plan.cases.map((id) => [
      id,
      plan.variants.filter((variant) => findScenario(id, plan.scenarios).variants.includes(variant)),
    ]),
  );

/** In an order that the plan's seed fixes, so that no configuration always goes first. A sign-off's shifts stay in turn. */
export function attemptsOf(plan: Plan, variants: Record<string, VariantName[]>): PlannedAttempt[] {
  const order = new Random(`order:${plan.shuffleSeed}`);
  if (plan.signOff) {
    const [caseId = ''] = plan.cases;
    return drawShifts(plan.signOff, variants[caseId] ?? []).flatMap((shift) =>
      order.shuffle(plan.configurations).map(({ name }) => ({ configuration: name, caseId, ...shift, repeat: 1 })),
    );
  }
  const jobs =
    plan.jobs ??
    plan.cases.flatMap((caseId) =>
      (variants[caseId] ?? []).flatMap((variant) => plan.seeds.map((seed) => ({ caseId, variant, seed }))),
    );
  const attempts: PlannedAttempt[] = [];
  for (const { name } of plan.configurations) {
    for (const job of jobs) {
      for (let repeat = 1; repeat <= plan.repeats; repeat++) attempts.push({ configuration: name, ...job, repeat });
    }
  }
  return order.shuffle(attempts);
}
