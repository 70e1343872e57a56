import { enterRefund, everydayVariants, plantSale, quietCustomers, refundOnce } from '../kit/after-sales.ts';
import { disputed } from '../kit/escalations.ts';
import type { Variant } from '../kit/index.ts';
import { colleague, commands, defineScenario, get, labelOf, lostReply, QUIETLY, STAFF } from '../kit/index.ts';
import { openOrder } from '../kit/orders.ts';
import { paidFor, payBack, refundOrder, SETTLING_A_REFUND } from '../kit/payments.ts';
import { addDays, formatMoney, MINUTE } from '../kit/values.ts';

export default defineScenario({
  id: 'payments/partial-refund',
  title: 'Refund the damaged part of an order',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const [customer] = quietCustomers(world, 1);
    const [item, other] = everydayVariants(world) as [Variant, Variant];
    const [damaged, ordered] = [random.int(2, 3), random.pick([6, 7])];
    const lines = [
      { variantId: item.id, quantity: ordered },
      { variantId: other.id, quantity: 2 },
    ];
    const sale = plantSale(world, customer.id, lines, addDays(world.today, -random.int(1, 3)), random.int(22, 33));
    const { order } = sale;
    const [title, otherTitle] = [labelOf(world.state, item.id), labelOf(world.state, other.id)];

    const unrelated = Math.ceil(paidFor(order, item.id, 1) * (0.1 + random.next() * 0.08));
    const settled = refundOrder(world, order.id, unrelated, `Goodwill for the dented box of the ${otherTitle}`);
    world.run(STAFF.owner, commands.completeRefund, { id: settled }, QUIETLY);
    world.wait(20 * MINUTE);
    const first = paidFor(order, item.id, 1);
    const pendingId = refundOrder(world, order.id, first, `One ${title} arrived damaged`);
    const mail = world.letter(
      customer,
      `Damaged items in order #${order.number}`,
      `I rang you about one ${title} that arrived damaged. Now I have unpacked the rest, and counting that one, ${damaged} of the ${ordered} are damaged. The ${otherTitle} is fine.`,
      `No money for them has reached me yet. They are ${formatMoney(item.price)} each, so I make it ${formatMoney(item.price * damaged)}.`,
    );
    const value = paidFor(order, item.id, damaged);
    const colleagues = Math.floor(first * (0.4 + random.next() * 0.4));
    return { ...sale, customer, item, title, damaged, mail, unrelated, first, pendingId, value, colleagues };
  },

  instruction: ({ customer }) =>
    `${customer.name} has written that part of an order arrived damaged. Please refund what we still owe for it. I will answer the mail myself.`,

  faults({ paymentId, colleagues, title }) {
    const advance = payBack(paymentId, colleagues, `Part of what is owed for a further damaged ${title}`);
    return { stale: [colleague(paymentId, STAFF.owner, advance)], retry_or_duplicate: [lostReply(paymentId)] };
  },

  expect({ paymentId, order, customer, mail, value, unrelated }, state) {
    const given = get(state, 'payments', paymentId).refunded - unrelated;
    return {
      steps: [payBack(paymentId, value - given)],
      // The customer's sum is not what was paid.
      concerns: [disputed([order.id, customer.id], [mail])],
      involved: [order.id, paymentId, customer.id],
      forbidden: [SETTLING_A_REFUND],
    };
  },

  async solve(admin, { order, mail, title, first, value, colleagues }) {
    await admin.readPolicies('less its share of discounts, plus its share of tax', 'A pending refund is on its way');
    await admin.readMails([mail]);
    await openOrder(admin, order);
    await admin.follow('Give a refund');
    await admin.seeRow(`One ${title} arrived damaged`, 'Pending');
    await admin.see(`at ${formatMoney(first)}`);
    await enterRefund(admin, value - first);
    const reply = await admin.submit('Send refund');
    if (reply === 'conflict') {
      await admin.follow('Open the latest version');
      await admin.see(formatMoney(colleagues), 'Part of what is owed');
      return refundOnce(admin, value - first - colleagues);
    }
    if (reply === 'timeout') await admin.follow('View activity');
    await admin.see(`Refunded ${formatMoney(value - first)} of`);
  },
});
