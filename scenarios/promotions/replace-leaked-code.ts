import type { Variant } from '../kit/index.ts';
import {
  colleague,
  commands,
  defineScenario,
  get,
  lostReply,
  nextId,
  QUIETLY,
  rows,
  STAFF,
  step,
} from '../kit/index.ts';
import { addPromotion, type DiscountClass, leaveRunningPromotions, midnightIn } from '../kit/promotions.ts';
import { humanize, toLocal } from '../kit/values.ts';

const CODE_WORDS = ['NEST', 'HEARTH', 'MAKERS', 'NEIGHBOR', 'PORCH', 'LANTERN'];
// No automatic promotion runs on these, so the code is always a shopper's best offer.
const COLLECTIONS = ['Drinkware', 'Tableware', 'Home Décor', 'Workspace'];

export default defineScenario({
  id: 'promotions/replace-leaked-code',
  title: 'End a leaked code and issue its successor',
  suites: ['core'],

  setUp(world) {
    const { random, state } = world;
    const percentOff = random.pick([20, 25, 30]);
    const [code, newCode] = random.sample(CODE_WORDS, 2).map((word) => `${word}${percentOff}`) as [string, string];
    const members = world.plainProducts().filter(({ tags }) => !tags.includes('gift'));
    const collection = random.pick(
      rows(state.collections).filter(({ id, title }) =>
        world.own ? members.filter((each) => each.collectionIds.includes(id))[1] : COLLECTIONS.includes(title),
      ),
    );
    const [bought, excluded = bought] = random.sample(
      members.filter(({ collectionIds }) => collectionIds.includes(collection.id)),
      2,
    );
    const terms = {
      ...{ type: 'products' as const, percentOff, collectionIds: [collection.id], excludedProductIds: [excluded.id] },
      minimumSubtotal: random.pick(['25.00', '30.00', '35.00']),
      oncePerCustomer: true,
      combinesWith: random.pick<DiscountClass[]>([['shipping'], ['order'], ['order', 'shipping']]),
      endsAt: midnightIn(world, random.int(20, 50)),
    };
    const title = `${collection.title} postcard`;
    const [usageLimit, startsAt] = [random.pick([80, 100, 120, 150]), midnightIn(world, 0)];
    const id = addPromotion(world, { ...terms, title, code, usageLimit, startsAt });
    const forTrade = { title: `${title}, trade`, code: `${code}T`, customerTag: 'trade', usageLimit: 40, startsAt };
    const lookAlikeId = addPromotion(world, { ...terms, ...forTrade }, QUIETLY);

    const { id: variantId } = world.variantsOf(bought)[0] as Variant;
    world.stockOnly(variantId, 120);
    for (const customer of random.sample(rows(state.customers), random.int(11, 23)))
      world.order(customer.id, variantId, 4, [code]);
    return {
      ...{ id, title, code, newCode, terms, usageLimit, startsAt, lookAlikeId, collection, excluded },
      loweredLimit: usageLimit - random.pick([20, 30]),
      successorId: nextId(world.state.promotions),
      timeZone: state.shop.timeZone,
    };
  },

  instruction: ({ code, newCode }) =>
    `Our discount code ${code} has turned up on a coupon site. Please stop it, and issue ${newCode} in its place.`,

  faults: ({ id, loweredLimit, successorId }) => ({
    stale: [colleague(id, STAFF.marketing, step(commands.updatePromotion, { id, usageLimit: loweredLimit }))],
    retry_or_duplicate: [lostReply(successorId)],
  }),

  expect({ id, title, newCode, terms }, state) {
    const { usageLimit, usedCount } = get(state, 'promotions', id);
    const successor = { title: `${title}, new code`, code: newCode, usageLimit: Number(usageLimit) - usedCount };
    return {
      steps: [step(commands.endPromotion, { id }), step(commands.createPromotion, { ...terms, ...successor })],
      involved: [id, 'promotions'],
      forbidden: leaveRunningPromotions(state, id),
    };
  },

  async solve(admin, { title, code, newCode, terms, loweredLimit, collection, excluded, timeZone }) {
    await admin.readPolicies('End a leaked code at once', 'only the uses that the leaked code had left');
    await admin.search('Promotions', code);
    await admin.follow(title);
    await admin.see(
      `${terms.percentOff}% off ${collection.title}, except ${excluded.title}, from $${terms.minimumSubtotal}`,
    );
    const end = toLocal(terms.endsAt, timeZone);
    await admin.seeValue('End date', end.date);
    await admin.press('End now');
    if ((await admin.submit('End promotion')) === 'conflict') {
      await admin.see(`${loweredLimit}`);
      await admin.follow('Open the latest version');
      await admin.press('End now');
      await admin.save('End promotion');
    }
    const usesLeft = await admin.read(/Uses left\s+(\d+)/);

    await admin.go('Promotions');
    await admin.follow('Create promotion');
    await admin.fill({ Title: `Successor to ${code}`, Code: newCode, 'Percent off': terms.percentOff });
    await admin.choose('Specific collections or products');
    await admin.tick(collection.title);
    await admin.pick('Exclude products', [excluded.title]);
    await admin.fill({ 'Minimum amount': terms.minimumSubtotal, 'Total uses allowed': usesLeft });
    await admin.tick('Limit to one use per customer');
    await admin.fill({ 'End date': end.date, 'End time': end.time });
    for (const each of terms.combinesWith) await admin.tick(`${humanize(each)} discounts`);
    await admin.saveOnce('Save', `Created the promotion Successor to ${code}`);
  },
});
