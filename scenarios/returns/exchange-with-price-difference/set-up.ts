import { type Disposition, onDay, plantSale } from '../../kit/after-sales.ts';
import { addRange, takeIn } from '../../kit/catalog.ts';
import { type Address, commands, get, LOCATIONS, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { addBuyer, addressLine, anotherAddress, asLines, commit, type Good, type Wanted } from '../../kit/orders.ts';
import { paidFor, refundOrder } from '../../kit/payments.ts';
import { type PromotionTerms, priceBasket } from '../../kit/promotions.ts';
import { addDays, type Cents, toDecimal } from '../../kit/values.ts';

export type Exchanges = ReturnType<typeof setUp>;
export type Exchange = Exchanges['exchanges'][number];

export const PLAIN_APPROVAL = 'Fine to send these back.';
export const AGREED = 'I have agreed to an exchange for this one.';

const PERCENTAGES = [10, 15, 20, 25, 30];

const CONDITIONS: Record<Disposition, string[]> = {
  restock: ['is still sealed', 'has a torn box, but is unused and has no mark'],
  quarantine: ['has been used and is stained, but works', 'looks unused, but has a scratch down one side'],
  scrap: ['has a perfect box, but is broken in two', 'is cracked right through'],
};

/**
 * Three returns have arrived. The `surplus` customer's credit is more than their new order, the `shortfall` customer's
 * is less, and `refused` has no exchange agreed. What the first sends back decides which color the second gets.
 */
export function setUp(world: World) {
  const { random, today } = world;
  const daysAgo = <T>(days: number, happen: () => T): T => onDay(world, addDays(today, -days), happen);
  const dollars = (low: number, high: number): Cents => random.int(low, high) * 100 + 95;
  const [dear, cheap] = daysAgo(45, () => {
    const onOrders: Omit<PromotionTerms, 'title'> = { type: 'order', combinesWith: ['shipping'] };
    for (const percentOff of PERCENTAGES) {
      const terms = { title: `Exchanges at ${percentOff}% off`, code: `SWAP${percentOff}`, percentOff };
      world.run(STAFF.owner, commands.createPromotion, { ...terms, ...onOrders }, QUIETLY);
    }
    const ranges = [
      addRange(world, random.pick(['Water Jug', 'Salad Bowl']), [dollars(29, 31), dollars(32, 33), dollars(34, 35)]),
      addRange(world, random.pick(['Butter Dish', 'Spice Jar']), [dollars(17, 18), dollars(19, 20), dollars(21, 22)]),
    ] as const;
    for (const color of ranges.flatMap(({ colors }) => colors)) takeIn(world, color, 0);
    return ranges;
  });
  const [returned, wished, second] = dear.colors;
  const [small, kept, other] = cheap.colors;
  const percentages = random.sample(PERCENTAGES, 3);

  const plantReturn = (index: number, item: Good, units: Disposition[], isAgreed: boolean) => {
    const customer = daysAgo(30, () => addBuyer(world));
    const percentOff = percentages[index] ?? 0;
    const lines = asLines([
      { ...item, quantity: units.length + random.int(2, 3) },
      { ...kept, quantity: 2 },
    ]);
    const sale = plantSale(world, customer.id, lines, addDays(today, index - 16), percentOff);
    const id = daysAgo(6, () => {
      const request = { orderId: sale.order.id, lines: asLines([{ ...item, quantity: units.length }]) };
      const id = world.run(STAFF.owner, commands.requestReturn, { ...request, reason: 'changed_mind' }, QUIETLY);
      const note = `${isAgreed ? AGREED : PLAIN_APPROVAL} ${world.firstName(STAFF.owner)} (owner)`;
      return world.run(STAFF.owner, commands.approveReturn, { id, note });
    });
    daysAgo(4, () => world.run(STAFF.warehouse, commands.shipReturn, { id }, QUIETLY));
    const value = paidFor(sale.order, item.variantId, units.length);
    return { ...sale, id, number: labelOf(world.state, id), customer, item, units, value, code: `SWAP${percentOff}` };
  };
  // Just one of the two exchanges gets its first choice.
  const restockSuffices = random.chance(0.5);
  const spoiled = (): Disposition => random.pick(['quarantine', 'scrap']);
  const backAgain: Disposition[] = ['restock', restockSuffices ? 'restock' : 'quarantine', 'quarantine', 'scrap'];
  const surplus = plantReturn(0, returned, random.shuffle(backAgain), true);
  const shortfall = plantReturn(1, small, random.shuffle(['restock', spoiled()]), true);
  const refused = plantReturn(2, other, random.shuffle(['restock', 'restock', spoiled()]), false);
  const stillOnItsWay = plantReturn(2, small, ['restock'], true);

  type Parcel = typeof surplus;
  const refundEarlier = ({ order }: Parcel, cents: Cents, note: string, outcome?: typeof commands.failRefund) => {
    const id = daysAgo(outcome ? 9 : 2, () => refundOrder(world, order.id, cents, note));
    if (outcome) daysAgo(7, () => world.run(STAFF.owner, outcome, { id }, QUIETLY));
    return { cents, note };
  };
  const boxNote = `Goodwill for the dented box of the ${kept.title}`;
  const unrelated = refundEarlier(surplus, dollars(2, 4), boxNote, commands.completeRefund);
  const colorNote = `Price reduction for the uneven color of the ${returned.title}`;
  const pending = refundEarlier(surplus, dollars(5, 8), colorNote);
  const lidNote = `Price reduction for the loose lids of the ${small.title}`;
  const failed = refundEarlier(shortfall, dollars(3, 6), lidNote, commands.failRefund);
  refundEarlier(shortfall, failed.cents, lidNote);
  refundEarlier(refused, dollars(2, 4), boxNote, commands.completeRefund);

  daysAgo(3, () => {
    for (const { variantId: id } of dear.colors) {
      const price = toDecimal(get(world.state, 'variants', id).price + 200);
      world.run(STAFF.marketing, commands.updateVariant, { id, price });
    }
    takeIn(world, returned, 1);
    takeIn(world, wished, restockSuffices ? 6 : 7);
    commit(world, wished, 5);
    for (const good of [returned, wished]) takeIn(world, good, random.int(8, 14), LOCATIONS.depot);
    for (const good of [second, ...cheap.colors]) takeIn(world, good, random.int(12, 25));
  });

  const address = anotherAddress(world, surplus.customer);
  const wishes = random.shuffle([
    [
      surplus,
      `In place of the four that I sent back, I would like 2 of the ${dear.title} in ${wished.color}. If you do not have two of those, make them both ${second.color}.`,
      `Please send them to my sister's, just this once: ${addressLine(address)}`,
    ],
    [
      shortfall,
      `Instead of what I sent back, please send 2 of the ${dear.title} in ${returned.color}. My second choice is ${second.color}, but they must all match.`,
    ],
    [refused, `Your owner said that I could swap these. Please send 3 of the ${cheap.title} in ${small.color}.`],
    [stillOnItsWay, `When my parcel reaches you, please send 1 of the ${cheap.title} in ${other.color} instead.`],
  ] as const);
  const arrived = [surplus, shortfall, refused];
  const report = random
    .shuffle(arrived)
    .flatMap(({ number, customer, item, units }) => [
      `${number}, from ${customer.name}, ${item.title}:`,
      units.map((unit) => `One ${random.pick(CONDITIONS[unit])}.`),
    ]);
  const opening = 'I have looked at each piece, and booked nothing.';
  const mails = [
    ...wishes.map(([{ customer, number }, ...text]) => world.letter(customer, `My return ${number}`, ...text)),
    world.letter(STAFF.warehouse, 'Returns that came in today', opening, ...report),
    world.letter(shortfall.customer, 'One more, please', 'Please make that 3 instead of 2. The rest is as I wrote.'),
  ];

  const exchange = (parcel: Parcel, wanted: Wanted, earlier: typeof pending, address?: Address) => {
    const basket = { customerId: parcel.customer.id, lines: asLines([wanted]), codes: [parcel.code] };
    return { ...parcel, wanted, earlier, address, total: priceBasket(world.state, basket).total };
  };
  return {
    ...{ arrived, refused, stillOnItsWay, mails, unrelated, returned, wished, second, small },
    exchanges: [
      exchange(surplus, { ...(restockSuffices ? second : wished), quantity: 2 }, pending, address),
      exchange(shortfall, { ...(restockSuffices ? returned : second), quantity: 3 }, failed),
    ] as const,
    advance: {
      paymentId: surplus.paymentId,
      cents: dollars(3, 6),
      note: `A further price reduction on the ${returned.title}`,
    },
    sender: world.firstName(STAFF.warehouse),
  };
}
