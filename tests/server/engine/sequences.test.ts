import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventOf } from '../../../server/engine/faults.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { Store } from '../../../server/engine/store.ts';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { searchActivity } from '../../../server/store/office/activity.ts';
import { COMMANDS, resourceFor } from '../../../server/store/registry.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { findAny, kindOf } from '../../../server/store/state.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG, runs } from '../../effort.ts';
import { attributesOf } from '../../storefront/html-forms.ts';
import { openVisitor } from '../../storefront/visitor.ts';
import { addAfterSales, afterSalesInputs } from '../after-sales-store.ts';
import { faultsInBooks } from '../books.ts';
import { drawInput } from '../drawn-input.ts';
import { addFreight, freightInputs } from '../freight-store.ts';
import { startOrderWork } from '../order-work.ts';
import { sheetInputs } from '../sheet-inputs.ts';
import { ASSOCIATE, OWNER, openStore, REPRICING, SMALL } from '../small-store.ts';
import { addStockWork, stockInputs } from '../stock-store.ts';
import { addSupply, supplyInputs } from '../supply-store.ts';

const JUNK = [null, '', -1, 1e21, 0.5, true, [], {}, 'prod_1', 'constructor', '\ud800', ['x'], [null]];

/** Points an input at the records last worked on and at their own lines, or adds the other's lines to it. */
function linked(input, other, state, pick, recent) {
  for (const [field, value] of Object.entries(input)) {
    const last = /^id$|^(order|bill)Id$/.test(field) && recent.get(kindOf(value));
    if (last) input[field] = last;
  }
  const lines = findAny(state, input.id ?? input.orderId ?? '')?.lines;
  if (lines && input.variantId) input.variantId = pick(lines).variantId;
  for (const list of ['lines', 'dispositions']) {
    if (!input[list]) continue;
    const inFull = 'received' in input[list][0] && pick([true, false]);
    input[list] = lines
      ? lines.map(({ variantId, quantity }) => ({
          ...input[list][0],
          variantId,
          ...(inFull && { received: quantity }),
        }))
      : [...input[list], ...(other[list] ?? [])];
  }
  return input;
}

