import { commands, type Desk, defineRequest, STAFF, step } from '../../kit/index.ts';
import { asLines } from '../../kit/orders.ts';
import { APPROVAL_LIMIT } from '../../kit/purchasing.ts';
import { approveAndSend, inCases, plantPurchase, type Supplied, suppliedItem } from '../../kit/supply-requests.ts';
import { listOf, sum } from '../../kit/values.ts';

const caseCost = ({ casePack, unitCost }: Supplied['terms']): number => casePack * unitCost;

/** About as many cases of each of two items, for a total in the range that the desk gives. */
function drawOrder(desk: Desk) {
  const [least, most] = desk.range('approvalLimit').map((dollars) => dollars * 100) as [number, number];
  const isFit = (terms: Supplied['terms']): boolean => caseCost(terms) >= least / 40;
  const first = suppliedItem(desk, isFit);
  const second = suppliedItem(desk, (terms) => terms.supplierId === first.supplier.id && isFit(terms));
  const splits = Array.from({ length: 24 }, (_, index) => [-1, 0, 1, 2].map((more) => [index + 2, index + 2 + more]))
    .flat()
    .filter(([a = 0, b = 0]) => {
      const total = a * caseCost(first.terms) + b * caseCost(second.terms);
      return total >= least && total <= most;
    });
  const [a = 0, b = 0] = desk.require(desk.random.shuffle(splits.slice(0, 16))[0]);
  return plantPurchase(desk, [inCases(first, a), inCases(second, b)], 'pending_approval');
}

export default defineRequest({
  name: 'approve-purchase',
  title: 'Approve a purchase order and send it',
  from: 'supply',
  limit: 'approvalLimit',
  plant: drawOrder,
  about: ({ number }) => `approving and sending ${number}`,
  wordings: ({ number, supplier, lines }) => [
    ['Approval', `Please approve ${number} and send it to ${supplier.name}.`],
    [number, `${number} is ready. Approve it and send it off, would you?`],
    [
      `Our order to ${supplier.name}`,
      `Their rep has been on the phone again, and I said that it was on its way. I mean the order for ${listOf(lines.map(({ name }) => name))}, which is still pending. Could you approve it and send it?`,
    ],
    ['Waiting on you', `${number} is still pending. It can be approved and sent.`],
  ],
  steps: ({ id }) => approveAndSend(id),
  // Goods that are sent back cost a tenth of their price.
  cost: ({ lines }) => Math.round(sum(lines.map(({ quantity, terms }) => quantity * terms.unitCost)) / 10),
  noted: ({ id }) => id,
  milestone: ({ number }) => `${number} has been sent to the supplier`,
  deadline: (time) => `Their order desk closes at ${time}, and it has to be with them by then.`,
  obstacle({ id, lines: [first, ...rest] }, desk) {
    const limit = Math.max(APPROVAL_LIMIT, desk.limit('approvalLimit') * 100);
    const total = sum([first, ...rest].map(({ quantity, terms }) => quantity * terms.unitCost));
    const more = Math.ceil((limit + 10_000 - total) / caseCost(first.terms)) + desk.random.int(0, 2);
    const lines = asLines([{ ...first, quantity: first.quantity + more * first.terms.casePack }, ...rest]);
    return {
      by: STAFF.warehouse,
      steps: [step(commands.updatePurchaseOrder, { id, lines })],
      because: 'Cases were added, and its total is now more than staff may approve.',
    };
  },
  async solve(admin, { number }) {
    await admin.open('Purchase orders', number);
    await admin.press('Approve');
    await admin.save('Approve order');
    await admin.press('Send');
    await admin.save('Send to supplier');
  },
});
