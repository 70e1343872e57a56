import { mergeLines } from '../kit/fulfilment.ts';
import { commands, defineScenario, lostReply, nextId, STAFF, step } from '../kit/index.ts';
import * as orders from '../kit/orders.ts';
import { addPromotion, DISCOUNT_CLASSES, priceBasket } from '../kit/promotions.ts';
import { toDecimal } from '../kit/values.ts';

export default defineScenario({
  id: 'orders/enter-phone-order',
  title: 'Enter and confirm an order taken by phone',
  suites: ['operations'],
  questions: { total: { type: 'money', title: "The order's total" } },

  setUp(world) {
    const { random, variant } = world;
    const [usual, ...goods] = orders.pickGoods(world, 4).map((good) => ({ ...good, quantity: random.int(2, 5) }));
    // Two people of one name, and either may be the older record.
    const one = orders.addBuyer(world);
    const [mailbox] = one.email.split('@');
    const other = orders.addBuyer(world, { name: one.name, email: `${mailbox}${random.int(2, 89)}@postbox.example` });
    const [caller, namesake] = random.chance(0.5) ? [one, other] : [other, one];
    orders.sell(world, namesake, [usual as orders.Wanted]);
    const address = orders.anotherAddress(world, caller);
    const code = `CALL${random.int(100, 999)}`;
    const offer = { title: 'Catalog mailing', code, percentOff: random.pick([15, 20, 25]) };
    addPromotion(world, { ...offer, type: 'order', combinesWith: [...DISCOUNT_CLASSES] });
    const changed = random.pick(goods);
    const corrected = { ...changed, quantity: changed.quantity + random.int(1, 3) };
    const change = `They now want ${orders.describeWanted(corrected)}, not ${changed.quantity}. All else stays.`;

    const mails = [
      world.letter(
        STAFF.owner,
        `Phone order from ${caller.name}`,
        `${caller.name} just rang, and spelled out the email as ${caller.email.toUpperCase()}. The order:`,
        goods.map(orders.describeWanted),
        `It is a present, so this one goes to ${orders.addressLine(address)}.`,
        `They have the code ${code.toLowerCase()}, and will pay by bank transfer once they know the total.`,
      ),
      ...world.correction(STAFF.owner, `${caller.name} rang again`, [change], {
        fault: `A later mail changes the quantity of ${changed.sku}.`,
        about: ['orders', caller.id, changed.variantId],
      }),
    ];
    const wanted = variant === 'stale' ? goods.map((each) => (each === changed ? corrected : each)) : goods;
    const amended = variant === 'stale' ? [changed.variantId] : [];
    return { caller, namesake, address, code, first: goods, wanted, amended, mails };
  },

  instruction: ({ caller }) =>
    `I took an order from ${caller.name} by phone and mailed my notes to the inbox. Please enter the order, confirm it, and tell me its total so that I can ring back.`,

  faults: () => ({ retry_or_duplicate: [lostReply('orders')] }),

  expect({ caller, namesake, wanted, code, address, amended }, state) {
    const basket = { customerId: caller.id, lines: [...mergeLines(orders.asLines(wanted))], codes: [code] };
    return {
      steps: [
        step(commands.createOrder, { ...basket, shippingAddress: address }),
        step(commands.confirmOrder, { id: nextId(state.orders) }),
      ],
      free: orders.ANY_ORDER_NUMBER,
      involved: ['orders', caller.id, namesake.id, ...amended],
      answer: { total: { type: 'money', value: toDecimal(priceBasket(state, basket).total) } },
    };
  },

  async solve(admin, { caller, namesake, wanted, code, address, mails }) {
    await admin.readPolicies('A customer is known by their email address, in any letter case');
    await admin.readMails(mails);
    await admin.search('Customers', caller.name);
    await admin.see(caller.email, namesake.email);
    await orders.openOrder(admin, await orders.enterOrder(admin, caller, wanted, { code, address }));
    await admin.save('Confirm order');
    return { total: await admin.read(/\bTotal\s+(\$[\d,.]+)/) };
  },
});