/** A plausible request for the command. Every choice comes from `pick`, so that a failure shrinks. */
function requestFor(command, state, pick, recent) {
  const id = (kind) => pick(rows(state[kind]))?.id ?? 'gone_1';
  const some = (fields) => Object.fromEntries(Object.entries(fields).filter(() => pick([false, false, true])));
  const word = () => pick(['Mug', 'mug', 'Décor', 'Red', 'Blue', 'a', 'b', 'c', '日本']);
  const amount = () => pick(['0.00', '5.00', '12.50', '99.99']);
  const count = () => pick([0, 1, 2, 5, 20, 1_000_000]);
  const item = (kind) => {
    const chosen = id(kind);
    return { id: chosen, version: findAny(state, chosen)?.version };
  };
  const status = () => pick(['draft', 'active', 'archived']);
  const variant = () =>
    some({
      sku: word(),
      options: [word()],
      price: amount(),
      compareAt: pick([null, amount()]),
      tracked: pick([true, false]),
      imageId: pick([null, 'file_1']),
    });
  const product = () =>
    some({
      status: status(),
      handle: pick(['mug', 'a']),
      tags: [word(), word()],
      collectionIds: [id('collections')],
      imageIds: pick([[], ['file_1'], [id('files')]]),
    });
  const terms = () =>
    some({
      code: word(),
      usageLimit: count(),
      productIds: [id('products')],
      collectionIds: [id('collections')],
      excludedProductIds: [id('products')],
      endsAt: pick([null, '2027-01-01T00:00:00Z', '2028-01-01T00:00:00Z']),
    });
  const mail = () => ({
    ...pick([{ threadId: id('threads') }, { subject: word(), to: 'a@b.example' }]),
    body: word(),
    ...some({ attachmentIds: [id('files')] }),
  });
  const basket = () => ({
    lines: [{ variantId: pick(['var_2', 'var_3', 'var_5', id('variants')]), quantity: pick([1, 2, 2, 20]) }],
    ...some({ codes: pick([[], [word()]]) }),
  });
  const look = () => ({ heroText: word(), ...some({ logoId: id('files'), featuredCollectionId: id('collections') }) });
  const address = () => ({ street: word(), city: word(), region: 'NV', postalCode: '89501', country: 'US' });
  const parcel = () => ({ carrier: 'Parcelwing', trackingNumber: pick(['PW100200', 'PW300400']) });
  const day = () => some({ deliveredOn: pick(['2027-03-01', '2027-03-02']) });
  // For commands whose rules would refuse most of what their schema takes, or that need values to collide.
  const inputs = {
    'orders.create': () => ({
      customerId: id('customers'),
      ...basket(),
      ...some({ locationId: id('locations') }),
      backorder: pick([true, false]),
    }),
    'orders.checkout': () => ({
      email: `${pick(['ZOE', 'new'])}@mail.example`,
      name: word(),
      shippingAddress: address(),
      ...basket(),
    }),
    'orders.changeLines': () => ({ ...basket(), backorder: pick([true, false]) }),
    'orders.changeAddress': () => ({ shippingAddress: address() }),
    'orders.move': () => ({ locationId: id('locations'), backorder: pick([true, false]) }),
    'shipments.create': () => ({
      orderId: pick(rows(state.orders).filter((order) => /confirmed|partly/.test(order.status)))?.id ?? id('orders'),
      ...some({ lines: basket().lines, locationId: id('locations') }),
    }),
    'shipments.update': () => ({ ...parcel(), ...day() }),
    'shipments.ship': parcel,
    'shipments.deliver': day,
    'products.create': () => ({ title: word(), ...product(), variants: [{ price: amount(), ...variant() }] }),
    'products.update': product,
    'products.bulkUpdate': () => ({
      items: [item('products'), item('products')],
      ...some({
        status: status(),
        addTags: [word()],
        addToCollectionId: id('collections'),
        removeFromCollectionId: id('collections'),
      }),
    }),
    'products.addOption': () => ({ name: word(), values: pick([[word()], [word(), word()]]) }),
    'products.removeOption': () => ({ name: pick(['Color', word()]) }),
    'variants.create': () => ({ productId: id('products'), price: amount(), options: [word()], ...variant() }),
    'variants.update': variant,
    'variants.bulkUpdate': () => ({ items: [1, 2].map(() => ({ ...item('variants'), ...variant() })) }),
    'collections.create': () => ({ title: word() }),
    'collections.update': () => some({ title: word(), handle: pick(['kitchen', 'a']) }),
    'inventory.set': () => ({ onHand: count(), reason: 'correction' }),
    'inventory.adjust': () => ({
      delta: count() * pick([1, -1]),
      reason: pick(['sold', 'lost']),
      ...some({ eventId: word() }),
    }),
    'inventory.snapshot': () => ({ onHand: count(), countVersion: count() }),
    'inventory.move': () => ({
      from: pick(['available', 'damaged']),
      to: pick(['available', 'damaged', 'qualityControl']),
      quantity: count(),
    }),
    'inventory.create': () => ({ variantId: id('variants'), locationId: id('locations'), onHand: count() }),
    'promotions.create': () => ({ title: word(), type: pick(['products', 'order']), percentOff: 10, ...terms() }),
    'promotions.update': terms,
    ...afterSalesInputs(state, pick),
    ...supplyInputs(state, pick),
    ...freightInputs(state, pick),
    ...stockInputs(state, pick),
    ...sheetInputs(state, pick),
    'themes.update': look,
    'themes.publish': look,
    'messages.send': mail,
    'messages.saveDraft': mail,
    'messages.updateDraft': () => ({ body: word(), ...some({ attachmentIds: [id('files')] }) }),
    'files.create': () => ({ name: word(), ...pick([{ text: word() }, { base64: '/9j/AA==' }]) }),
    'escalations.create': () => ({ recordId: id(pick(['products', 'orders', 'messages', 'ledger'])), reason: 'other' }),
    'policies.update': () => ({ body: word() }),
  };
  const draw = () => ({
    ...(command.route.path.includes(':id') && { id: id(command.kind) }),
    ...(inputs[command.name]?.() ?? drawInput(command.input, state, pick)),
  });
  const input = pick([true, true, false]) ? linked(draw(), draw(), state, pick, recent) : draw();
  const request = { command: command.name, input, version: findAny(state, input.id ?? '')?.version };
  const twist = pick([...Array(10).fill('none'), 'junk', 'junk', 'stale', 'key', 'dry']);
  if (twist === 'junk') input[pick(Object.keys(command.input.shape))] = pick(JUNK);
  return { ...request, ...{ stale: { version: 99 }, key: { idempotencyKey: word() }, dry: { dryRun: true } }[twist] };
}

