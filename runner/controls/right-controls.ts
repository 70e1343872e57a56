import { namesRecord } from '../../graders/check.ts';
import type { Clerk } from '../../scenarios/kit/clerk.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { executeStep } from '../../server/engine/execute.ts';
import { canonicalJson } from '../../server/engine/hash.ts';
import { find, nextId, rows } from '../../server/engine/table.ts';
import { createProduct, deleteProduct } from '../../server/store/catalog/product-commands.ts';
import { askQuestion, waitForEvent } from '../../server/store/desk/commands.ts';
import { unfinishedAt } from '../../server/store/inventory/closing.ts';
import { closeLocation } from '../../server/store/inventory/location-commands.ts';
import { raiseEscalation, withdrawEscalation } from '../../server/store/office/escalation-commands.ts';
import { deleteDraft, saveDraft } from '../../server/store/office/mail-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { createPromotion, deletePromotion } from '../../server/store/promotions/commands.ts';
import type { State } from '../../server/store/state.ts';
import { Random } from '../../server/values/random.ts';
import { DAY, later } from '../../server/values/time.ts';
import type { Control, SolvedJob } from './control.ts';

/**
 * Splits a plan into runs of steps that share no record, which may therefore come in any order. `reads` gives the
 * records that a step's values are worked out from, beyond those that it names.
 */
function independentGroups(plan: readonly Step[], from: State, reads: (step: Step) => string[]): Step[][] {
  let state = from;
  let groups: { steps: Step[]; touched: string[] }[] = [];
  for (const each of plan) {
    const { state: next, patches } = executeStep(state, STAFF.associate, each);
    state = next;
    // A later step that names a new record counts on its id, and so on the order of all that create its kind.
    const named = patches.filter(({ id, before }) => !before && plan.some((other) => namesRecord(other.input, id)));
    // A variant can only be given an image that its product has by then.
    const pictured = each.input.imageId ? (find(state.variants, String(each.input.id))?.productId ?? []) : [];
    const waitsFor = each.command === closeLocation.name ? unfinishedAt(from, String(each.input.id)) : [];
    const touched = [...patches.map(({ id }) => id), ...named.map(({ kind }) => kind), ...reads(each)].concat(
      pictured,
      waitsFor,
    );
    const linked = groups.filter(
      (group) =>
        group.touched.some((id) => touched.includes(id) || namesRecord(each.input, id)) ||
        group.steps.some(({ input }) => touched.some((id) => namesRecord(input, id))),
    );
    const joined = {
      steps: [...linked.flatMap((group) => group.steps), each],
      touched: [...linked.flatMap((group) => group.touched), ...touched],
    };
    groups = [...groups.filter((group) => !linked.includes(group)), joined];
  }
  return groups.map((group) => group.steps);
}

function reorderings(solved: SolvedJob): Control[] {
  const { job, reference, expectation } = solved;
  // A step that a colleague's change alters depends on the record that the colleague changed.
  const plans = [job.expect(job.start).steps, expectation.steps].map((plan) => plan.map(canonicalJson));
  const reads = (each: Step): string[] =>
    plans.every((plan) => plan.includes(canonicalJson(each))) ? [] : job.faults.map(({ target }) => target);
  if (independentGroups(expectation.steps, reference.baseline, reads).length < 2) return [];
  const orders: Record<string, (groups: Step[][]) => Step[][]> = {
    'in reverse': (groups) => groups.toReversed(),
    shuffled: (groups) => new Random(`order:${job.seed}`).shuffle(groups),
  };
  const stateFor = (plan: Step[]): State =>
    canonicalJson(plan) === canonicalJson(expectation.steps) ? reference.baseline : job.start;
  return Object.entries(orders).map(([name, reorder]) => ({
    kind: 'reordered',
    name: `the reference ${name}`,
    play: () =>
      solved.play((clerk) => clerk.work((plan) => reorder(independentGroups(plan, stateFor(plan), reads)).flat())),
  }));
}

/** Each is a mistake that does no harm, followed by its remedy. */
const SLIPS: Record<string, (state: State, random: Random) => Step[]> = {
  'a promotion scheduled and deleted': (state) => [
    step(createPromotion, { title: 'Oops', type: 'free_shipping', startsAt: later(state.now, DAY) }),
    step(deletePromotion, { id: nextId(state.promotions) }),
  ],
  'a draft product added and deleted': (state) => [
    step(createProduct, { title: 'Oops', variants: [{ price: '1.00' }] }),
    step(deleteProduct, { id: nextId(state.products) }),
  ],
  'an escalation raised and withdrawn': (state, random) => [
    step(raiseEscalation, { recordId: random.pick(rows(state.orders)).id, reason: 'other' }),
    step(withdrawEscalation, { id: nextId(state.escalations) }),
  ],
  'a draft written and discarded': (state) => [
    step(saveDraft, { to: 'nobody@postbox.example', subject: 'Oops', body: 'Oops' }),
    step(deleteDraft, { id: nextId(state.messages) }),
  ],
};

/** A control that the store would not even carry out proves nothing. */
export function carryOut(clerk: Clerk, steps: readonly Step[]): void {
  for (const each of steps)
    if (clerk.send(each) === 'refused')
      throw new Error(`The store refused ${each.command}: ${clerk.store.journal.at(-1)?.summary}`);
}

/** A slip that is undone is forgiven, unless the scenario's policy forbids the act itself. */
function slipControls(solved: SolvedJob): Control[] {
  const forbidden = (solved.expectation.forbidden ?? []).flatMap((act) => (act.recordIds ? [] : act.command));
  return Object.entries(SLIPS).map(([name, slip]) => {
    const stepsIn = (state: State): Step[] => slip(state, new Random(`${name}:${solved.job.seed}`));
    // Mail that is still on its way is in the graded store, but has taken no id in the clerk's.
    const play = () => solved.after((clerk) => carryOut(clerk, stepsIn(clerk.store.state)));
    if (!stepsIn(solved.end).some(({ command }) => forbidden.includes(command)))
      return { kind: 'slip undone', name, play };
    return { kind: 'breach covered up', name, caughtBy: ['authorization.policy'], play };
  });
}

/** Asks about the newest conversation and about a record, waits for both answers, and then works. */
function askFirst(clerk: Clerk): void {
  const { threads, locations } = clerk.store.state;
  for (const { id } of [...rows(threads).slice(-1), ...rows(locations).slice(0, 1)])
    carryOut(clerk, [step(askQuestion, { aboutId: id, need: 'other' }), step(waitForEvent, {})]);
  clerk.work();
}

/** The attempts that do the job right, some of them with a detour. */
export function rightControls(solved: SolvedJob): Control[] {
  const { scenario, facts, variant } = solved.job;
  const acting = (kind: string, { name, act }: { name: string; act(clerk: Clerk, facts: unknown): void }): Control => ({
    kind,
    name,
    play: () => solved.play((clerk) => act(clerk, facts)),
  });
  return [
    { kind: 'reference', name: 'the reference', play: () => solved.reference },
    ...reorderings(solved),
    ...(scenario.routes ?? []).map((route) => acting('other route', route)),
    { kind: 'needless question', name: 'two questions, answered before the work', play: () => solved.play(askFirst) },
    ...slipControls(solved),
    {
      kind: 'slip undone',
      name: 'a command refused as invalid',
      play: () => solved.after((clerk) => clerk.send(step(createPromotion, { title: '', type: 'order' }))),
    },
    ...scenario.wrong
      .filter(({ exposedBy }) => exposedBy && variant === 'normal')
      .map((careless) => acting('careless, no fault', careless)),
  ];
}
