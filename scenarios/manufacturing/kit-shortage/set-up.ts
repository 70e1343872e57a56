import { titled } from '../../kit/escalations.ts';
import { commands, get, type Letter, LOCATIONS, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { addKit, type Place, setAside } from '../../kit/inventory.ts';
import { addBuyer, asLines, sell, stock, type Wanted } from '../../kit/orders.ts';
import { addMaker, addSupplier, type Good, NEW_MAKERS, raisePurchase } from '../../kit/purchasing.ts';
import { fill } from '../../kit/stockroom.ts';
import { addDays, formatLongDate, formatMoney, toDecimal } from '../../kit/values.ts';
import type { Seller } from './least-cost.ts';
import { drawPuzzle } from './market.ts';

const KITS = ['Lakeside Set', 'Long Weekend Set', 'Open House Set', 'Porch Supper Set'];
const WHOLESALERS = ['Brindle Wholesale', 'Coppice Supply', 'Marlpit Goods'];

const recordOf = (world: World, id: string): Place => ({ id, name: labelOf(world.state, id) });

function plantKit(world: World, title: string, parts: Wanted[]) {
  const variantId = addKit(world, title, asLines(parts));
  const draft = (lines: Wanted[]) =>
    world.run(STAFF.marketing, commands.createBill, { variantId, parts: asLines(lines) });
  const bill = recordOf(world, world.run(STAFF.owner, commands.activateBill, { id: draft(parts) }));
  draft(parts.map((part) => ({ ...part, quantity: part.quantity + 1 })));
  return { ...fill(world, variantId, 0), bill, parts };
}

const DELAY = 'New delivery days';

function plantSeller(world: World, name: string, leadTimeDays: number, terms: Seller, parts: readonly Good[]) {
  const note = `Charges ${formatMoney(terms.delivery)} for delivery, on each order.`;
  const minimumOrder = toDecimal(terms.minimum);
  const id = addSupplier(world, { name, leadTimeDays, minimumOrder, note, currency: 'USD' });
  for (const [index, { variantId }] of parts.entries()) {
    const item = terms.items[index];
    const listing = item && { supplierId: id, variantId, ...item, unitCost: toDecimal(item.unitCost) };
    if (listing) world.run(STAFF.owner, commands.createSupplierItem, listing, QUIETLY);
  }
  return { id, name, leadTimeDays, note, ...terms };
}

export function setUp(world: World) {
  const { random } = world;
  const brand = random.pick(NEW_MAKERS);
  const maker = addMaker(world, brand, 3);
  const parts = maker.goods as [Good, Good, Good];
  const [shared, ofLead, ofOther] = parts;
  const per = { lead: random.int(2, 3), other: random.int(1, 2), ofLead: 2, ofOther: random.int(2, 3) };
  const [leadTitle, otherTitle] = random.sample(KITS, 2);
  const lead = plantKit(world, leadTitle, [
    { ...shared, quantity: per.lead },
    { ...ofLead, quantity: per.ofLead },
  ]);
  const other = plantKit(world, otherTitle, [
    { ...shared, quantity: per.other },
    { ...ofOther, quantity: per.ofOther },
  ]);

  const order = (kit: typeof lead, quantity: number) => {
    const customer = addBuyer(world);
    const { id, number } = sell(world, customer, [{ ...kit, quantity }], { backorder: true });
    return { id, number, customer, quantity };
  };
  const putOff = order(other, random.int(5, 9));
  const [oldest, second] = [order(lead, random.int(6, 9)), order(other, random.int(8, 12))];
  const [third, newest] = [order(lead, random.int(14, 19)), order(other, random.int(9, 13))];
  const finished = random.int(1, 3);
  world.setOnHand(lead.id, finished);

  // The lead kit runs out of its own part, and the other kit of what that leaves of the shared one.
  const builds = [
    {
      ...lead,
      target: oldest.quantity + third.quantity - finished,
      today: oldest.quantity - finished + random.int(2, 5),
    },
    { ...other, target: second.quantity + newest.quantity, today: random.int(3, second.quantity - 2) },
  ] as const;
  const [a, b] = builds;
  const available = [
    a.today * per.lead + b.today * per.other + random.int(0, per.other - 1),
    a.today * per.ofLead + random.int(0, 1),
    (b.today + random.int(1, 2)) * per.ofOther,
  ];
  const inTime = random.pick([8, 10]);
  const needed = [a.target * per.lead + b.target * per.other, a.target * per.ofLead, b.target * per.ofOther - inTime];
  const short = needed.map((count, part) => count - (available[part] ?? 0));
  const costs = parts.map(({ unitCost }) => unitCost);
  const puzzle = drawPuzzle(random, short, costs);
  const { market, safetyStock, corrected } = puzzle;

  const places = random.shuffle([LOCATIONS.shop, LOCATIONS.depot]);
  const vans = market.vans.map((van, index) => ({ ...van, ...recordOf(world, places[index] ?? '') }));
  for (const [index, part] of parts.entries()) {
    const quantity = random.int(3, 9);
    world.setOnHand(part.levelId, (available[index] ?? 0) + quantity);
    setAside(world, part.levelId, quantity, 'damaged');
    for (const van of vans) {
      const id = stock(world, part, van.id, (van.spare[index] ?? 0) + safetyStock);
      world.run(STAFF.warehouse, commands.setSafetyStock, { id, safetyStock }, QUIETLY);
    }
  }

  // The maker has the lowest prices and no delivery charge, but a new order would come too late.
  const days = random.int(10, 13);
  const names = random.shuffle(WHOLESALERS);
  const sellers = market.sellers.map((terms, index) =>
    plantSeller(world, names[index] ?? '', days - random.int(0, 4), terms, parts),
  );
  const sent = (part: Good, quantity: number, day: number) => {
    const draft = { supplierId: maker.id, locationId: LOCATIONS.warehouse, lines: asLines([{ ...part, quantity }]) };
    const id = raisePurchase(world, draft, 'sent');
    world.edit(STAFF.warehouse, (tx) => tx.update('purchaseOrders', id, { expectedOn: addDays(world.today, 4) }));
    return { ...recordOf(world, id), quantity, day: addDays(world.today, day) };
  };
  world.edit(STAFF.owner, (tx) => {
    tx.update('suppliers', maker.id, { leadTimeDays: days + random.int(2, 5), note: 'Delivers free of charge.' });
    for (const { itemId, unitCost } of parts)
      tx.update('supplierItems', itemId, { unitCost: Math.round(unitCost * 0.8), casePack: 2 });
  });
  const incoming = random.shuffle([sent(shared, puzzle.lateUnits, days + 3), sent(ofOther, inTime, days - 1)]);

  const warehouse = recordOf(world, LOCATIONS.warehouse);
  const later = (buyer: typeof putOff) =>
    world.letter(
      buyer.customer,
      `No hurry with #${buyer.number}`,
      `Our event has moved. Please put order #${buyer.number} off until I write again.`,
    );
  const mails = [
    world.letter(
      STAFF.owner,
      'The sets on back order',
      `Every part for them must be at ${warehouse.name} on or before ${formatLongDate(addDays(world.today, days))}.`,
    ),
    ...random.shuffle([putOff, third]).map(later),
    world.letter(
      STAFF.warehouse,
      'Van charges',
      `A van reaches ${warehouse.name} within three days, and has room for anything that we might send.`,
      vans.map(
        ({ name, charge, perUnit }) =>
          `From ${name}: ${formatMoney(charge)} a transfer, plus ${formatMoney(perUnit)} for each unit`,
      ),
    ),
    world.letter(
      { name: maker.name, email: maker.email },
      DELAY,
      'We are running behind, and are sorry for it.',
      incoming.map(({ name, day }) => `${name} will now reach you on ${formatLongDate(day)}`),
    ),
    world.letter(third.customer, 'Back on', `We are back to our first date, so do not put order #${third.number} off.`),
  ];
  const from = vans[corrected.van]?.name;
  const change = `A transfer from ${from} now costs ${formatMoney(corrected.charge)}. The charge for each unit stays as it was.`;
  const corrections = world.correction(STAFF.warehouse, 'The haulier has just called', [change], {
    fault: `A later mail raises the van charge from ${from}, which makes another plan the cheapest.`,
    about: ['transfers'],
    earlier: titled(mails, 'Van charges'),
  });
  return {
    ...{ parts, builds, available, finished, vans, sellers, puzzle, incoming, warehouse, putOff, third },
    mails: [...mails, ...corrections],
    delay: mails.find(({ subject }) => subject === DELAY) as Letter,
    maker: recordOf(world, maker.id),
    makerDays: get(world.state, 'suppliers', maker.id).leadTimeDays,
    range: brand.rangeCode,
    orders: [oldest, second, third, newest],
    /** The orders that today's kits reach. */
    filled: [oldest, second, third],
    cover: world.variant === 'stale' ? corrected.best : puzzle.best,
    titles: [leadTitle, otherTitle].sort(),
  };
}

export type Facts = ReturnType<typeof setUp>;
