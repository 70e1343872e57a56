import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventOf } from '../../../server/engine/faults.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { Store } from '../../../server/engine/store.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { searchActivity } from '../../../server/store/office/activity.ts';
import { COMMANDS, resourceFor } from '../../../server/store/registry.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { findAny } from '../../../server/store/state.ts';
import { Random } from '../../../server/values/random.ts';
import { LONG, runs } from '../../effort.ts';
import { attributesOf } from '../../storefront/html-forms.ts';
import { openVisitor } from '../../storefront/visitor.ts';
import { addAfterSales } from '../after-sales-store.ts';
import { faultsInBooks } from '../books.ts';
import { requestFor } from '../drawn-requests.ts';
import { addFreight } from '../freight-store.ts';
import { startOrderWork, startSplitWork } from '../order-work.ts';
import { ASSOCIATE, OWNER, openStore, REPRICING, SMALL } from '../small-store.ts';
import { addStockWork } from '../stock-store.ts';
import { addSupply } from '../supply-store.ts';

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
function play(start, actor, turns, auditEvery = Number.POSITIVE_INFINITY, commands = COMMANDS) {
  const store = new Store(start, actor, FAULTS.map(eventOf));
  const changes = [store.history];
  store.keep = (change) => changes.push(change);
  const recent = new Map();
  let [related, made] = [[], 0];
  for (const seed of turns) {
    const random = new Random(String(seed));
    const pick = (choices) => (choices.length > 0 ? random.pick(choices) : undefined);
    const choices = related.length > 0 && random.chance(0.7) ? related : [pick(commands)];
    related = [];
    for (let tries = 0; tries < 3 * choices.length; tries++) {
      const command = pick(choices);
      const outcome = sendChecked(store, requestFor(command, store.state, pick, recent));
      if (!outcome?.patches.length) continue;
      for (const id of [outcome.result ?? []].flat()) resourceFor(command.kind).present(store.state, id);
      for (const { kind, id, after } of outcome.patches) recent.set(kind, after && id);
      related = commands.filter(({ kind, route }) => kind === command.kind && ONWARD.test(route.path));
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

function withOrderWork(state, start = startOrderWork) {
  const shop = openStore({ state });
  start(shop);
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
        // A wait changes no record itself.
        if (outcome === 'refused' || patches.length > 0 || command === 'clock.wait') seen.add(`${command} ${outcome}`);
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
    // These stores have no season. A season's own tests play random commands in one.
    ...COMMANDS.flatMap(({ name }) => [
      ...(name.startsWith('season.') ? [] : [`${name} committed`]),
      `${name} refused`,
    ]),
    ...lifeCycles.map((end) => `new ${end}`),
  ];
  const advice = 'If no command creates the kind of record, put one in tests/server/small-store.ts';
  expect(
    wanted.filter((each) => !seen.has(each)),
    advice,
  ).toEqual([]);
});

/** Each theme draws from a few commands alone, so that they meet each other's records often. */
test.each([
  [
    'split orders',
    /^(orders|shipments|returns|locations)\.|^inventory\.(set|adjust|create|delete)/,
    (row) => row.lines?.some((line) => line.elsewhere),
    'orders.create orders.checkout orders.changeLines orders.move orders.cancel orders.delete shipments.ship',
  ],
  [
    'options and bulk changes',
    /Option$|^products\.update|\.bulkUpdate$|^(variants|holds)\.(create|delete)|^orders\.(create|changeLines)|^locations\.(close|reopen)/,
    () => true,
    'products.addOption products.update products.removeOption inventory.bulkUpdate holds.bulkUpdate',
  ],
])('the books add up through dense work on %s', { ...LONG, timeout: 3_600_000 }, (_, names, isOfInterest, wanted) => {
  const start = withOrderWork(TAXED, startSplitWork);
  const commands = COMMANDS.filter(({ name }) => names.test(name));
  const seen = new Set();
  fc.assert(
    fc.property(turnsOf(80), (turns) => {
      for (const { command, patches } of play(start, OWNER, turns, 1, commands).journal)
        if (patches.some(({ before, after }) => [before, after].some((row) => row && isOfInterest(row))))
          seen.add(command);
    }),
    { seed, numRuns: numRuns * 2, endOnFailure: true },
  );
  expect(wanted.split(' ').filter((name) => !seen.has(name))).toEqual([]);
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
