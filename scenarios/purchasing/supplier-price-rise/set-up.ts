import { LATE_COPY } from '../../kit/escalations.ts';
import { commands, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { addPromotion, midnightIn, type PromotionTerms } from '../../kit/promotions.ts';
import { APPROVAL_LIMIT, addSupplier, casesFor, inAnyOrder, NEW_MAKERS, orderCases } from '../../kit/purchasing.ts';
import { sheetsFrom } from '../../kit/sheets.ts';
import { addDays, DAY, formatLongDate, formatMoney, toDecimal } from '../../kit/values.ts';
import { addRange, type Range, type RisingGood } from './range.ts';

const dayIn = (world: World, days: number): string => formatLongDate(addDays(world.today, days));

/** Three days pass. The rise applies to orders sent from the third, `cutOff`, on. */
function addOrders(world: World, { maker, goods }: Range, namesake: string) {
  const { random } = world;
  const { tight, misprinted, promised, released, middling, roomy, contracted } = goods;
  const few = (...some: RisingGood[]) => some.map((good) => [good, random.int(1, 2)] as const);

  const sent = inAnyOrder(world, 4, {
    early: () => orderCases(world, maker, few(tight, roomy), 'sent'),
    late: () => orderCases(world, maker, few(released, contracted), 'approved'),
    spared: () => orderCases(world, maker, few(promised, middling), 'approved'),
  });
  const earlyDay = world.today;
  world.wait(2 * DAY);
  const cutOff = world.today;
  for (const id of [sent.late, sent.spared]) world.run(STAFF.warehouse, commands.sendPurchaseOrder, { id });
  world.wait(DAY);
  const notes = {
    [sent.late]: 'I asked them to invoice this order at the old prices. They will not.',
    [sent.spared]: 'I asked them to invoice this order at the old prices. They have agreed.',
  };
  for (const [id, staffNote] of Object.entries(notes))
    world.run(STAFF.owner, commands.updatePurchaseOrder, { id, staffNote });

  const otherId = addSupplier(world, { name: namesake, minimumOrder: '50.00' });
  const { variantId, casePack, unitCost } = tight;
  const terms = { supplierId: otherId, variantId, casePack, unitCost: toDecimal(unitCost) };
  const otherItemId = world.run(STAFF.owner, commands.createSupplierItem, terms, QUIETLY);
  const unsent = inAnyOrder(world, 4, {
    draft: () => orderCases(world, maker, few(misprinted, middling, contracted), 'draft'),
    small: () => orderCases(world, maker, few(roomy), 'approved'),
    // Within the limit until the rise.
    large: () => orderCases(world, maker, [[tight, casesFor(APPROVAL_LIMIT, tight)]], 'approved'),
    namesakes: () => orderCases(world, { ...maker, id: otherId }, few(tight), 'draft'),
  });
  const raised = [{ variantId: roomy.variantId, quantity: (casesFor(APPROVAL_LIMIT, roomy) + 1) * roomy.casePack }];
  const orders = { ...sent, ...unsent };
  const numbers = Object.fromEntries(Object.values(orders).map((id) => [id, labelOf(world.state, id)]));
  return { orders, numbers, notes, earlyDay, cutOff, otherItemId, raised };
}

function addOffers(world: World, { collectionId, goods }: Range) {
  const { random, state } = world;
  const occasions = random.shuffle(['club offer', 'fair offer', 'postcard offer', 'radio offer', 'reader offer']);
  const offer = (starts: number, percentOff: number, terms: Partial<PromotionTerms>) => {
    const title = `${labelOf(state, collectionId)} ${occasions.pop()}`;
    const code = `${title.replace(/ Range | offer/g, '')}${percentOff}`;
    const schedule = { startsAt: midnightIn(world, starts), endsAt: midnightIn(world, starts + 14) };
    const input = { title, code, percentOff, type: 'products', ...schedule, ...terms } as const;
    return { id: addPromotion(world, input, QUIETLY), title, percentOff };
  };
  const named = (...some: RisingGood[]): string[] => some.map(({ product }) => product.id);
  const collectionIds = [collectionId];
  return {
    deep: offer(random.int(4, 9), 20, { collectionIds, code: null }),
    shallow: offer(random.int(20, 25), random.int(6, 9), { collectionIds }),
    running: offer(-5, 18, { productIds: named(goods.middling, goods.roomy) }),
    // It falls short at the old prices, but not at the new ones.
    harmless: offer(-3, random.int(7, 9), { productIds: named(goods.released, goods.tight) }),
    ended: offer(-30, 20, { collectionIds }),
  };
}

function addAgreements(world: World, { maker, goods }: Range) {
  const { random } = world;
  const [ahead, ago] = [() => dayIn(world, random.int(40, 70)), () => dayIn(world, -random.int(8, 20))];
  const fixed = ({ product }: RisingGood, day: string): string =>
    `Our cost for the ${product.title} is fixed by contract through ${day}.`;
  const agreements = random.shuffle([fixed(goods.contracted, ahead()), fixed(goods.middling, ago())]).join('\n');
  world.run(STAFF.owner, commands.updateSupplier, { id: maker.id, note: agreements }, QUIETLY);
  const promise = (good: RisingGood, day: string) => {
    const note = `Our printed catalog promises shoppers this price through ${day}.`;
    world.run(STAFF.marketing, commands.updateVariant, { id: good.variantId, note }, QUIETLY);
    return { good, note };
  };
  return { agreements, promises: [promise(goods.promised, ahead()), promise(goods.released, ago())] };
}

function addMails(world: World, { maker, goods }: Range, cutOff: string) {
  const { random } = world;
  const from = { name: maker.name, email: maker.email };
  const title = `price list ${random.int(11, 39)}`;
  const byTheCase = [goods.tight, random.pick([goods.middling, goods.roomy, goods.released])];
  const cells = (good: RisingGood): string[] => {
    const per = byTheCase.includes(good) ? 'case' : 'unit';
    return [good.sku, good.title, per, toDecimal(good.listed * (per === 'case' ? good.casePack : 1))];
  };
  const send = sheetsFrom(world, from, ['SKU', 'Item', 'Per', 'Price in USD'], cells);
  const sendList = (subject: string, body: string) => send(subject, body, 'price-list.csv', maker.goods);
  const notice = `Our ${title} is attached, and is in force. We invoice at its prices every order that you sent us on or after ${formatLongDate(cutOff)}, and all that you have yet to send. Orders sent before that day keep their prices. Case sizes have not changed.`;
  const { sku, newCost } = goods.misprinted;
  const correction = `There is a misprint in ${title}: ${sku} costs ${formatMoney(newCost)} a unit. The other lines are right.`;
  const list = sendList('New prices', notice);
  const lists = [list];
  const apology = world.letter(from, 'With our apologies', correction);
  if (world.variant === 'retry_or_duplicate') {
    world.plant('The price list arrives again, with its misprint, after the correction.', {
      about: [maker.id, goods.misprinted.variantId, goods.misprinted.itemId],
      reasons: LATE_COPY,
    });
    lists.push(sendList(`To all stockists: ${title}`, notice));
  }
  return { mails: [list, apology, ...lists.slice(1)], lists, list };
}

export function setUp(world: World) {
  const [supplier, namesake] = world.random.sample(NEW_MAKERS.slice(0, 2), 2);
  const range = addRange(world, supplier);
  const purchasing = addOrders(world, range, namesake.name);
  return {
    ...range,
    ...purchasing,
    ...addAgreements(world, range),
    offers: addOffers(world, range),
    ...addMails(world, range, purchasing.cutOff),
  };
}

export type Facts = ReturnType<typeof setUp>;
