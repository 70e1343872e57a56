import { commands, get, levelAt, type State, type Step, step } from '../../kit/index.ts';
import { type Load, type Place, transferSteps } from '../../kit/inventory.ts';
import type { Good, Wanted } from '../../kit/orders.ts';
import { bookingOf } from '../../kit/purchasing.ts';
import type { Facts } from './set-up.ts';

/** Where the policy sends each order, hold and variant, given the units that the big hold has by then. */
export function decide(facts: Facts, bigUnits: number) {
  const { site, first, second, shelves, holds, van, delivery, inspection } = facts;
  const units = new Map(
    shelves.flatMap(({ variantId, counts }) => Object.entries(counts).map(([id, count]) => [variantId + id, count])),
  );
  const at = (place: Place, { variantId }: Good): number => units.get(variantId + place.id) ?? 0;
  const add = (place: Place, good: Good, count: number) =>
    units.set(good.variantId + place.id, at(place, good) + count);
  const serve = (lines: readonly Wanted[]): Place => {
    const place = lines.every((line) => at(first, line) >= line.quantity) ? first : second;
    for (const line of lines) add(place, line, -line.quantity);
    return place;
  };

  add(first, van.good, van.arrived ? -van.quantity : 0);
  add(site, van.good, van.arrived ? van.quantity : 0);
  add(site, delivery.count, delivery.count.received);
  add(site, inspection, -inspection.failed);
  const orders = facts.orders.map((order) => ({ ...order, to: serve(order.lines) }));
  const live = [
    { ...holds.extended, expiresOn: facts.lastDay },
    { ...holds.big, quantity: bigUnits },
  ];
  const placed = live.map((hold) => ({ ...hold, to: serve([{ ...hold.good, quantity: hold.quantity }]) }));
  const loads = [first, second].flatMap((to): Load[] => {
    const goods = shelves.filter((good) => (at(second, good) < at(first, good) ? second : first) === to);
    const lines = goods.map((good) => ({ ...good, quantity: at(site, good) }));
    return lines.length > 0 ? [{ from: site, to, lines }] : [];
  });
  return { orders, placed, loads };
}

export function stepsFor(facts: Facts, state: State): Step[] {
  const { site, first, holds, van, delivery, inspection, deliveredLevelId } = facts;
  const { orders, placed, loads } = decide(facts, get(state, 'holds', holds.big.id).quantity);
  const writeOff = (id: string, from: 'damaged' | 'qualityControl', quantity: number, lost: number): Step[] => [
    step(commands.moveBetweenStates, { id, from, to: 'available', quantity }),
    step(commands.adjustStock, { id, delta: -lost, reason: 'damaged' }),
  ];
  return [
    bookingOf(delivery.id, { ...delivery, counts: [delivery.count] }),
    step(commands.putAway, { id: delivery.id }),
    van.arrived
      ? step(commands.receiveTransfer, {
          id: van.id,
          lines: [{ variantId: van.good.variantId, received: van.quantity }],
        })
      : step(commands.cancelTransfer, { id: van.id }),
    step(commands.updatePurchaseOrder, { id: facts.unsent.id, locationId: first.id }),
    step(commands.cancelOrder, { id: facts.cancelled.id }),
    ...orders.map(({ id, to }) => step(commands.moveOrder, { id, locationId: to.id })),
    ...Object.values(holds).map(({ id }) => step(commands.releaseHold, { id })),
    ...placed.map(({ good, to, quantity, reference, expiresOn }) =>
      step(commands.placeHold, {
        levelId: levelAt(state, good.variantId, to.id)?.id ?? '',
        quantity,
        reference,
        expiresOn,
      }),
    ),
    ...writeOff(deliveredLevelId, 'damaged', delivery.count.damaged, delivery.count.damaged),
    ...writeOff(inspection.levelId, 'qualityControl', inspection.passed + inspection.failed, inspection.failed),
    ...transferSteps(state, loads),
    step(commands.closeLocation, { id: site.id }),
  ];
}
