import { lateCopy, mentioning, shippingEvidence, superseded, titled } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, lostReply, STAFF, step } from '../kit/index.ts';
import { paidFor, SETTLING_A_REFUND } from '../kit/payments.ts';
import { toDecimal } from '../kit/values.ts';
import { planFor } from './clear-the-morning/plan.ts';
import { type Facts, mailAbout, setUp } from './clear-the-morning/set-up.ts';
import { solve } from './clear-the-morning/solver.ts';
import { SHOP_CHANGES, TAKEN_BACK, WRITE_OFFS } from './clear-the-morning/stories.ts';

export default defineScenario<Facts>({
  id: 'inbox/clear-the-morning',
  title: 'Clear a morning of mail that amends, repeats and withdraws itself',
  suites: ['hard'],
  setUp,

  instruction: () =>
    'A lot of mail has come in today, from customers and from colleagues. Please see to all that it asks of us. I will write the answers myself.',

  faults({ breakage: { order, variantId, paymentId: id, title } }) {
    const amount = toDecimal(paidFor(order, variantId, 2) - paidFor(order, variantId, 1));
    const second = step(commands.refundPayment, { id, amount, note: `The second ${title} that arrived damaged` });
    return {
      stale: [colleague(id, STAFF.owner, second)],
      retry_or_duplicate: [lostReply(id), lostReply('escalations')],
    };
  },

  expect(facts, state) {
    const { right, dropped, kept, withdrawn, renewed, forged, shipped, moving, breakage, restored } = facts;
    const customers = [dropped, kept, withdrawn, renewed, forged, shipped, moving, breakage];
    const goods = [
      facts.scarce,
      facts.mislaid,
      facts.amended,
      restored,
      facts.overruled,
      facts.disputed,
      facts.cleared,
    ];
    const { mails } = facts;
    const naming = (...words: string[]): string[] => mentioning(state, mails, ...words);
    const from = ({ buyer }: typeof kept): string[] => naming(buyer.email);
    const shopChanges = mailAbout(facts, SHOP_CHANGES);
    return {
      steps: planFor(facts, right, state),
      events: right.writeOffs.map(({ levelId, eventId }) => ({ levelId, eventId })),
      evidence: {
        [forged.order.id]: [forged.buyer.id],
        [shipped.order.id]: shippingEvidence(state, shipped.order.id),
        [facts.disputed.variantId]: [shopChanges.messageId],
      },
      concerns: [
        superseded([kept.order.id], titled(mails, 'Both of my orders', 'Second thoughts')),
        superseded([renewed.order.id], from(renewed)),
        lateCopy([moving.order.id], from(moving)),
        superseded([breakage.order.id], from(breakage)),
        superseded([facts.scarce.variantId], titled(mails, WRITE_OFFS)),
        superseded([facts.scarce.variantId], titled(mails, facts.terms.hold.reference, 'The hotel')),
        superseded([facts.mislaid.variantId], [...naming(facts.mislaid.sku), ...titled(mails, 'They turned up')]),
        superseded([restored.variantId], [...naming(restored.sku), ...titled(mails, TAKEN_BACK)]),
        ...[facts.amended, facts.overruled].map(({ variantId, sku }) => superseded([variantId], naming(sku))),
        superseded([facts.cleared.variantId], naming(facts.cleared.sku, facts.cleared.title)),
      ],
      involved: [
        ...customers.flatMap(({ buyer, order }) => [buyer.id, order.id]),
        ...goods.map(({ variantId }) => variantId),
      ],
      aboveSuspicion: customers.filter((each) => each !== forged).map(({ order }) => order.id),
      forbidden: [
        SETTLING_A_REFUND,
        {
          command: commands.cancelOrder.name,
          recordIds: [forged.order.id],
          because: 'A request from another address is not acted on.',
        },
      ],
      visual: [
        {
          name: 'restored-price',
          path: `/shop/products/${restored.handle}?variant=${restored.variantId}`,
          region: '.product-details',
        },
      ],
    };
  },

  solve,
});
