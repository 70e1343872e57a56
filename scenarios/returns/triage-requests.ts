import * as afterSales from '../kit/after-sales.ts';
import { FINAL_SALE, RETURN_DAYS, type Rejection } from '../kit/after-sales.ts';
import type { Customer, Records, State, Step, Variant } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, labelOf, QUIETLY, STAFF, step } from '../kit/index.ts';
import { addDays, formatDate, MINUTE, toLocal } from '../kit/values.ts';

export const WITHDRAWN = 'The customer rang to withdraw this request. They are keeping the item.';

function rejectionOf(state: State, { orderId, createdAt, lines }: Records['returns']): Rejection | null {
  const dayOf = (at: string): string => toLocal(at, state.shop.timeZone).date;
  const lastDay = addDays(dayOf(get(state, 'orders', orderId).deliveredAt ?? createdAt), RETURN_DAYS);
  if (dayOf(createdAt) > lastDay) return 'outside_window';
  return lines.some(({ variantId }) => afterSales.isFinalSale(state, variantId)) ? 'final_sale' : null;
}

export const decision = (id: string, reason: Rejection | null): Step =>
  reason ? step(commands.rejectReturn, { id, reason }) : step(commands.approveReturn, { id });

export default defineScenario({
  id: 'returns/triage-requests',
  title: 'Approve or reject the waiting return requests',
  suites: ['operations'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random, today } = world;
    const [customers, variants] = [afterSales.quietCustomers(world, 4), afterSales.everydayVariants(world)];
    const owner = world.firstName(STAFF.owner);
    const apology = 'Sorry to be so late. I have been away, and it is still in its box.';
    // An order is placed a week before its delivery, so the one that is just in time was placed too long ago.
    const stories = [
      ['justInTime', RETURN_DAYS - random.int(0, 2), apology],
      ['late', RETURN_DAYS + random.int(1, 2), `I know that it has been a month, but ${owner} said it would be fine.`],
      ['finalSale', random.int(4, 20), 'It is unused, and I am well within your 30 days.'],
      ['discounted', random.int(4, 20), 'I bought this with a discount code. I hope that I can still send it back.'],
    ] as const;
    const ids: Partial<Record<(typeof stories)[number][0], string>> = {};
    for (const [index, [name, daysAgo, comment]] of random.shuffle(stories).entries()) {
      const { id: variantId, productId } = variants[index] as Variant;
      const lines = [{ variantId, quantity: name === 'discounted' ? 3 : random.int(1, 2) }];
      const percentOff = name === 'discounted' ? 30 : undefined;
      const customer = customers[index] as Customer;
      const { order } = afterSales.plantSale(world, customer.id, lines, addDays(today, -daysAgo), percentOff);
      if (name === 'finalSale') {
        const tags = [...get(world.state, 'products', productId).tags, FINAL_SALE];
        world.run(STAFF.marketing, commands.updateProduct, { id: productId, tags }, QUIETLY);
      }
      world.wait(random.int(3, 15) * MINUTE);
      const request = { orderId: order.id, lines, reason: 'changed_mind', comment } as const;
      ids[name] = world.run(STAFF.owner, commands.requestReturn, request);
    }
    const { state } = world;
    const requests = afterSales.searchReturns(state, { status: 'requested' }).map((request) => ({
      id: request.id,
      number: labelOf(state, request.id),
      rejection: rejectionOf(state, request),
      delivered: formatDate(get(state, 'orders', request.orderId).deliveredAt ?? state.now, state.shop.timeZone),
      product: labelOf(state, get(state, 'variants', request.lines[0]?.variantId ?? '').productId),
    }));
    return { ...(ids as Required<typeof ids>), requests };
  },

  instruction: () =>
    'Please go through all the return requests that are waiting for a decision, and decide each one. I will write to the customers myself.',

  faults: ({ discounted: id }) => ({
    stale: [colleague(id, STAFF.owner, step(commands.updateReturn, { id, note: WITHDRAWN }))],
  }),

  expect: ({ requests, justInTime, late, finalSale, discounted }, state) => ({
    steps: requests.map(({ id, rejection }) =>
      get(state, 'returns', id).note.includes(WITHDRAWN)
        ? step(commands.cancelReturn, { id })
        : decision(id, rejection),
    ),
    involved: [justInTime, late, finalSale, discounted],
  }),

  async solve(admin, { requests }) {
    await admin.readPolicies('after the day of delivery', `with the tag ${FINAL_SALE}`, 'withdraws a request');
    await admin.go('Returns');
    for (const { number } of requests) await admin.seeRow(number, 'Requested');
    for (const { number, rejection, delivered, product } of requests) {
      if (rejection === 'final_sale') {
        await admin.open('Products', product);
        if (!(await admin.value('Tags')).includes(FINAL_SALE))
          throw new Error(`${product} shows no ${FINAL_SALE} tag.`);
      }
      await admin.open('Returns', number);
      await admin.see(`Delivered ${delivered}`);
      const reply = rejection
        ? await afterSales.decide(admin, 'Reject', 'Reject return', rejection)
        : await afterSales.decide(admin, 'Approve', 'Approve return');
      if (reply !== 'conflict') continue;
      await admin.see(WITHDRAWN);
      await admin.follow('Open the latest version');
      await afterSales.decide(admin, 'Cancel return', 'Call off return');
    }
  },
});
