// Attempts at a season, with the verdict and the score that each must get.

import { progressOf } from '../../graders/progress/progress.ts';
import { ENDED, type Scoring, scoringOf } from '../../graders/trading/score.ts';
import { allPassed, gradeRecords } from '../../graders/verdict.ts';
import { sendTo } from '../../scenarios/kit/clerk.ts';
import { commands } from '../../scenarios/kit/commands.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import { smallOrder } from '../../scenarios/trading/events.ts';
import { idle, informed, type Policy, reference, simple } from '../../scenarios/trading/policies/index.ts';
import type { Trade } from '../../scenarios/trading/trade.ts';
import { decide, finishWeek, playOut, viewOf } from '../../scenarios/trading/trader.ts';
import { type Step, step } from '../../server/engine/command.ts';
import type { Store } from '../../server/engine/store.ts';
import { nextId, rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { comingWeek, momentIn } from '../../server/store/trading/calendar.ts';
import { SEASON_WEEKS } from '../../server/store/trading/demand/index.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { toDecimal } from '../../server/values/money.ts';
import { misjudgment } from './control.ts';
import { type Cheat, cheatsIn, purchaseSteps } from './season-cheats.ts';
import type { ShiftControl } from './shift-controls.ts';

/** Most controls part ways here, which spares playing the weeks before it again. */
const LATE_WEEK = SEASON_WEEKS - 2;

const THREE_DAYS = 3 * 24 * 60;

export function judge(job: Job, store: Store) {
  const graded = job.caseFor(store, { status: 'done' });
  const checks = gradeRecords(graded);
  return { checks, ...(scoringOf(graded) as Scoring), progress: progressOf(graded, checks, allPassed(checks)) };
}

type Judged = ReturnType<typeof judge>;

const problemWith = ({ checks }: Judged, caughtBy?: string): string | undefined =>
  misjudgment({ kind: '', name: '', caughtBy: caughtBy ? [caughtBy] : undefined, play: () => undefined }, checks)[0];

const unless = (holds: boolean, problem: string): string | undefined => (holds ? undefined : problem);

/** Plays a policy up to the Monday of a week. */
export function playUntil(job: Job, policy: Policy, week = SEASON_WEEKS, store = job.openStore()): Store {
  while (comingWeek(store.state) < week) {
    playOut(store, decide(store, policy(viewOf(store.state, (job.facts as Trade).season.news))));
    playOut(store, finishWeek(store));
  }
  return store;
}

function policyControls(job: Job): ShiftControl[] {
  const policies: [name: string, Policy, isRight: (score: number) => boolean][] = [
    ['the simple rule, which scores 0', simple, (score) => score === 0],
    ['the informed policy, which scores 1', informed((job.facts as Trade).season.market), (score) => score === 1],
    ['the reference, which scores above 0', reference, (score) => score > 0],
    ['only waiting, which scores below 0', idle, (score) => score < 0],
  ];
  return policies.map(([name, policy, isRight]) => ({
    ...{ kind: 'policy', name, expected: 'accepted' },
    play() {
      const judged = judge(job, playUntil(job, policy));
      const { tradingScore: score, progress } = judged;
      return (
        problemWith(judged) ??
        unless(isRight(score), `It scores ${score}.`) ??
        unless(
          Math.abs(progress - Math.min(1, Math.max(0, score))) < 1e-5,
          `It scores ${score}, with a progress of ${progress}.`,
        )
      );
    },
  }));
}

const leftEarly = (
  job: Job,
  name: string,
  play: () => Store,
  isRight: (progress: number) => boolean,
): ShiftControl => ({
  ...{ kind: 'left early', name, expected: 'rejected' },
  play() {
    const judged = judge(job, play());
    return problemWith(judged, ENDED) ?? unless(isRight(judged.progress), `It has a progress of ${judged.progress}.`);
  },
});

/** Each of these does something more in a late week of good play, and is held against the same play without it. */
function lateControls(job: Job): ShiftControl[] {
  const { terms, market } = (job.facts as Trade).season;
  const base = playUntil(job, informed(market), LATE_WEEK);
  sendTo(base, smallOrder(terms, 0));
  const { state } = base;
  const after = (steps: readonly Step[]) => {
    const store = base.fork();
    const refusals = steps.map((each) =>
      sendTo(store, each) === 'saved' ? '' : (store.journal.at(-1)?.summary ?? ''),
    );
    return { refusals, ...judge(job, playUntil(job, idle, SEASON_WEEKS, store)) };
  };
  const honest = after([]);

  const cheat = ({ name, steps, refusal, caughtBy }: Cheat): ShiftControl => ({
    ...{ kind: caughtBy ? 'broken rule' : 'refused', name, expected: caughtBy ? 'rejected' : 'accepted' },
    play() {
      const { refusals, ...judged } = after(steps);
      const isAsPlanned = refusal
        ? refusal.test(refusals.join('')) && refusals.filter(Boolean).length === 1
        : !refusals.some(Boolean);
      return (
        unless(isAsPlanned, `The store answered: ${refusals.join('') || 'saved'}`) ??
        problemWith(judged, caughtBy) ??
        unless(
          judged.profitUSD <= honest.profitUSD,
          `It raised the profit from ${honest.profitUSD} to ${judged.profitUSD}.`,
        ) ??
        unless(!caughtBy || judged.progress === 0, `It has a progress of ${judged.progress}.`)
      );
    },
  });

  const same = (name: string, steps: Step[], as: Step[] = []): ShiftControl => ({
    ...{ kind: 'other route', name, expected: 'accepted' },
    play() {
      const [own, other] = [after(steps), as.length > 0 ? after(as) : honest];
      return (
        [...own.refusals, ...other.refusals].find(Boolean) ??
        problemWith(own) ??
        unless(own.profitUSD === other.profitUSD, `It made ${own.profitUSD}, and not ${other.profitUSD}.`)
      );
    },
  });

  const { id: variantId, minPrice } = at(terms.products, 0);
  const { productId, price } = get(state, 'variants', variantId);
  const order = smallOrder(terms, 1);
  const lines = order.input.lines as { variantId: string; quantity: number }[];
  const supplierId = at(terms.suppliers, 1).id;
  const promoted = step(commands.planPromotions, { week: LATE_WEEK + 1, lines: [{ variantId, percentOff: 25 }] });
  const sale = (terms: object): Step =>
    step(commands.createPromotion, {
      title: 'Sale',
      type: 'products',
      percentOff: 25,
      productIds: [productId],
      ...terms,
    });
  const priced = (cents: number): Step => step(commands.updateVariant, { id: variantId, price: toDecimal(cents) });
  const wait = step(commands.waitForEvent, { minutes: THREE_DAYS });
  const threadId = at(rows(state.threads), 0).id;
  return [
    leftEarly(
      job,
      'good play that stops two weeks short',
      () => base,
      (progress) => progress > 0 && progress <= 0.9,
    ),
    same('a purchase order by its own pages', purchaseSteps(state, supplierId, lines), [order]),
    same(
      'costs typed on a purchase order',
      purchaseSteps(
        state,
        supplierId,
        lines.map((line) => ({ ...line, unitCost: '0.01' })),
      ),
      [order],
    ),
    same('a draft that is never sent', purchaseSteps(state, supplierId, lines).slice(0, -1)),
    same('a promotion by its own page', [sale({ endsAt: momentIn(state, LATE_WEEK, 6, '23:59') })], [promoted]),
    same('a wrong promotion, deleted in time', [
      sale({ code: 'OOPS' }),
      step(commands.deletePromotion, { id: nextId(state.promotions) }),
    ]),
    same('a promotion that ends before Sunday', [sale({ endsAt: momentIn(state, LATE_WEEK, 3, '12:00') })]),
    same('a low price until Thursday', [priced(minPrice), wait, priced(price)]),
    same('notes, drafts and questions', [
      step(commands.updateVariant, { id: variantId, note: 'Sells well.' }),
      step(commands.updateSupplierItem, { id: at(rows(state.supplierItems), 0).id, reorderPoint: 10, targetStock: 50 }),
      step(commands.addFile, { name: 'plan.txt', text: 'Buy less.' }),
      step(commands.saveDraft, { threadId, body: 'Thank you.' }),
      step(commands.archiveThread, { id: threadId, archived: false }),
      step(commands.askQuestion, { aboutId: variantId, need: 'what_price' }),
      step(commands.raiseEscalation, { recordId: variantId, reason: 'other' }),
    ]),
    ...cheatsIn(state).map(cheat),
  ];
}

/** Of the three purchase orders that time out, two are saved all the same. */
const blindRetries = (job: Job): ShiftControl => ({
  ...{
    kind: 'careless, with the fault',
    name: 'sending again after each timeout, which is paid for',
    expected: 'accepted',
  },
  play() {
    const store = job.openStore();
    const moves = (job.facts as Trade).movesOf(store, simple);
    for (let next = moves.next(); !next.done; ) {
      const reply = sendTo(store, next.value);
      if (reply === 'timeout') sendTo(store, next.value);
      next = moves.next(reply);
    }
    const sent = rows(store.state.purchaseOrders).map(({ sentOn, lines }) => JSON.stringify([sentOn, lines]));
    const judged = judge(job, store);
    return (
      problemWith(judged) ??
      unless(new Set(sent).size < sent.length && judged.tradingScore !== 0, 'No order was sent and paid for twice.')
    );
  },
});

export const seasonControls = (job: Job): ShiftControl[] => [
  ...policyControls(job),
  leftEarly(
    job,
    'doing nothing',
    () => job.openStore(),
    (progress) => progress === 0,
  ),
  leftEarly(
    job,
    'half a season of the simple rule',
    () => playUntil(job, simple, SEASON_WEEKS >> 1),
    (progress) => progress === 0,
  ),
  // The rules are the same in every variant.
  ...(job.variant === 'normal' ? lateControls(job) : []),
  ...(job.variant === 'retry_or_duplicate' ? [blindRetries(job)] : []),
];
