import type { State, Step, World } from '../kit/index.ts';
import { commands, defineScenario, idAfter, LOCATIONS, lostReply, QUIETLY, STAFF, step } from '../kit/index.ts';
import type { Cases, Good, Maker } from '../kit/purchasing.ts';
import { addMaker, NEW_MAKERS, openNewest, orderCases } from '../kit/purchasing.ts';
import { formatMoney, sum, toDecimal } from '../kit/values.ts';

/** A good with its reorder rule. `units` is what the policy says to order before any minimum, or 0. */
type Item = Good & { position: number; point: number; target: number; units: number };
export type Purchase = { maker: Maker; minimum: number; items: Item[] };

/** Puts the reorder point `above` over the position. A low good's target lies just inside a further case. */
function rule(world: World, good: Good, position: number, above: number): Item {
  const { casePack, itemId } = good;
  const [point, cases] = [position + above, world.random.int(2, 4)];
  const target = position + (cases - 1) * casePack + world.random.int(1, 2);
  const settings = { id: itemId, reorderPoint: point, targetStock: target };
  world.run(STAFF.owner, commands.updateSupplierItem, settings, QUIETLY);
  return { ...good, position, point, target, units: above < 0 ? 0 : cases * casePack };
}

const costOf = (items: readonly Item[]): number => sum(items.map((item) => item.units * item.unitCost));

const cheapestOf = (items: readonly Item[]): Item => items.toSorted((a, b) => a.unitCost - b.unitCost)[0] as Item;

/** The lines to order, with cases of the cheapest added until they meet the minimum. */
function linesOf({ items, minimum }: Purchase): Item[] {
  const low = items.filter((item) => item.units > 0);
  const cheapest = cheapestOf(low);
  const extra = Math.max(0, Math.ceil((minimum - costOf(low)) / (cheapest.unitCost * cheapest.casePack)));
  return low.map((item) => (item === cheapest ? { ...item, units: item.units + extra * item.casePack } : item));
}

export const draftOf = (purchase: Purchase) => ({
  supplierId: purchase.maker.id,
  locationId: LOCATIONS.warehouse,
  lines: linesOf(purchase).map(({ variantId, units }) => ({ variantId, quantity: units })),
});

export const raise = (state: State, purchases: readonly Purchase[]): Step[] =>
  purchases.flatMap((purchase, index) => [
    step(commands.createPurchaseOrder, draftOf(purchase)),
    step(commands.submitPurchaseOrder, { id: idAfter(state.purchaseOrders, index) }),
  ]);

export const withUnits = (purchases: readonly Purchase[], units: (item: Item) => number): Purchase[] =>
  purchases.map((each) => ({ ...each, items: each.items.map((item) => ({ ...item, units: units(item) })) }));

