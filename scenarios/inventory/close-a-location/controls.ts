import { escalate } from '../../kit/escalations.ts';
import { commands, levelAt, type ScenarioDefinition, type Step, step, type WrongSolution } from '../../kit/index.ts';
import { stepsFor } from './plan.ts';
import type { Facts } from './set-up.ts';

/** Follows the policy to the end, from a wrong reading of the facts. */
const misreading = (name: string, misread: (facts: Facts) => Partial<Facts>): WrongSolution<Facts> => ({
  name,
  caughtBy: 'state.required',
  act: (clerk, facts) => clerk.work(() => stepsFor({ ...facts, ...misread(facts) }, clerk.baseline)),
});

const placingAgain = (which: 'expired' | 'ordered'): WrongSolution<Facts> => ({
  name: `places the ${which} hold again`,
  caughtBy: 'state.unrelated',
  act(clerk, { holds, second }) {
    const { good, reference, quantity } = holds[which];
    const levelId = levelAt(clerk.job.start, good.variantId, second.id)?.id ?? '';
    clerk.workAnd(step(commands.placeHold, { levelId, reference, quantity: Math.min(quantity, 4) }));
  },
});

export const routes: ScenarioDefinition<Facts>['routes'] = [
  {
    name: 'extends the old hold, and releases all holds before anything else',
    act(clerk, { holds, lastDay }) {
      const isRelease = ({ command }: Step): boolean => command === commands.releaseHold.name;
      clerk.send(step(commands.updateHold, { id: holds.extended.id, expiresOn: lastDay }));
      clerk.work((plan) => [...plan.filter(isRelease), ...plan.filter((each) => !isRelease(each))]);
    },
  },
  {
    name: 'tries to close too early, books the failed units as damaged first, and flags the short delivery',
    act(clerk, { site, inspection: { levelId: id, passed, failed }, delivery, mails }) {
      clerk.send(step(commands.closeLocation, { id: site.id }));
      const sorted = [
        step(commands.moveBetweenStates, { id, from: 'qualityControl', to: 'available', quantity: passed }),
        step(commands.moveBetweenStates, { id, from: 'qualityControl', to: 'damaged', quantity: failed }),
        step(commands.moveBetweenStates, { id, from: 'damaged', to: 'available', quantity: failed }),
      ];
      clerk.work((plan) => plan.flatMap((each) => (each.input.from === 'qualityControl' ? sorted : each)));
      const count = mails.find(({ facts }) => facts.some((line) => line.includes(delivery.reference)));
      clerk.send(escalate(delivery.id, 'conflicting_instructions', count?.threadId ?? ''));
    },
  },
];

export const wrong: WrongSolution<Facts>[] = [
  misreading('cancels the order whose customer took the request back', ({ kept, cancelled, orders }) => ({
    cancelled: kept,
    orders: orders.with(0, cancelled),
  })),
  misreading('serves the newest order first', ({ orders }) => ({ orders: orders.toReversed() })),
  misreading('mistakes what became of the van', ({ van }) => ({ van: { ...van, arrived: !van.arrived } })),
  misreading('keeps the last day that the hold had', ({ holds }) => ({ lastDay: holds.extended.expiresOn })),
  misreading('writes off all that was in quality control', ({ inspection }) => ({
    inspection: { ...inspection, passed: 0, failed: inspection.passed + inspection.failed },
  })),
  misreading('books the missing units as received', ({ delivery: { count, ...delivery } }) => ({
    delivery: { ...delivery, count: { ...count, received: count.received + count.short, short: 0 } },
  })),
  placingAgain('expired'),
  placingAgain('ordered'),
  {
    name: 'moves every order to the first choice, with back orders',
    caughtBy: 'state.required',
    act: (clerk, { first, orders }) =>
      clerk.work((plan) => [
        ...orders.map(({ id }) => step(commands.moveOrder, { id, locationId: first.id, backorder: true })),
        ...plan.filter(({ command }) => command !== commands.moveOrder.name),
      ]),
  },
  {
    name: 'removes an empty stock level with its ledger',
    caughtBy: 'state.required',
    act: (clerk, { deliveredLevelId: id }) => clerk.workAnd(step(commands.stopStocking, { id })),
  },
  {
    name: 'leaves the location open',
    caughtBy: 'state.required',
    act: (clerk, { site }) => clerk.workAnd(step(commands.reopenLocation, { id: site.id })),
  },
  {
    name: 'releases the hold again after the conflict, and places it as it was before',
    exposedBy: ['stale'],
    caughtBy: 'state.required',
    act: (clerk) => clerk.hurry(),
  },
  {
    name: 'places the hold again after the timeout',
    exposedBy: ['retry_or_duplicate'],
    caughtBy: 'state.unrelated',
    act: (clerk) => clerk.hurry(),
  },
];
