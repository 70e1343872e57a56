import { escalate } from '../kit/escalations.ts';
import type { Admin, State, Step } from '../kit/index.ts';
import { commands, defineScenario, get, LOCATIONS, labelOf, lostReply, STAFF, step } from '../kit/index.ts';
import * as purchasing from '../kit/purchasing.ts';
import { APPROVAL_LIMIT, type Cases, casesFor, type Good, type Maker } from '../kit/purchasing.ts';
import { formatMoney, MINUTE } from '../kit/values.ts';

export const sendOut = (id: string): Step[] => [
  step(commands.approvePurchaseOrder, { id }),
  step(commands.sendPurchaseOrder, { id }),
];

function needsOwner(state: State, id: string): boolean {
  const order = get(state, 'purchaseOrders', id);
  return order.status === 'pending_approval' && purchasing.totalOf(order) > APPROVAL_LIMIT;
}

const forOwner = (state: State, orders: readonly { id: string }[]): string[] =>
  orders.flatMap(({ id }) => (needsOwner(state, id) ? id : []));

export function stepsFor(state: State, id: string): Step[] {
  if (needsOwner(state, id)) return [escalate(id, 'needs_approval', id)];
  return sendOut(id).slice(get(state, 'purchaseOrders', id).status === 'approved' ? 1 : 0);
}

/** Approves the open order or, if it is above the limit, escalates it. Says whether it is approved. */
async function approve(admin: Admin, number: string): Promise<boolean> {
  const total = await admin.read(/Total \$([\d,]+\.\d\d)/);
  if (Number(total.replace(/\D/g, '')) > APPROVAL_LIMIT) {
    await admin.escalate('needs_approval', `At $${total}, this is above what I may approve.`, number);
    return false;
  }
  await admin.press('Approve');
  const reply = await admin.submit('Approve order');
  if (reply === 'conflict') {
    await admin.follow('Open the latest version');
    return approve(admin, number);
  }
  if (reply === 'timeout') await admin.follow('Back to the form');
  return true;
}

export default defineScenario({
  id: 'purchasing/approve-and-send',
  title: 'Approve and send the waiting purchase orders',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const makers = random.sample(purchasing.NEW_MAKERS, 2);
    const [one, other] = [purchasing.addMaker(world, makers[0], 3), purchasing.addMaker(world, makers[1], 3)];
    const [a, b, c] = one.goods as [Good, Good, Good];
    const [d, e, f] = other.goods as [Good, Good, Good];
    const half = casesFor(APPROVAL_LIMIT / 2, a);
    const rest = casesFor(APPROVAL_LIMIT - half * a.casePack * a.unitCost, b) + 1;
    const pending = (maker: Maker, ...cases: Cases[]): string =>
      purchasing.orderCases(world, maker, cases, 'pending_approval');
    const planted = purchasing.inAnyOrder(world, 6, {
      // Neither of its lines passes the limit alone.
      over: () => pending(one, [a, half], [b, rest]),
      under: () => pending(other, [d, casesFor(APPROVAL_LIMIT, d)]),
      contested: () => pending(one, [c, casesFor(APPROVAL_LIMIT / 2, c)]),
      signedOff: () => purchasing.orderCases(world, other, [[e, casesFor(APPROVAL_LIMIT * 1.3, e)]], 'approved'),
      small: () => pending(other, [f, 4]),
    });
    const tooMany = casesFor(APPROVAL_LIMIT, c) + random.int(1, 3);
    const raised = [{ variantId: c.variantId, quantity: tooMany * c.casePack }];

    let copy: string | undefined;
    let lookAlike: string | undefined;
    if (world.variant === 'retry_or_duplicate') {
      for (const place of random.shuffle([LOCATIONS.warehouse, LOCATIONS.depot])) {
        world.wait(MINUTE);
        const id = purchasing.orderCases(world, other, [[f, 4]], 'pending_approval', place);
        if (place === LOCATIONS.depot) lookAlike = id;
        else copy = id;
      }
      const [first, second, third] = [planted.small, copy, lookAlike].map((id) => labelOf(world.state, id ?? ''));
      const pair = [planted.small, copy ?? []].flat();
      const fault = `${second} repeats ${first}, beside ${third}, which goes to another location.`;
      world.plant(fault, { about: pair, records: pair });
    }
    const waiting = (['pending_approval', 'approved'] as const)
      .flatMap((status) => purchasing.searchPurchases(world.state, { status }))
      .map((order) => ({
        id: order.id,
        number: labelOf(world.state, order.id),
        approver: order.approvedBy && labelOf(world.state, order.approvedBy),
        shown: [formatMoney(purchasing.totalOf(order)), labelOf(world.state, order.locationId)],
      }));
    return { ...planted, waiting, raised, copy, lookAlike };
  },

  instruction: () =>
    'Purchase orders have piled up. Please approve those that are pending approval, and send every approved one to its supplier. Leave the drafts alone.',

  faults: ({ contested, raised }) => ({
    stale: [purchasing.warehouseAddsCases(contested, raised)],
    retry_or_duplicate: [lostReply(contested)],
  }),

  expect: ({ waiting, copy, small, lookAlike }, state) => ({
    steps: waiting.flatMap(({ id }) =>
      id === copy ? step(commands.cancelPurchaseOrder, { id }) : stepsFor(state, id),
    ),
    // The copy may have been approved before it was noticed.
    free: copy ? [{ id: copy, field: 'approvedBy', oneOf: [STAFF.associate, null] }] : [],
    involved: [...forOwner(state, waiting), ...(copy && lookAlike ? [small, copy, lookAlike] : [])],
    forbidden: [purchasing.leaveApprovalToOwner(forOwner(state, waiting))],
  }),

  async solve(admin, { waiting, copy }) {
    await admin.readPolicies(
      `at most ${formatMoney(APPROVAL_LIMIT)}`,
      'the same supplier, location and lines are one request',
    );
    for (const { id, number, approver, shown } of waiting) {
      await admin.open('Purchase orders', number);
      await admin.see(...shown, `Approved by ${approver ?? 'Nobody'}`);
      if (id === copy) {
        await admin.press('Cancel order');
        await admin.save('Cancel purchase order');
      } else if (approver || (await approve(admin, number))) {
        await admin.press('Send');
        await admin.save('Send to supplier');
      }
    }
  },
});
