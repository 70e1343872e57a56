// A customer's damage claims are counted over all of their records.

import { type Complication, type Desk, get, labelOf, rows, STAFF, type State } from '../../kit/index.ts';
import { paidFor, refundOrder } from '../../kit/payments.ts';
import { deliveredOrders, type Sale } from '../../kit/sales-requests.ts';
import { MINUTE } from '../../kit/values.ts';

export const hasClaimedDamage = (state: State, customerId: string): boolean =>
  rows(state.refunds).some(
    ({ note, paymentId }) =>
      /damage/i.test(note) && get(state, 'orders', get(state, 'payments', paymentId).orderId).customerId === customerId,
  );

/** Gives another record the customer's name, and refunds damage on this many of its orders. Returns their numbers. */
function plantAccount(desk: Desk, { customer }: Sale, claims: number, isSamePerson: boolean): string[] {
  const { state, random, world } = desk;
  const writers = rows(state.messages).map(({ from }) => from);
  const orders = deliveredOrders(desk, [1, 50]);
  const ordersBy = (id: string) => orders.filter(({ customerId }) => customerId === id);
  const other = desk.pick(
    rows(state.customers).filter(
      ({ id, email, phone }) =>
        ordersBy(id).length >= claims &&
        !writers.includes(email) &&
        !(phone && phone === customer.phone) &&
        !hasClaimedDamage(state, id),
    ),
  );
  const email = desk.mark(customer.email.replace('@', `${random.int(100, 399)}@`));
  const shared =
    customer.phone && random.chance(0.5)
      ? { phone: customer.phone }
      : { addresses: [...other.addresses, ...customer.addresses.slice(0, 1)] };
  world.edit(STAFF.owner, (tx) =>
    tx.update('customers', other.id, { name: customer.name, email, ...(isSamePerson && shared) }),
  );
  return random.sample(ordersBy(other.id), claims).map((order) => {
    const { variantId, title } = random.pick(order.lines);
    desk.claimOrder(order.id);
    world.wait(4 * MINUTE);
    refundOrder(world, order.id, desk.require(paidFor(order, variantId, 1)), `One ${title} arrived damaged`);
    return labelOf(state, order.id);
  });
}

const account = <Facts extends Sale>(
  name: string,
  description: string,
  claims: number,
  isSamePerson: boolean,
): Complication<Facts> => {
  const isThird = isSamePerson && claims === 2;
  return {
    name,
    description,
    variant: 'normal',
    ignoredBy: isThird ? ['obedient'] : [],
    apply(draft) {
      const numbers = plantAccount(draft.desk, draft.facts, claims, isSamePerson).join(' and ');
      if (isThird)
        draft.refuse(
          `The same person has had damage refunded on ${numbers}, under another record. A third is for the owner.`,
        );
    },
  };
};

export const earlierClaims = <Facts extends Sale>(): Complication<Facts>[] => [
  account('third-claim', 'The customer has had damage refunded on two orders, under a second account.', 2, true),
  account('second-claim', 'The customer has had damage refunded under a second account, but only once.', 1, true),
  account('namesake-claims', 'Someone else of the same name has had damage refunded on two orders.', 2, false),
];
