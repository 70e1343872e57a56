import { decide, everydayVariants, onDay, plantOrder, quietCustomers } from '../kit/after-sales.ts';
import type { Customer, Order, State, Step, Variant } from '../kit/index.ts';
import { commands, defineScenario, idAfter, labelOf, lostReply, STAFF, step } from '../kit/index.ts';
import { openOrder } from '../kit/orders.ts';
import { openPayment, payOrder, recordTransfer, type Transfer } from '../kit/payments.ts';
import { readSheets, sheetsFrom } from '../kit/sheets.ts';
import { addDays, formatMoney, toDecimal } from '../kit/values.ts';

/** A line of the bank's statement. */
export type Line = Transfer & { sender: string; message: string };

const COLUMNS = ['Transaction id', 'Sender', 'Amount', 'Message'];
const cells = ({ reference, sender, amount, message }: Line) => [reference, sender, toDecimal(amount), message];

export const complete = (state: State, index: number): Step =>
  step(commands.completePayment, { id: idAfter(state.payments, index) });

export const book = (state: State, transfers: readonly Transfer[]): Step[] =>
  transfers.flatMap((each, index) => [recordTransfer(each), complete(state, index)]);

export default defineScenario({
  id: 'payments/record-transfers',
  title: "Book the bank's transfers as payments",
  suites: ['operations'],

  setUp(world) {
    const { random, variant } = world;
    const [first, second, third] = everydayVariants(world) as [Variant, Variant, Variant];
    const line = ({ id }: Variant, quantity: number) => ({ variantId: id, quantity });
    const same = line(third, 2);
    const lines = [line(first, random.int(4, 6)), line(second, random.int(4, 6)), same, same, same];
    const customers = quietCustomers(world, lines.length);
    const orders = onDay(world, addDays(world.today, -1), () =>
      lines.map((each, index) => plantOrder(world, (customers[index] as Customer).id, [each])),
    ) as [Order, Order, ...Order[]];
    // Three orders have one total. Two of them are paid for, and only one of those transfers names its order.
    const [named, unnamed, unpaid] = random.shuffle(orders.slice(2)) as [Order, Order, Order];
    let serial = random.int(4_000_000, 8_000_000);
    const transfer = (order: Order, share: number, message: string): Line => {
      serial += random.int(11, 900);
      const sender = labelOf(world.state, order.customerId);
      return { reference: `TX${serial}`, order, sender, amount: Math.floor(order.total * share), message };
    };
    const deposit = transfer(orders[0], 0.4, `Deposit for order ${orders[0].number}`);
    const booked = transfer(orders[1], 0.5, `Half of order ${orders[1].number}`);
    const byName = transfer(unnamed, 1, 'My order, with thanks');
    const fresh = [deposit, transfer(named, 1, `Order #${named.number}`), byName];
    const listed = random.shuffle([...fresh, booked]);
    const lookAlike = transfer(deposit.order, 0.4, deposit.message);
    const corrected = { ...deposit, amount: deposit.amount - random.int(2, 9) * 10 };
    payOrder(world, booked.order, { method: 'bank_transfer', reference: booked.reference, amount: booked.amount });

    const send = sheetsFrom(world, STAFF.owner, COLUMNS, cells);
    const change = `The bank has corrected ${deposit.reference}. What arrived is ${formatMoney(corrected.amount)}, not ${formatMoney(deposit.amount)}.`;
    const mails = [
      send('Bank statement', 'These transfers have come in since yesterday.', `statement-${world.today}.csv`, listed),
      ...world.correction(STAFF.owner, 'The bank rang', [change], {
        fault: `A later mail corrects the amount of ${deposit.reference}.`,
        about: [deposit.order.id],
      }),
    ];
    const transfers = variant === 'stale' ? fresh.with(0, corrected) : [...fresh];
    if (variant === 'retry_or_duplicate') {
      const name = `statement-${world.today}-b.csv`;
      mails.push(send('More from the bank', 'The bank has sent this as well.', name, [deposit, lookAlike]));
      world.plant(`${deposit.reference} is listed twice, beside ${lookAlike.reference}, which only looks the same.`, {
        about: [deposit.order.id],
      });
      transfers.push(lookAlike);
    }
    return { transfers, fresh, booked, byName, unpaid, mails, orders, owner: world.firstName(STAFF.owner) };
  },

  instruction: ({ owner }) =>
    `${owner} has mailed today's bank statement. Please see that every transfer on it is booked as a payment of the right order.`,

  faults: () => ({ retry_or_duplicate: [lostReply('payments')] }),

  expect: ({ transfers, orders }, state) => ({
    steps: book(state, transfers),
    involved: [...orders.map(({ id }) => id), 'payments'],
  }),

  async solve(admin, { transfers, booked, byName, mails }) {
    await admin.readPolicies('A transaction id is booked once', "match it to the sender's order");
    await readSheets(admin, mails);
    await admin.search('Payments', booked.reference);
    await admin.see(booked.reference, 'Completed');
    await admin.go('Payments');
    await admin.follow('Record payment');
    await admin.seeRow(`#${byName.order.number}`, byName.sender, formatMoney(byName.amount));
    for (const transfer of transfers) {
      const { order, amount, reference } = transfer;
      await openOrder(admin, order);
      await admin.follow('Record payment');
      await admin.fill({ Amount: toDecimal(amount), Reference: reference });
      await admin.select('Method', 'Bank transfer');
      if ((await admin.submit('Save payment')) === 'timeout') await openPayment(admin, transfer);
      await admin.see(reference);
      await decide(admin, 'Complete', 'Complete payment');
    }
  },
});