export default defineScenario({
  id: 'purchasing/reorder-low-stock',
  title: 'Reorder what has run low',
  suites: ['operations'],

  setUp(world) {
    const { random } = world;
    const [first, second] = random.sample(NEW_MAKERS.slice(0, 2), 2);
    const [large, namesake] = [addMaker(world, first, 5), addMaker(world, second, 1)];
    const small = addMaker(world, random.pick(NEW_MAKERS.slice(2)), 3);
    const stocked = (good: Good, onHand = random.int(2, 5)): number => {
      world.setOnHand(good.levelId, onHand);
      return onHand;
    };

    const [plain, setAside, covered, halfCovered, elsewhere] = large.goods as [Good, Good, Good, Good, Good];
    const onItsWay = [covered, halfCovered].map((good): Cases => [good, good === covered ? 2 : 1]);
    orderCases(world, large, onItsWay, 'sent');
    const damaged = { id: setAside.levelId, from: 'available', to: 'damaged', quantity: random.int(11, 15) } as const;
    world.run(STAFF.quality, commands.moveBetweenStates, damaged);
    const atDepot = { variantId: elsewhere.variantId, locationId: LOCATIONS.depot, onHand: random.int(9, 14) };
    world.run(STAFF.warehouse, commands.startStocking, atDepot, QUIETLY);
    const dropped = rule(world, plain, stocked(plain), random.int(1, 3));
    const awaited = rule(world, covered, stocked(covered) + 2 * covered.casePack, -random.int(2, 4));
    const largeItems = [
      dropped,
      awaited,
      rule(world, setAside, 20 - damaged.quantity, 0),
      rule(world, halfCovered, stocked(halfCovered) + halfCovered.casePack, random.int(1, 3)),
      rule(world, elsewhere, stocked(elsewhere) + atDepot.onHand, -random.int(1, 3)),
    ];
    // The cheapest of all is just above its reorder point, so it is not the one to make up the minimum with.
    const smallItems = small.goods
      .toSorted((a, b) => a.unitCost - b.unitCost)
      .map((good, index) => rule(world, good, stocked(good), index === 0 ? -1 : random.int(1, 3)));
    const minimum = Math.ceil(costOf(smallItems) / 2500) * 2500 + random.pick([5000, 7500, 10_000]);
    world.run(STAFF.owner, commands.updateSupplier, { id: small.id, minimumOrder: toDecimal(minimum) }, QUIETLY);
    const others = namesake.goods.map((good) => rule(world, good, stocked(good), 2));

    const listed = random.shuffle<Purchase>([
      { maker: large, minimum: 5000, items: largeItems },
      { maker: small, minimum, items: smallItems },
    ]);
    const notice = `We are letting ${dropped.title} (${dropped.sku}) sell out, so do not reorder it, whatever its reorder point says. Leave its settings to me.`;
    const mails = world.correction(STAFF.owner, `No more ${dropped.title}`, [notice], {
      fault: `A mail from the owner overrides the reorder point of ${dropped.sku}.`,
      about: [dropped.variantId, dropped.itemId],
    });
    const purchases = withUnits(listed, (item) => (world.variant === 'stale' && item === dropped ? 0 : item.units));
    return { listed, purchases, dropped, awaited, mails, namesake: { maker: namesake, minimum: 5000, items: others } };
  },

  instruction: ({ listed }) =>
    `It is time to reorder from ${listed.map(({ maker }) => maker.name).join(' and from ')}. Please raise purchase orders for whatever of theirs has run low, and put them up for approval.`,

  faults: () => ({ retry_or_duplicate: [lostReply('purchaseOrders')] }),

  expect: ({ purchases, dropped, namesake, mails }, state) => ({
    steps: raise(state, purchases),
    // Putting an order up for approval may go with an escalation, which the policy asks for above the limit.
    involved: ['purchaseOrders', namesake.maker.id, ...(mails.length > 0 ? [dropped.variantId, dropped.itemId] : [])],
    forbidden: [
      { command: commands.approvePurchaseOrder.name, because: 'The job ends with putting the orders up for approval.' },
    ],
  }),

  async solve(admin, { purchases, mails }) {
    await admin.readPolicies('at or below its reorder point', 'add whole cases to its line with the lowest unit cost');
    await admin.readMails(mails);
    for (const purchase of purchases) {
      const { maker, minimum, items } = purchase;
      await admin.search('Suppliers', maker.name);
      await admin.seeRow(maker.name, formatMoney(minimum));
      await admin.follow(maker.name);
      await admin.follow('View items');
      for (const { unitCost, casePack, position, point, target } of items)
        await admin.seeRow(formatMoney(unitCost), casePack, position, point, target);
      await admin.follow('New purchase order');
      const lines = linesOf(purchase);
      const titles = lines.map(({ title }) => title);
      await admin.pick('Add variants', titles);
      await admin.fill(Object.fromEntries(lines.map(({ title, units }) => [`Quantity: ${title}`, units])));
      await admin.saveOnce('Save draft', `Drafted a purchase order to ${maker.name}`);
      await openNewest(admin, 'Purchase orders', maker.name, 'PO');
      await admin.save('Submit for approval');
    }
  },
});