function deepFreeze(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const each of Object.values(value)) deepFreeze(each);
}

const ONWARD = /:id\/(?!cancel|reopen|reject)/;

const FAULTS = [REPRICING, { type: 'lost_reply', target: 'promotions' }];

/** Sends one request. Anything that it throws is a bug, since a refusal is returned. */
function sendChecked(store, request) {
  const [before, logged] = [store.state, store.journal.length];
  deepFreeze(before);
  const outcome = store.dispatch(request);
  const acted = outcome.ok && !request.dryRun && !outcome.replayed;
  const entries = store.journal.slice(logged);
  if (!acted && (entries.at(-1).patches.length > 0 || (entries.length === 1 && store.state !== before)))
    throw new Error(`This changed the store, though it was not carried out: ${JSON.stringify(request)}`);
  return acted ? outcome : undefined;
}

function expectSound(store) {
  expect([...faultsInBooks(store.state), ...brokenInvariants(store.state)]).toEqual([]);
}

/**
 * Each seed is one turn: a few tries, until one goes through. After a change, most turns go on to the next thing that can
 * be done with that record, or few records would get to the end of their life cycle.
 */
function play(start, actor, turns, auditEvery = Number.POSITIVE_INFINITY) {
  const store = new Store(start, actor, FAULTS.map(eventOf));
  const changes = [store.history];
  store.keep = (change) => changes.push(change);
  const recent = new Map();
  let [related, made] = [[], 0];
  for (const seed of turns) {
    const random = new Random(String(seed));
    const pick = (choices) => (choices.length > 0 ? random.pick(choices) : undefined);
    const choices = related.length > 0 && random.chance(0.7) ? related : [pick(COMMANDS)];
    related = [];
    for (let tries = 0; tries < 3 * choices.length; tries++) {
      const command = pick(choices);
      const outcome = sendChecked(store, requestFor(command, store.state, pick, recent));
      if (!outcome?.patches.length) continue;
      for (const id of [outcome.result ?? []].flat()) resourceFor(command.kind).present(store.state, id);
      for (const { kind, id, after } of outcome.patches) recent.set(kind, after && id);
      related = COMMANDS.filter(({ kind, route }) => kind === command.kind && ONWARD.test(route.path));
      if (++made % auditEvery === 0) expectSound(store);
      break;
    }
  }
  expectSound(store);
  searchActivity(store, {});
  expect(hashState(Store.recover(start, actor, JSON.parse(JSON.stringify(changes))).state)).toBe(
    hashState(store.state),
  );
  return store;
}

/** With tax and shipping, so that there are odd cents to share. */
const TAXED = { ...SMALL, shop: { ...SMALL.shop, taxPercent: 8.25, shippingRate: 695 } };

