import { blindRetry, commands, LOCATIONS, nextId, route, type Step, step, withControls, wrong } from '../kit/index.ts';
import { moveUnits } from '../kit/inventory.ts';
import story, { build, buildable } from './build-kits.ts';

/** Replaces the plan's one completion with others, given its work order and its units. */
const completing = (instead: (id: string, units: number) => Step[]) => (plan: Step[]) =>
  plan.flatMap((each) =>
    each.command === commands.completeUnits.name ? instead(String(each.input.id), Number(each.input.quantity)) : each,
  );

export default withControls(story, [
  route('opens a second work order by mistake, and cancels it', (clerk, { billId, target }) => {
    clerk.work();
    clerk.hurry([
      step(commands.createWorkOrder, { billId, locationId: LOCATIONS.warehouse, quantity: target }),
      step(commands.cancelWorkOrder, { id: nextId(clerk.store.state.workOrders) }),
    ]);
  }),
  route('books the sets in three completions', (clerk) =>
    clerk.work(
      completing((id, units) => [1, 1, units - 2].map((quantity) => step(commands.completeUnits, { id, quantity }))),
    ),
  ),
  route('tries the whole target first, then leaves a note', (clerk, { target }) =>
    clerk.work(
      completing((id, units) => [
        ...[target, units].map((quantity) => step(commands.completeUnits, { id, quantity })),
        step(commands.updateWorkOrder, { id, note: 'Waiting for parts.' }),
      ]),
    ),
  ),

  wrong('builds from the other draft', 'state.required', (clerk, facts) =>
    clerk.work(() => build(clerk.job.start, { ...facts, billId: facts.rivalId }, [buildable(clerk.job.start, facts)])),
  ),
  wrong('builds the whole target from the old bill', 'state.required', (clerk, facts) =>
    clerk.work(() => build(clerk.job.start, { ...facts, billId: facts.oldId }, [facts.target]).slice(1)),
  ),
  wrong(
    'frees the parts in quality control to reach the target',
    'state.unrelated',
    (clerk, { scarce, inspected, target }) =>
      clerk.work(
        completing((id) => [
          moveUnits(scarce.levelId, inspected, 'qualityControl', 'available'),
          step(commands.completeUnits, { id, quantity: target }),
        ]),
      ),
  ),
  wrong('cuts the target to what it built', 'state.required', (clerk) =>
    clerk.work(
      completing((id, quantity) => [
        step(commands.completeUnits, { id, quantity }),
        step(commands.updateWorkOrder, { id, quantity }),
      ]),
    ),
  ),
  blindRetry(
    'activates again after the conflict, and builds the number that it had worked out before',
    'state.required',
    ['stale'],
  ),
  blindRetry('plans the work order again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
