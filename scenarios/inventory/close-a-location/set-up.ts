import { type Customer, commands, LOCATIONS, labelOf, nextId, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import type { Place } from '../../kit/inventory.ts';
import { addBuyer, asLines, sell, stock, type Wanted } from '../../kit/orders.ts';
import { addMaker, type Good, NEW_MAKERS, orderCases } from '../../kit/purchasing.ts';
import { addDays, DAY, formatLongDate } from '../../kit/values.ts';

const SITES = [
  { name: 'Canal Street Annex', code: 'CANAL', city: 'Toledo, OH' },
  { name: 'Orchard Lane Store', code: 'ORCH', city: 'Peoria, IL' },
  { name: 'Quarry Road Unit', code: 'QUAR', city: 'Ogden, UT' },
];

const HISTORY = 12 * DAY;

export type Facts = ReturnType<typeof setUp>;

export function setUp(world: World) {
  const { random } = world;
  const record = (id: string): Place => ({ id, name: labelOf(world.state, id) });
  const [first, second, third] = random.shuffle(Object.values(LOCATIONS)).map(record) as [Place, Place, Place];
  const { today } = world;
  world.wait(-HISTORY);
  const site = record(world.edit(STAFF.owner, (tx) => tx.insert('locations', random.pick(SITES)).id));
  const brand = random.pick(NEW_MAKERS);
  const maker = addMaker(world, brand, 5);
  const [contested, plenty, onVan, delivered, inspected] = maker.goods as [Good, Good, Good, Good, Good];

  // The first choice could serve either order of the contested variant, but not both, and then not its hold.
  const [early, late, vanOrder] = [random.int(4, 7), random.int(5, 8), random.int(6, 9)];
  const left = late - random.int(1, 2);
  const [bigHold, plainHold, vanLoad] = [left + random.int(1, 3), random.int(3, 6), random.int(4, 5)];
  const [low, high] = random.shuffle([random.int(3, 9), random.int(12, 20)]) as [number, number];
  /** `counts` is what each location has on hand before the van leaves. */
  const shelve = (good: Good, here: number, atFirst: number, atSecond: number) => {
    stock(world, good, first.id, atFirst);
    stock(world, good, second.id, atSecond);
    stock(world, good, third.id, random.int(20, 40));
    const counts = { [site.id]: here, [first.id]: atFirst, [second.id]: atSecond };
    return { ...good, counts, levelId: stock(world, good, site.id, here) };
  };
  const shelves = [
    shelve(contested, random.int(36, 48), early + left, late + bigHold + random.int(0, left - 1)),
    shelve(plenty, random.int(20, 30), 2 * plainHold + random.int(4, 9), random.int(12, 22)),
    shelve(onVan, random.int(20, 30), vanOrder + random.int(0, 3), vanOrder + random.int(4, 9)),
    shelve(delivered, random.int(2, 9), low, high),
    shelve(inspected, random.int(16, 26), high + 1, low + 1),
  ];
  const levelOf = ({ variantId }: Good): string => shelves.find((each) => each.variantId === variantId)?.levelId ?? '';

  const numbers = random.shuffle([1, 2, 3, 4]).map((each) => 7000 + each * 100 + random.int(0, 99));
  const hold = (good: Good, quantity: number, days: number, customer = addBuyer(world)) => {
    const terms = { quantity, reference: `Q-${numbers.pop()}`, expiresOn: addDays(today, days) };
    const note = `For ${customer.name} (${customer.email})`;
    const id = world.run(STAFF.owner, commands.placeHold, { levelId: levelOf(good), ...terms, note }, QUIETLY);
    return { id, good, note, ...terms };
  };
  const quoted = addBuyer(world);
  const holds = {
    extended: hold(plenty, plainHold, random.int(2, 4)),
    big: hold(contested, bigHold, random.int(9, 13)),
    expired: hold(inspected, random.int(2, 4), -random.int(1, 3)),
    ordered: hold(onVan, vanOrder, random.int(3, 6), quoted),
  };
  world.wait(HISTORY);

  const order = (customer: Customer, ...lines: Wanted[]) => {
    const { id, number } = sell(world, customer, lines, { locationId: site.id, paid: false });
    return { id, number, customer, lines };
  };
  const rivals = [0, 1].map(() => order(addBuyer(world), { ...contested, quantity: early }));
  const mixed = order(addBuyer(world), { ...contested, quantity: late }, { ...plenty, quantity: random.int(2, 4) });
  const fromQuote = order(quoted, { ...onVan, quantity: vanOrder });
  world.run(STAFF.owner, commands.updateOrder, {
    id: fromQuote.id,
    note: `These are the units of ${holds.ordered.reference}.`,
  });
  const [cancelled, kept] = random.shuffle(rivals) as [typeof mixed, typeof mixed];

  const load = { originId: first.id, destinationId: site.id, lines: asLines([{ ...onVan, quantity: vanLoad }]) };
  const van = {
    ...record(world.run(STAFF.warehouse, commands.createTransfer, load)),
    ...{ good: onVan, quantity: vanLoad, arrived: random.chance(0.5) },
  };
  world.run(STAFF.warehouse, commands.sendTransfer, { id: van.id });
  const unsent = record(orderCases(world, maker, [[plenty, 4]], 'pending_approval', site.id));
  orderCases(world, maker, [[plenty, 3]], 'pending_approval', third.id);
  const [damaged, short] = [random.int(1, 3), random.int(2, 5)];
  const count = { ...delivered, received: 3 * delivered.casePack - damaged - short, damaged, short };
  const delivery = {
    ...record(orderCases(world, maker, [[delivered, 3]], 'sent', site.id)),
    ...{ reference: `DN-${random.int(40_000, 49_999)}`, count },
  };
  const [passed, failed] = [random.int(4, 6), random.int(1, 3)];
  const setAside = { from: 'available', to: 'qualityControl', quantity: passed + failed } as const;
  world.run(STAFF.quality, commands.moveBetweenStates, { id: levelOf(inspected), ...setAside });
  const lastDay = addDays(today, random.int(15, 20));

  const mails = [
    world.letter(
      STAFF.owner,
      `We are giving up ${site.name}`,
      `The lease ends today. ${first.name} is the first choice to take over, and ${second.name} the second. ${third.name} has no room.`,
    ),
    ...rivals.map(({ customer, number }) =>
      world.letter(customer, `Cancel #${number}`, `Please cancel order #${number}. I have not paid for it yet.`),
    ),
    world.letter(STAFF.warehouse, `This morning at ${site.name}`, 'None of this is booked yet.', [
      `${delivery.name} came with delivery note ${delivery.reference}, which says ${3 * delivered.casePack}. We counted ${count.received} of ${delivered.sku} in good condition, and ${damaged} more that are broken.`,
      van.arrived
        ? `The van with ${van.name} came too, with all ${vanLoad} units in good condition.`
        : `The van with ${van.name} could not unload, and all ${vanLoad} units are back at ${first.name}.`,
    ]),
    world.letter(
      STAFF.marketing,
      `More time for ${holds.extended.reference}`,
      `I have promised to keep ${holds.extended.reference} through ${formatLongDate(lastDay)}. Please make that its last day, wherever it ends up.`,
    ),
    world.letter(
      { name: maker.name, email: maker.email },
      `Your order ${delivery.name}`,
      `We were ${short} units short when we packed ${delivery.name}. They will not follow, and we will not charge for them.`,
    ),
    world.letter(
      STAFF.quality,
      `Inspection of ${inspected.sku}`,
      `Of the units in quality control at ${site.name}, ${failed} failed and the rest passed. I have not booked that.`,
    ),
    world.letter(kept.customer, 'I spoke too soon', `Please ignore my last mail. I do want order #${kept.number}.`),
  ];
  return {
    ...{ site, first, second, shelves, holds, lastDay, van, unsent, delivery, mails, cancelled, kept },
    orders: [kept, mixed, fromQuote],
    /** What the big hold is cut to in the stale variant, which the first choice can then serve. */
    smallerHold: left - 1,
    inspection: { ...inspected, levelId: levelOf(inspected), passed, failed },
    deliveredLevelId: levelOf(delivered),
    range: brand.rangeCode,
    newHoldId: nextId(world.state.holds),
    owner: world.firstName(STAFF.owner),
  };
}
