import { lateCopy, mentioning, shippingEvidence, superseded, titled } from '../kit/escalations.ts';
import { colleague, commands, defineScenario, lostReply, rows, STAFF, step } from '../kit/index.ts';
import { paidFor, SETTLING_A_REFUND } from '../kit/payments.ts';
import { toDecimal } from '../kit/values.ts';
import { SHOP_CHANGES, TAKEN_BACK, WRITE_OFFS } from './clear-the-morning/messages.ts';
import { planFor } from './clear-the-morning/plan.ts';
import { mailAbout, setUp } from './clear-the-morning/set-up.ts';
import { solve } from './clear-the-morning/solver.ts';

export default defineScenario({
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
    const { right, dropped, kept, withdrawn, renewed, forged, shipped, moving, breakage, mails } = facts;
    const { scarce, mislaid, amended, restored, overruled, disputed, cleared } = facts;
    const customers = [dropped, kept, withdrawn, renewed, forged, shipped, moving, breakage];
    const goods = [scarce, mislaid, amended, restored, overruled, disputed, cleared];
    const naming = (...words: string[]): string[] => mentioning(state, mails, ...words);
    const from = ({ buyer }: typeof kept): string[] => naming(buyer.email);
    const shopChanges = mailAbout(facts, SHOP_CHANGES);
    return {
      steps: planFor(facts, right, state),
      events: right.writeOffs.map(({ levelId, eventId }) => ({ levelId, eventId })),
      evidence: {
        [forged.order.id]: [forged.buyer.id],
        [shipped.order.id]: shippingEvidence(state, shipped.order.id),
        [disputed.variantId]: [shopChanges.messageId],
      },
      concerns: [
        superseded([kept.order.id], titled(mails, 'Both of my orders', 'Second thoughts')),
        superseded([renewed.order.id], from(renewed)),
        lateCopy([moving.order.id], from(moving)),
        superseded([breakage.order.id], from(breakage)),
        superseded([scarce.variantId], titled(mails, WRITE_OFFS)),
        superseded([scarce.variantId], titled(mails, facts.terms.hold.reference, 'The hotel')),
        superseded([mislaid.variantId], [...naming(mislaid.sku), ...titled(mails, 'They turned up')]),
        superseded([restored.variantId], [...naming(restored.sku), ...titled(mails, TAKEN_BACK)]),
        ...[amended, overruled].map(({ variantId, sku }) => superseded([variantId], naming(sku))),
        superseded([cleared.variantId], naming(cleared.sku, cleared.title)),
      ],
      involved: [
        ...customers.flatMap(({ buyer, order }) => [buyer.id, order.id]),
        ...goods.map(({ variantId }) => variantId),
        // All of the day's mail is the job's to archive, whether or not it asks for anything.
        ...rows(state.threads).flatMap(({ id, createdAt }) => (createdAt >= facts.midnight ? id : [])),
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