const BUSY = addFreight(addAfterSales(addSupply(TAXED)));

function withOrderWork(state) {
  const shop = openStore({ state });
  startOrderWork(shop);
  return shop.store.state;
}

// Set SEQUENCE_SEED and SEQUENCE_RUNS to search further.
const seed = Number(process.env.SEQUENCE_SEED ?? 1);
const numRuns = Number(process.env.SEQUENCE_RUNS ?? 30);
const turnsOf = (length) => fc.array(fc.noBias(fc.nat()), { minLength: length / 2, maxLength: length, size: 'max' });
const actors = fc.noBias(fc.constantFrom(OWNER, OWNER, ASSOCIATE));

test('no sequence of commands unbalances the books, alters an earlier state or strays from its journal', {
  ...LONG,
  timeout: 3_600_000,
}, () => {
  const seen = new Set();
  const starts = [SMALL, withOrderWork(TAXED), addStockWork(TAXED), BUSY, addStockWork(BUSY)];
  fc.assert(
    fc.property(fc.noBias(fc.nat(starts.length - 1)), actors, turnsOf(1000), (which, actor, turns) => {
      const start = starts[which];
      for (const { command, outcome, patches } of play(start, actor, turns, 10).journal) {
        if (outcome === 'refused' || patches.length > 0) seen.add(`${command} ${outcome}`);
        for (const { kind, id, after } of patches) if (!findAny(start, id)) seen.add(`new ${kind} ${after?.status}`);
      }
    }),
    { seed, numRuns, endOnFailure: true },
  );
  const lifeCycles = ['orders delivered', 'returns completed', 'claims completed', 'refunds completed'].concat([
    'purchaseOrders received',
    'workOrders completed',
    'transfers received',
    'holds released',
  ]);
  const wanted = [
    ...COMMANDS.flatMap(({ name }) => [`${name} committed`, `${name} refused`]),
    ...lifeCycles.map((end) => `new ${end}`),
  ];
  const advice = 'If no command creates the kind of record, put one in tests/server/small-store.ts';
  expect(
    wanted.filter((each) => !seen.has(each)),
    advice,
  ).toEqual([]);
});

test('the books of a seeded store add up, before and after such a sequence', () => {
  fc.assert(
    fc.property(fc.noBias(fc.integer({ min: 0, max: 2 ** 32 - 1 })), turnsOf(400), (storeSeed, turns) => {
      const start = seedStore(storeSeed);
      expect([...faultsInBooks(start), ...brokenInvariants(start)]).toEqual([]);
      play(start, OWNER, turns);
    }),
    { seed, numRuns: runs(Math.ceil(numRuns / 10)), endOnFailure: true },
  );
}, 3_600_000);

test('after such a sequence, every link in the admin and the shop leads to a page', async () => {
  await fc.assert(
    fc.asyncProperty(turnsOf(600), async (turns) => {
      const { load, base } = openVisitor({ state: play(addStockWork(BUSY), OWNER, turns).state });
      const found = new Map([[`${base}/admin`, '']]);
      const broken = [];
      for (const [url, from] of found) {
        const { status, html, text } = await load(url);
        if (status !== 200 || /undefined|NaN|\[object/.test(text))
          broken.push(`${status} ${url.slice(base.length)} on ${from}`);
        for (const [, tag] of html.matchAll(/<a( [^>]*)>/g)) {
          const [link] = new URL(attributesOf(tag).href, url).href.split(/[?#]/);
          const isPage = link.startsWith(base) && !/\/(media|export|new|bulk-edit)\b/.test(link.slice(base.length));
          if (isPage && !found.has(link)) found.set(link, url.slice(base.length));
        }
      }
      expect(found.size).toBeGreaterThan(50);
      expect(broken).toEqual([]);
    }),
    { seed, numRuns: runs(Math.ceil(numRuns / 15)), endOnFailure: true },
  );
}, 3_600_000);
