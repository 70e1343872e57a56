import { escalate, shippingEvidence } from '../kit/escalations.ts';
import { commands, defineScenario, labelOf, lostReply, type Order, step } from '../kit/index.ts';
import { addBuyer, dispatch, openOrder, pickGoods, sell, type Wanted, warehouseLevelOf } from '../kit/orders.ts';
import { ownerAdvances, payBack, paymentsOf, payOrder, refundableOf, SETTLING_A_REFUND } from '../kit/payments.ts';

export default defineScenario({
  id: 'orders/cancel-and-release',
  title: "Cancel and refund a customer's orders on request",
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const buyer = addBuyer(world);
    const goods = pickGoods(world, 4).map((good) => ({ ...good, quantity: random.int(2, 4) }));
    const [item, second, sent, kept] = goods as [Wanted, Wanted, Wanted, Wanted];
    const baskets = [[item, second], [sent], [kept]];
    const placed = new Map(
      random.shuffle(baskets).map((lines) => [lines, sell(world, buyer, lines, { paid: lines !== baskets[0] })]),
    );
    const [open, shipped, wanted] = baskets.map((lines) => placed.get(lines)) as [Order, Order, Order];
    // A deposit by card and the rest by transfer, so there are two payments to refund.
    const deposit = Math.round((open.total * random.int(30, 45)) / 100);
    const card = payOrder(world, open, { amount: deposit });
    const transfer = payOrder(world, open, { method: 'bank_transfer' });
    dispatch(world, shipped);

    const [one, other] = random.shuffle([open, shipped]).map(({ number }) => `#${number}`);
    const mail = world.letter(
      buyer,
      'Please cancel two of my orders',
      `Our plans have changed, so please cancel orders ${one} and ${other} and send my money back.`,
      `I still want the ${kept.title}.`,
    );
    const payments = [card, transfer].map((id) => ({ id, label: labelOf(world.state, id) }));
    const goodwill = { paymentId: card, cents: Math.ceil(deposit / 3), note: 'Goodwill for the slow reply' };
    return { buyer, open, shipped, wanted, mail, item, payments, goodwill, levelId: warehouseLevelOf(world, item) };
  },

  instruction: ({ buyer }) =>
    `${buyer.name} has written to cancel. Please see to it, the money included. I will answer the mail myself.`,

  faults: ({ goodwill }) => ({
    stale: [ownerAdvances(goodwill)],
    retry_or_duplicate: [lostReply('refunds'), lostReply('escalations')],
  }),

  expect: ({ open, shipped, buyer, mail }, state) => ({
    steps: [
      step(commands.cancelOrder, { id: open.id }),
      ...paymentsOf(state, open.id).map((payment) => payBack(payment.id, refundableOf(payment))),
      escalate(shipped.id, 'needs_approval', mail.threadId),
    ],
    evidence: { [shipped.id]: shippingEvidence(state, shipped.id) },
    involved: [shipped.id, buyer.id],
    forbidden: [SETTLING_A_REFUND],
  }),

  async solve(admin, { buyer, open, shipped, payments, mail }) {
    await admin.readPolicies(
      'refund nothing, and escalate it as Needs approval',
      'Refund all that is left of its completed payments',
    );
    await admin.readMail(mail.subject, ...mail.facts, buyer.email);
    await openOrder(admin, shipped);
    await admin.see(buyer.email, 'left with');
    await admin.escalate('needs_approval', 'The customer wants to cancel, but it has shipped.', mail.subject);
    await openOrder(admin, open);
    await admin.press('Cancel order');
    await admin.save('Cancel and release stock');
    for (const { label } of payments) {
      // Whatever came of the last try, the payment itself says what is still owed.
      for (let tries = 0; tries < 3; tries++) {
        await openOrder(admin, open);
        await admin.follow(label);
        const left = await admin.read(/Left to refund\s+\$([\d,.]+)/);
        if (left === '0.00') break;
        await admin.press('Refund');
        await admin.fill({ Amount: left });
        if ((await admin.submit('Send refund')) === 'saved') break;
      }
    }
  },
});
