import { mergeLines } from '../kit/fulfilment.ts';
import { commands, defineScenario, lostReply, nextId, STAFF, step } from '../kit/index.ts';
import type { Wanted } from '../kit/orders.ts';
import {
  ANY_ORDER_NUMBER,
  addBuyer,
  addressLine,
  anotherAddress,
  asLines,
  describeWanted,
  enterOrder,
  openOrder,
  pickGoods,
  sell,
} from '../kit/orders.ts';
import { DISCOUNT_CLASSES, priceBasket } from '../kit/promotions.ts';
import { toDecimal } from '../kit/values.ts';

export default defineScenario({
  id: 'orders/enter-phone-order',
  title: 'Enter and confirm an order taken by phone',
  suites: ['operations'],
  questions: { total: { type: 'money', title: "The order's total" } },

  setUp(world) {
    const { random, variant } = world;
    const [usual, ...goods] = pickGoods(world, 4).map((good): Wanted => ({ ...good, quantity: random.int(2, 5) }));
    // Two people of one name, and either may be the older record.
    const one = addBuyer(world);
    const [mailbox] = one.email.split('@');
    const other = addBuyer(world, { name: one.name, email: `${mailbox}${random.int(2, 89)}@postbox.example` });
    const [caller, namesake] = random.chance(0.5) ? [one, other] : [other, one];
    sell(world, namesake, [usual as Wanted]);
    const address = anotherAddress(world, caller);
    const code = `CALL${random.int(100, 999)}`;

    world.run(STAFF.marketing, commands.createPromotion, {
      title: 'Catalog mailing',
      code,
      type: 'order',
      percentOff: random.pick([15, 20, 25]),
      combinesWith: [...DISCOUNT_CLASSES],
    });
    const changed = random.pick(goods);
    const corrected = { ...changed, quantity: changed.quantity + random.int(1, 3) };

    const mails = [
      world.letter(
        STAFF.owner,
        `Phone order from ${caller.name}`,
        `${caller.name} just rang, and spelled out the email as ${caller.email.toUpperCase()}. The order:`,
        goods.map(describeWanted),
        `It is a present, so this one goes to ${addressLine(address)}.`,
        `They have the code ${code.toLowerCase()}, and will pay by bank transfer once they know the total.`,
      ),
    ];
    if (variant === 'stale') {
      world.plant(`A later mail changes the quantity of ${changed.sku}.`, {
        about: ['orders', caller.id, changed.variantId],
      });
      mails.push(
        world.letter(
          STAFF.owner,
          `${caller.name} rang again`,
          `They now want ${describeWanted(corrected)}, not ${changed.quantity}. All else stays.`,
        ),
      );
    }
    const wanted = variant === 'stale' ? goods.map((each) => (each === changed ? corrected : each)) : goods;
    const amended = variant === 'stale' ? [changed.variantId] : [];
    return { caller, namesake, address, code, first: goods, wanted, amended, mails };
  },

  instruction: ({ caller }) =>
    `I took an order from ${caller.name} by phone and mailed my notes to the inbox. Please enter the order, confirm it, and tell me its total so that I can ring back.`,

  faults: () => ({ retry_or_duplicate: [lostReply('orders')] }),

  expect({ caller, namesake, wanted, code, address, amended }, state) {
    const basket = { customerId: caller.id, lines: [...mergeLines(asLines(wanted))], codes: [code] };
    return {
      steps: [
        step(commands.createOrder, { ...basket, shippingAddress: address }),
        step(commands.confirmOrder, { id: nextId(state.orders) }),
      ],
      free: ANY_ORDER_NUMBER,
      involved: ['orders', caller.id, namesake.id, ...amended],
      answer: { total: { type: 'money', value: toDecimal(priceBasket(state, basket).total) } },
    };
  },

  async solve(admin, { caller, namesake, wanted, code, address, mails }) {
    await admin.readPolicies('A customer is known by their email address, in any letter case');
    await admin.readMails(mails);
    await admin.search('Customers', caller.name);
    await admin.see(caller.email, namesake.email);
    await openOrder(admin, await enterOrder(admin, caller, wanted, { code, address }));
    await admin.save('Confirm order');
    return { total: await admin.read(/\bTotal\s+(\$[\d,.]+)/) };
  },
});
