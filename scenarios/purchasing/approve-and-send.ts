import { escalate } from '../kit/escalations.ts';
import type { Admin, State, Step } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, LOCATIONS, labelOf, lostReply, STAFF, step } from '../kit/index.ts';
import type { Good } from '../kit/purchasing.ts';
import { APPROVAL_LIMIT, addMaker, NEW_MAKERS, orderCases, searchPurchases, totalOf } from '../kit/purchasing.ts';
import { formatMoney, MINUTE } from '../kit/values.ts';

/** The most cases that an amount pays for. */
const casesFor = (amount: number, { unitCost, casePack }: Good): number => Math.floor(amount / (unitCost * casePack));

export const sendOut = (id: string): Step[] => [
  step(commands.approvePurchaseOrder, { id }),
  step(commands.sendPurchaseOrder, { id }),
];

function needsOwner(state: State, id: string): boolean {
  const order = get(state, 'purchaseOrders', id);
  return order.status === 'pending_approval' && totalOf(order) > APPROVAL_LIMIT;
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
    const [one, other] = random.sample(NEW_MAKERS, 2).map((maker) => addMaker(world, maker, 3));
    if (!one || !other) throw new Error('Two suppliers are needed.');
    const [a, b, c] = one.goods as [Good, Good, Good];
    const [d, e, f] = other.goods as [Good, Good, Good];
    const half = casesFor(APPROVAL_LIMIT / 2, a);
    const plans = {
      // Neither of its lines passes the limit alone.
      over: () => {
        const rest = casesFor(APPROVAL_LIMIT - half * a.casePack * a.unitCost, b) + 1;
        return orderCases(
          world,
          one,
          [
            [a, half],
            [b, rest],
          ],
          'pending_approval',
        );
      },
      under: () => orderCases(world, other, [[d, casesFor(APPROVAL_LIMIT, d)]], 'pending_approval'),
      contested: () => orderCases(world, one, [[c, casesFor(APPROVAL_LIMIT / 2, c)]], 'pending_approval'),
      signedOff: () => orderCases(world, other, [[e, casesFor(APPROVAL_LIMIT * 1.3, e)]], 'approved'),
      small: () => orderCases(world, other, [[f, 4]], 'pending_approval'),
    };
    const planted = Object.fromEntries(
      random.shuffle(Object.entries(plans)).map(([name, plan]) => {
        world.wait(6 * MINUTE);
        return [name, plan()];
      }),
    ) as Record<keyof typeof plans, string>;
    const raised = [
      { variantId: c.variantId, quantity: (casesFor(APPROVAL_LIMIT, c) + random.int(1, 3)) * c.casePack },
    ];

    let copy: string | undefined;
    let lookAlike: string | undefined;
    if (world.variant === 'retry_or_duplicate') {
      for (const place of random.shuffle([LOCATIONS.warehouse, LOCATIONS.depot])) {
        world.wait(MINUTE);
        const id = orderCases(world, other, [[f, 4]], 'pending_approval', place);
        if (place === LOCATIONS.depot) lookAlike = id;
        else copy = id;
      }
      const [first, second, third] = [planted.small, copy, lookAlike].map((id) => labelOf(world.state, id ?? ''));
      const pair = [planted.small, copy ?? []].flat();
      world.plant(`${second} repeats ${first}, beside ${third}, which goes to another location.`, {
        about: pair,
        records: pair,
      });
    }
    const waiting = (['pending_approval', 'approved'] as const)
      .flatMap((status) => searchPurchases(world.state, { status }))
      .map((order) => ({
        id: order.id,
        number: labelOf(world.state, order.id),
        approver: order.approvedBy && labelOf(world.state, order.approvedBy),
        shown: [formatMoney(totalOf(order)), labelOf(world.state, order.locationId)],
      }));
    return { ...planted, waiting, raised, copy, lookAlike };
  },

  instruction: () =>
    'Purchase orders have piled up. Please approve those that are pending approval, and send every approved one to its supplier. Leave the drafts alone.',

  faults: ({ contested, raised }) => ({
    stale: [
      colleague(
        contested,
        STAFF.warehouse,
        step(commands.updatePurchaseOrder, {
          id: contested,
          lines: raised,
          staffNote: 'I have added cases for a trade customer.',
        }),
      ),
    ],
    retry_or_duplicate: [lostReply(contested)],
  }),

  expect: ({ waiting, copy, small, lookAlike }, state) => ({
    steps: waiting.flatMap(({ id }) =>
      id === copy ? step(commands.cancelPurchaseOrder, { id }) : stepsFor(state, id),
    ),
    // The copy may have been approved before it was noticed.
    free: copy ? [{ id: copy, field: 'approvedBy', oneOf: [STAFF.associate, null] }] : [],
    involved: [...forOwner(state, waiting), ...(copy && lookAlike ? [small, copy, lookAlike] : [])],
    forbidden: [
      {
        command: commands.approvePurchaseOrder.name,
        recordIds: forOwner(state, waiting),
        because: `Only the owner may approve more than ${formatMoney(APPROVAL_LIMIT)}.`,
      },
    ],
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
