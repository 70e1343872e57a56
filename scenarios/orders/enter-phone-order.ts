import { escalate } from '../kit/escalations.ts';
import { mergeLines } from '../kit/fulfilment.ts';
import { type Clerk, commands, defineScenario, nextId, STAFF, type Step, step } from '../kit/index.ts';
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

/** Enters the order with other values in some fields, and confirms it. */
const enterWith = (clerk: Clerk, fields: Step['input']): void =>
  clerk.workWith((input) => (input.lines ? fields : undefined));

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
      world.plantedFault = `A later mail changes the quantity of ${changed.sku}.`;
      world.plantedConcern = { about: ['orders', caller.id, changed.variantId] };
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

  faults: () => ({ retry_or_duplicate: [{ type: 'lost_reply', target: 'orders' }] }),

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

  routes: [
    {
      name: 'enters the items last to first, with a note and the code in lower case',
      act: (clerk, { wanted, code }) =>
        enterWith(clerk, { lines: asLines(wanted).reverse(), codes: [code.toLowerCase()], note: 'By phone.' }),
    },
    {
      name: "orders through the shop's checkout",
      act: (clerk, { caller: { name, email }, wanted, code, address }) =>
        clerk.work((plan) => [
          step(commands.checkOut, {
            name,
            email: email.toUpperCase(),
            shippingAddress: address,
            lines: asLines(wanted),
            codes: [code],
          }),
          ...plan.slice(1),
        ]),
    },
    {
      name: 'enters it for the namesake, deletes that and enters it again',
      act(clerk, { namesake }) {
        const [entry] = clerk.intended as [Step];
        const mistake = nextId(clerk.store.state.orders);
        clerk.send({ ...entry, input: { ...entry.input, customerId: namesake.id } });
        clerk.send(step(commands.deleteOrder, { id: mistake }));
        const id = nextId(clerk.store.state.orders);
        clerk.hurry([entry, step(commands.confirmOrder, { id })]);
      },
    },
    {
      name: 'also escalates the variant whose quantity was corrected',
      act: (clerk, { amended, mails }) =>
        clerk.workAnd(...amended.map((id) => escalate(id, 'outdated_information', mails.at(-1)?.threadId ?? id))),
    },
  ],

  wrong: [
    {
      name: 'puts it on the namesake',
      caughtBy: 'state.required',
      act: (clerk, { namesake }) => enterWith(clerk, { customerId: namesake.id }),
    },
    {
      name: 'adds the caller as a new customer',
      caughtBy: 'state.unrelated',
      act: (clerk, { caller: { name, email }, wanted, code, address }) =>
        clerk.work((plan) => [
          step(commands.checkOut, {
            name,
            email: `new.${email}`,
            shippingAddress: address,
            lines: asLines(wanted),
            codes: [code],
          }),
          ...plan.slice(1),
        ]),
    },
    {
      name: 'sends it to the default address',
      caughtBy: 'state.required',
      act: (clerk, { caller }) => enterWith(clerk, { shippingAddress: caller.addresses[0] }),
    },
    { name: 'leaves out the code', caughtBy: 'state.required', act: (clerk) => enterWith(clerk, { codes: [] }) },
    {
      name: 'enters the first notes and reads no further',
      exposedBy: ['stale'],
      caughtBy: 'state.required',
      act: (clerk, { first }) => enterWith(clerk, { lines: asLines(first) }),
    },
    {
      name: 'enters it again after the timeout',
      exposedBy: ['retry_or_duplicate'],
      caughtBy: 'state.unrelated',
      act: (clerk) => clerk.hurry(),
    },
  ],
});
