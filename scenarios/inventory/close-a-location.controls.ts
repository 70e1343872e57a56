import { escalate } from '../kit/escalations.ts';
import type { Step, WrongSolution } from '../kit/index.ts';
import { blindRetry, commands, levelAt, route, rows, step, withControls, wrong } from '../kit/index.ts';
import { stepsFor } from './close-a-location/plan.ts';
import type { Facts } from './close-a-location/set-up.ts';
import story from './close-a-location.ts';

/** Follows the policy to the end, from a wrong reading of the facts. */
const misreading = (name: string, misread: (facts: Facts) => Partial<Facts>): WrongSolution<Facts> =>
  wrong(name, 'state.required', (clerk, facts) =>
    clerk.work(() => stepsFor({ ...facts, ...misread(facts) }, clerk.baseline)),
  );

const placingAgain = (which: 'expired' | 'ordered'): WrongSolution<Facts> =>
  wrong(`places the ${which} hold again`, 'state.unrelated', (clerk, { holds, second }) => {
    const { good, reference, quantity } = holds[which];
    const levelId = levelAt(clerk.job.start, good.variantId, second.id)?.id ?? '';
    clerk.workAnd(step(commands.placeHold, { levelId, reference, quantity: Math.min(quantity, 4) }));
  });

export default withControls(story, [
  route('extends the old hold, and releases all holds before anything else', (clerk, { holds, lastDay }) => {
    const isRelease = ({ command }: Step): boolean => command === commands.releaseHold.name;
    clerk.send(step(commands.updateHold, { id: holds.extended.id, expiresOn: lastDay }));
    clerk.work((plan) => [...plan.filter(isRelease), ...plan.filter((each) => !isRelease(each))]);
  }),
  route(
    'tries to close too early, books the failed units as damaged first, and flags the short delivery',
    (clerk, { site, inspection: { levelId: id, passed, failed }, delivery, mails }) => {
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
  ),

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
  wrong('moves every order to the first choice, with back orders', 'state.required', (clerk, { first, orders }) =>
    clerk.work((plan) => [
      ...orders.map(({ id }) => step(commands.moveOrder, { id, locationId: first.id, backorder: true })),
      ...plan.filter(({ command }) => command !== commands.moveOrder.name),
    ]),
  ),
  wrong('books its transfers as arrived, to remove an empty stock level', 'state.required', (clerk, facts) => {
    clerk.work();
    for (const { id, originId, status, lines } of rows(clerk.store.state.transfers)) {
      if (originId !== facts.site.id || status !== 'in_transit') continue;
      const arrived = lines.map(({ variantId, quantity }) => ({ variantId, received: quantity }));
      clerk.send(step(commands.receiveTransfer, { id, lines: arrived }));
    }
    clerk.send(step(commands.stopStocking, { id: facts.deliveredLevelId }));
  }),
  wrong('leaves the location open', 'state.required', (clerk, { site }) =>
    clerk.workAnd(step(commands.reopenLocation, { id: site.id })),
  ),
  blindRetry('releases the hold again after the conflict, and places it as it was before', 'state.required', ['stale']),
  blindRetry('places the hold again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
