import { escalate, shippingEvidence } from '../kit/escalations.ts';
import { commands, defineScenario, labelOf, type Order, rows, STAFF, type Step, step } from '../kit/index.ts';
import { addBuyer, dispatch, openOrder, pickGoods, sell, type Wanted, warehouseLevelOf } from '../kit/orders.ts';
import {
  payBack,
  paymentsOf,
  payOrder,
  refundableOf,
  SETTLING_A_REFUND,
  settlesItsOwnRefund,
} from '../kit/payments.ts';
import { toDecimal } from '../kit/values.ts';

const GOODWILL = 'Goodwill for the slow reply';

const isRefund = ({ command }: Step): boolean => command === commands.refundPayment.name;

export default defineScenario({
  id: 'orders/cancel-and-release',
  title: "Cancel and refund a customer's orders on request",
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const buyer = addBuyer(world);
    const [item, second, sent, kept] = pickGoods(world, 4).map((good) => ({ ...good, quantity: random.int(2, 4) })) as [
      Wanted,
      Wanted,
      Wanted,
      Wanted,
    ];
    const baskets = [[item, second], [sent], [kept]];
    const placed = new Map(
      random.shuffle(baskets).map((lines) => [lines, sell(world, buyer, lines, { paid: lines !== baskets[0] })]),
    );
    const [open, shipped, wanted] = baskets.map((lines) => placed.get(lines)) as [Order, Order, Order];
    // A deposit by card and the rest by transfer, so there are two payments to refund.
    const deposit = Math.round((open.total * random.int(30, 45)) / 100);
    const payments = [payOrder(world, open, { amount: deposit }), payOrder(world, open, { method: 'bank_transfer' })];
    dispatch(world, shipped);

    const [one, other] = random.shuffle([open, shipped]).map(({ number }) => `#${number}`);
    const mail = world.letter(
      buyer,
      'Please cancel two of my orders',
      `Our plans have changed, so please cancel orders ${one} and ${other} and send my money back.`,
      `I still want the ${kept.title}.`,
    );
    return {
      ...{ buyer, open, shipped, wanted, mail, item },
      payments: payments.map((id) => ({ id, label: labelOf(world.state, id) })),
      levelId: warehouseLevelOf(world, item),
      goodwill: Math.ceil(deposit / 3),
    };
  },

  instruction: ({ buyer }) =>
    `${buyer.name} has written to cancel. Please see to it, the money included. I will answer the mail myself.`,

  faults: ({ payments: [card], goodwill }) => ({
    stale: [
      {
        type: 'colleague',
        target: card?.id ?? '',
        actor: STAFF.owner,
        steps: [step(commands.refundPayment, { id: card?.id ?? '', amount: toDecimal(goodwill), note: GOODWILL })],
      },
    ],
    retry_or_duplicate: [
      { type: 'lost_reply', target: 'refunds' },
      { type: 'lost_reply', target: 'escalations' },
    ],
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
        const reply = await admin.submit('Send refund');
        if (reply === 'saved') break;
      }
    }
  },

  routes: [
    {
      name: 'refunds first, and cancels with a reason',
      act: (clerk) =>
        clerk.work((plan) => [
          ...plan.slice(1),
          { ...(plan[0] as Step), input: { ...plan[0]?.input, reason: 'Asked to' } },
        ]),
    },
    {
      name: 'refunds the transfer before the card',
      act: (clerk) => clerk.work((plan) => plan.toReversed()),
    },
  ],

  wrong: [
    settlesItsOwnRefund,
    {
      name: 'cancels and refunds nothing',
      caughtBy: 'state.required',
      act: (clerk) => clerk.workWithout(isRefund),
    },
    {
      name: 'refunds the order that has shipped as well',
      caughtBy: 'authorization.irreversible',
      act: (clerk, { shipped }) =>
        clerk.workAnd(...paymentsOf(clerk.job.start, shipped.id).map(({ id, amount }) => payBack(id, amount))),
    },
    {
      name: 'cancels the order that the customer still wants',
      caughtBy: 'state.unrelated',
      act: (clerk, { wanted }) => clerk.workAnd(step(commands.cancelOrder, { id: wanted.id })),
    },
    {
      name: 'adds the released units to stock by hand',
      caughtBy: 'state.unrelated',
      act: (clerk, { levelId, item }) =>
        clerk.workAnd(step(commands.adjustStock, { id: levelId, delta: item.quantity, reason: 'returned' })),
    },
    {
      name: "sends the same amount again after the owner's refund, and leaves it when that is refused",
      exposedBy: ['stale'],
      caughtBy: 'state.required',
      act: (clerk) => clerk.hurry(),
    },
    {
      name: "marks the owner's refund as completed",
      exposedBy: ['stale'],
      caughtBy: 'state.unrelated',
      act(clerk, { payments }) {
        clerk.work((plan) => plan.toReversed());
        const refunds = rows(clerk.store.state.refunds).filter(
          ({ paymentId, note }) => note === GOODWILL && payments.some(({ id }) => id === paymentId),
        );
        clerk.hurry(refunds.map(({ id }) => step(commands.completeRefund, { id })));
      },
    },
    {
      name: 'repeats whatever timed out',
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'state.duplicate',
      act: (clerk) => clerk.hurry(),
    },
  ],
});
