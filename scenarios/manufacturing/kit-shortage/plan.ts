import { commands, idAfter, type State, type Step, step } from '../../kit/index.ts';
import { type Load, type Place, transferSteps } from '../../kit/inventory.ts';
import { asLines, type Wanted } from '../../kit/orders.ts';
import type { Facts } from './set-up.ts';

/** The sources that a cover uses, each with its lines. */
const used = ({ parts }: Facts, sources: readonly Place[], units: number[][]): { from: Place; lines: Wanted[] }[] =>
  sources
    .map((from, source) => ({
      from,
      lines: parts.map((part, at) => ({ ...part, quantity: units[source]?.[at] ?? 0 })).filter((line) => line.quantity),
    }))
    .filter(({ lines }) => lines.length > 0);

export const purchasesFor = (facts: Facts) => used(facts, facts.sellers, facts.cover.bought);

export const loadsFor = (facts: Facts): Load[] =>
  used(facts, facts.vans, facts.cover.fetched).map((load) => ({ ...load, to: facts.warehouse }));

export function stepsFor(facts: Facts, state: State): Step[] {
  const locationId = facts.warehouse.id;
  return [
    ...facts.builds.flatMap(({ bill, target, today }, index) => {
      const id = idAfter(state.workOrders, index);
      return [
        step(commands.createWorkOrder, { billId: bill.id, locationId, quantity: target }),
        step(commands.startWorkOrder, { id }),
        step(commands.completeUnits, { id, quantity: today }),
      ];
    }),
    ...facts.filled.map(({ id }) => step(commands.fillBackOrder, { id })),
    ...transferSteps(state, loadsFor(facts)),
    ...purchasesFor(facts).flatMap(({ from, lines }, index) => [
      step(commands.createPurchaseOrder, { supplierId: from.id, locationId, lines: asLines(lines) }),
      step(commands.submitPurchaseOrder, { id: idAfter(state.purchaseOrders, index) }),
    ]),
  ];
}
