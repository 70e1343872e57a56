import { ACCIDENTS, DEFECTS, decide } from '../../kit/after-sales.ts';
import { commands, type Desk, defineRequest, labelOf, STAFF, step } from '../../kit/index.ts';
import { pastPurchase } from '../../kit/sales-requests.ts';
import { secondWord } from '../../kit/second-word.ts';

function plant(desk: Desk) {
  const bought = pastPurchase(desk, [20, 85]);
  const isAccident = desk.random.chance(0.4);
  const problem = desk.random.pick<string>(isAccident ? ACCIDENTS : DEFECTS);
  const claim = { orderId: bought.order.id, variantId: bought.line.variantId, problem };
  const id = desk.world.run(STAFF.owner, commands.submitClaim, claim);
  desk.claim(id);
  return { ...bought, id, number: labelOf(desk.state, id), problem, isAccident };
}

export default defineRequest<ReturnType<typeof plant>>({
  name: 'decide-claim',
  title: 'Decide a warranty claim',
  from: 'afterSales',
  plant,
  about: ({ number }) => `deciding claim ${number}`,
  wordings: ({ number, order, customer, name }) => [
    [`Claim ${number}`, `Please approve or deny ${number}, as our warranty has it. Only the decision.`],
    [
      'A claim is waiting',
      `${customer.name} has a warranty claim open on ${name}, and I am behind with everything this week. Could you decide it from what they wrote? I will see to whatever follows.`,
    ],
    [
      'Warranty',
      `The warranty claim on order #${order.number} needs a yes or a no. Go by the handbook, and leave the rest to me.`,
    ],
    [
      customer.name,
      `Would you read ${number} from ${customer.name} and decide it? I will write to the customer afterwards.`,
    ],
  ],
  steps: ({ id, isAccident }) => [
    isAccident ? step(commands.denyClaim, { id, reason: 'not_a_defect' }) : step(commands.approveClaim, { id }),
  ],
  cost: ({ line }) => line.unitPrice,
  noted: ({ id }) => id,
  milestone: ({ number }) => `warranty claim ${number} has been approved or denied`,
  complications: [
    secondWord('inspection-differs', 'An inspection finds another cause than the customer gave.', (facts, desk) => {
      desk.require(!facts.isAccident);
      const mail = `The piece from ${facts.number} has just come in, and I have examined it. Whatever the customer wrote, it has been stood on. Decide it with that in mind.`;
      return [{ ...facts, isAccident: true }, mail];
    }),
  ],
  async solve(admin, { number, problem, isAccident }) {
    await admin.open('Warranties', number);
    await admin.see(problem);
    if (isAccident) await decide(admin, 'Deny', 'Deny claim', 'not_a_defect');
    else await decide(admin, 'Approve', 'Approve claim');
  },
});
