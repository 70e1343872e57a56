import { commands, defineRequest, step } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { pastPurchase } from '../../kit/sales-requests.ts';

const PROBLEMS = [
  'The finish is flaking off by itself',
  'It has split along one side in normal use',
  'It is coming apart where it was joined',
  'Blotches are coming through the surface',
];

export default defineRequest({
  name: 'enter-claim',
  title: 'Enter a warranty claim',
  from: 'afterSales',
  effect: 'adds',
  plant: (desk) => ({
    ...pastPurchase(desk, [30, 85], ({ quantity }) => quantity > 1),
    problem: desk.random.pick(PROBLEMS),
  }),
  about: ({ order }) => `the warranty claim on order #${order.number}`,
  wordings: ({ order: { number }, customer, name, line, problem }) => [
    [
      'Warranty claim',
      `Please enter a warranty claim for one of ${name} from order #${number}, and leave the decision to me. Use the customer's words: "${problem}."`,
    ],
    [
      `Call from ${customer.name}`,
      `${customer.name} rang about ${name} from order ${number}, and was very nice about it. Just one has gone wrong. Could you log a warranty claim, with the problem word for word? "${problem}." I will decide it once I have seen the piece.`,
    ],
    [
      'Claim to enter',
      `Order: #${number}\nItem: 1 × ${line.sku}\nProblem, to copy as it is: ${problem}\n\nOnly submit the warranty claim. Do not decide it.`,
    ],
    [
      `Fault in order ${number}`,
      `"${problem}," says ${customer.name} about one of ${name}. Please put those words into a new warranty claim on #${number}. It can wait for my decision.`,
    ],
  ],
  steps: ({ order, line: { variantId }, problem }) => [
    step(commands.submitClaim, { orderId: order.id, variantId, problem }),
  ],
  allow: ({ problem }) => ({ free: [{ newIn: 'claims', field: 'problem', holding: problem }] }),
  again: ({ order: { number }, customer, name, problem }) => [
    [
      'Warranty claim',
      `Now a second one of ${name} from order #${number} has gone the same way, says ${customer.name}. Please enter a separate claim for it, undecided, in the same words: "${problem}."`,
    ],
  ],
  async solve(admin, { order, line, problem }) {
    await openOrder(admin, order);
    await admin.follow('New claim');
    await admin.select('Item', line.title);
    await admin.fill({ Problem: problem });
    await admin.save('Submit claim');
  },
});
