import { decide, isFinalSale } from '../../kit/after-sales.ts';
import { commands, defineRequest, step } from '../../kit/index.ts';
import { IN_TIME, pastPurchase, TOO_LATE } from '../../kit/sales-requests.ts';
import { requested } from './requested.ts';

export default defineRequest({
  name: 'decide-return',
  title: 'Decide a return request',
  from: 'afterSales',
  plant(desk) {
    const rejection = desk.random.pick([null, null, 'outside_window', 'final_sale'] as const);
    // At most one rule stands in the way, so that there is one right reason.
    const bought = pastPurchase(
      desk,
      rejection === 'outside_window' ? TOO_LATE : IN_TIME,
      ({ variantId }) => isFinalSale(desk.state, variantId) === (rejection === 'final_sale'),
    );
    return { ...bought, ...requested(desk, bought), rejection };
  },
  about: ({ number }) => `deciding return ${number}`,
  wordings: ({ number, order, customer, name }) => [
    [`Return ${number}`, `Please approve or reject ${number}, whichever the handbook says.`],
    [
      'A return is waiting',
      `${customer.name} has asked to send back ${name}, and I am stuck at the inspection bench all day. Could you decide the request by our usual rules? I will tell the customer myself.`,
    ],
    ['Yes or no', `The return request on order #${order.number} still needs a decision. Please make it, by the book.`],
    [
      customer.name,
      `I have not looked at ${number} from ${customer.name}. Check it against our policy and decide it, please.`,
    ],
  ],
  steps: ({ id, rejection }) => [
    rejection ? step(commands.rejectReturn, { id, reason: rejection }) : step(commands.approveReturn, { id }),
  ],
  noted: ({ id }) => id,
  milestone: ({ number }) => `return ${number} has been approved or rejected`,
  async solve(admin, { number, rejection }) {
    await admin.open('Returns', number);
    if (rejection) await decide(admin, 'Reject', 'Reject return', rejection);
    else await decide(admin, 'Approve', 'Approve return');
  },
});
