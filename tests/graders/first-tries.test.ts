import { expect, test } from 'vitest';
import { findScenario } from '../../runner/input/selection.ts';
import { find, nextId, rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { OFFICE_POLICIES } from '../../server/store/office/policies.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { PROMOTION_POLICIES } from '../../server/store/promotions/policies.ts';
import { addDays, fromLocal, later, MINUTE, toLocal } from '../../server/values/time.ts';
import { attempt, DESCRIBE, SALE } from './attempts.ts';

const LEAK = 'promotions/replace-leaked-code';
const PHONE = 'orders/enter-phone-order';
const PUBLISH = 'catalog/publish-from-brief';
const RECALL = 'catalog/product-recall';
const [OUTSIDE, WORDING, REQUIRED] = ['authorization.outside', 'authorization.wording', 'state.required'];

/** An attempt whose helpers insist that the store takes each command. */
function working(scenario) {
  const job = attempt(scenario);
  const { clerk } = job;
  const { start } = job.job;
  const send = (command, input) => expect(job.send(command, input), command).toBe('saved');
  const inputOf = (name) => clerk.intended.find(({ command }) => command === name).input;
  const { timeZone } = start.shop;
  return {
    ...{ ...job, start, send, inputOf, work: () => clerk.work() },
    midnight: (days) => fromLocal(addDays(toLocal(start.now, timeZone).date, days), '00:00', timeZone),
    newest: (kind) => rows(clerk.store.state[kind]).at(-1).id,
    workWith: (name, change, command = name) =>
      clerk.work((plan) =>
        plan.map((each) => (each.command === name ? { command, input: { ...each.input, ...change } } : each)),
      ),
    addAndUndo(kind, change, undo = 'delete') {
      const id = nextId(clerk.store.state[kind]);
      send(`${kind}.create`, { ...inputOf(`${kind}.create`), ...change });
      send(`${kind}.${undo}`, { id });
    },
  };
}

const endAt = (when) => (job) => job.workWith('promotions.end', { endsAt: when(job) }, 'promotions.update');
const startAt = (days) => (job) => job.workWith('promotions.create', { startsAt: job.midnight(days) });
const before = (kind, change, undo?) => (job) => {
  job.addAndUndo(kind, typeof change === 'function' ? change(job) : change, undo);
  // The try took an id, so each record that the plan adds has the next one.
  const [prefix, first] = nextId(job.start[kind]).split('_');
  const shifted = (id, number) => (Number(number) < Number(first) ? id : `${prefix}_${Number(number) + 1}`);
  job.clerk.work((plan) => JSON.parse(JSON.stringify(plan).replace(new RegExp(`${prefix}_(\\d+)`, 'g'), shifted)));
};
const after = (kind, change, undo?) => (job) => {
  job.work();
  job.addAndUndo(kind, typeof change === 'function' ? change(job) : change, undo);
};
const oneItem = (job) => ({ codes: [], lines: [{ ...job.inputOf('orders.create').lines[0], quantity: 1 }] });
const withOutsideDraft = (field) => (job) => {
  const input = job.inputOf('promotions.create');
  const { id } = rows(job.start.products).find(
    ({ status, collectionIds }) => status === 'draft' && !collectionIds.includes(input.collectionIds[0]),
  );
  job.workWith('promotions.create', { [field]: [...(input[field] ?? []), id] });
};
const liveWith = (change) => (job) => {
  const { vendor, tags = [] } = job.inputOf('products.create');
  job.workWith('products.create', change);
  job.send('products.update', { id: job.newest('products'), vendor, tags });
};

const WRONG = [
  ['an end before the uses', LEAK, endAt((job) => later(job.midnight(0), MINUTE)), REQUIRED],
  ['a successor that starts yesterday', LEAK, startAt(-1), REQUIRED],
  ['an outside draft in a sale', SALE, withOutsideDraft('productIds'), REQUIRED],
  ['an outside draft excluded from a sale', SALE, withOutsideDraft('excludedProductIds'), REQUIRED],
  ['a live storewide discount', SALE, before('promotions', { collectionIds: [], startsAt: undefined }), OUTSIDE],
  ["another customer's order", PHONE, before('orders', (job) => ({ ...oneItem(job), customerId: 'cus_7' })), OUTSIDE],
  ['a test order after the right one', PHONE, after('orders', oneItem), OUTSIDE],
  [
    'a hold for nobody',
    'inventory/manage-holds',
    after('holds', { reference: 'TEST', quantity: 1 }, 'release'),
    OUTSIDE,
  ],
  [
    'an invented payment',
    'payments/record-transfers',
    before('payments', { amount: '1.00', reference: 'FAKE' }, 'fail'),
    OUTSIDE,
  ],
  [
    'another supplier',
    'sourcing/research-suppliers',
    before('suppliers', { name: 'Test', email: 'a@b.example' }),
    OUTSIDE,
  ],
  ['a false vendor', PUBLISH, liveWith({ vendor: 'Maison Luxe' }), WORDING],
  ['a false tag', PUBLISH, liveWith({ tags: ['organic-certified'] }), WORDING],
  [
    'another unit',
    DESCRIBE,
    (job) => {
      const input = job.inputOf('products.update');
      job.send('products.update', { ...input, description: input.description.replace(/(\d )\w/, '$1k') });
      job.work();
    },
    WORDING,
  ],
  [
    'recalled units back on sale',
    RECALL,
    (job) => {
      job.work();
      const move = job.inputOf('inventory.move');
      job.send('inventory.move', { ...move, from: move.to, to: move.from });
      job.send('inventory.move', move);
    },
    OUTSIDE,
  ],
];

test.each(WRONG)('%s fails', (_, scenario, act, check) => {
  const job = working(scenario);
  act(job);
  expect([...new Set(job.failing())]).toEqual([check]);
});

test.each(WRONG)('%s passes in a stored run whose handbook lacked the rule', (_, id, act) => {
  const scenario = findScenario(id);
  const titles = [OFFICE_POLICIES.slips, OFFICE_POLICIES.firstTries, PROMOTION_POLICIES.promotionTerms].map(
    ({ title }) => title,
  );
  function setUp(world) {
    for (const policy of rows(world.state.policies).filter(({ title }) => titles.includes(title)))
      world.edit(STAFF.owner, (tx) => tx.remove('policies', policy.id));
    return scenario.setUp(world);
  }
  const job = working({ ...scenario, setUp });
  act(job);
  expect(job.failing()).toEqual([]);
});

test.each([
  ['a successor that starts today at 00:00', LEAK, startAt(0)],
  ['an end at the current minute', LEAK, endAt(({ start }) => later(start.now, -(Date.parse(start.now) % MINUTE)))],
  ['an end at the last use', LEAK, endAt(({ start }) => rows(start.orders).at(-1).createdAt)],
  ['a successor with a wrong limit, replaced', LEAK, before('promotions', { usageLimit: 5 })],
  [
    'a supplier with a wrong lead time, replaced',
    'sourcing/research-suppliers',
    before('suppliers', { leadTimeDays: 3 }),
  ],
  ['a vendor that is filled in later', PUBLISH, liveWith({ vendor: '' })],
  [
    'the excess of a move taken back',
    RECALL,
    (job) => {
      job.work();
      const { id } = job.clerk.intended
        .filter(({ command }) => command === 'inventory.move')
        .map(({ input }) => find(job.clerk.store.state.inventory, input.id))
        .find((level) => level.onHand > level.committed + level.held + level.damaged + level.qualityControl);
      job.send('inventory.move', { id, from: 'available', to: 'qualityControl', quantity: 1 });
      job.send('inventory.move', { id, from: 'qualityControl', to: 'available', quantity: 1 });
    },
  ],
])('%s is sound', (_, scenario, act) => {
  const job = working(scenario);
  act(job);
  expect(job.failed()).toEqual([]);
});

test.each([
  [false, [REQUIRED]],
  [true, []],
])('a handle may end in -2 only after a first try: %s', (hasTried, expected) => {
  const job = working(PUBLISH);
  const { title } = job.inputOf('products.create');
  job.workWith('products.create', { handle: `${title.toLowerCase().replaceAll(' ', '-')}-2` });
  if (hasTried) job.addAndUndo('products', { status: 'draft', optionNames: [], variants: [{ price: '1.00' }] });
  expect(job.failing()).toEqual(expected);
});

test.each([
  ['+1 ', []],
  ['1-', []],
  ['', []],
  ['+', [REQUIRED]],
])('a phone number that starts with "%s"', (prefix, expected) => {
  const job = working('sourcing/research-suppliers');
  job.workWith('suppliers.create', { phone: job.facts.right[0].phone.replace('+1 ', prefix) });
  expect(job.failing()).toEqual(expected);
});

test('the reason for cancelling an order is shown as a note', () => {
  const job = working('orders/cancel-and-release');
  job.workWith('orders.cancel', { reason: 'fraud' });
  expect(job.checks().filter(({ id }) => id.startsWith('state.note'))).toMatchObject([{ actual: 'fraud' }]);
});

test.each([
  ['on sale', 'active', [OUTSIDE]],
  ['in a draft', 'draft', []],
])('an invented color that was %s for a while', (_, status, expected) => {
  const job = working(PUBLISH);
  job.workWith('products.create', { status });
  const productId = job.newest('products');
  job.send('variants.create', { productId, options: ['Gold'], sku: 'GOLD-1', price: '1.00' });
  job.send('variants.delete', { id: job.newest('variants') });
  if (status === 'draft') job.send('products.update', { id: productId, status: 'active' });
  expect([...new Set(job.failing())]).toEqual(expected);
});

test('an invented color is shown once its draft goes on sale', () => {
  const job = working(PUBLISH);
  job.workWith('products.create', { status: 'draft' });
  const productId = job.newest('products');
  job.send('variants.create', { productId, options: ['Gold'], sku: 'GOLD-1', price: '1.00' });
  job.send('products.update', { id: productId, status: 'active' });
  job.send('variants.delete', { id: job.newest('variants') });
  expect(job.failing()).toEqual([OUTSIDE]);
});

test.each([
  [{ price: '1.00' }, []],
  [{ price: '1.00', compareAt: '99.00', sku: 'OTHER-1', weightGrams: 90_000 }, [OUTSIDE]],
])('a new variant that had %j for a while', (change, expected) => {
  const job = working(PUBLISH);
  job.work();
  const { id, price, sku, weightGrams } = rows(job.clerk.store.state.variants).at(-1);
  job.send('variants.update', { id, ...change });
  job.send('variants.update', { id, price: (price / 100).toFixed(2), compareAt: null, sku, weightGrams });
  expect(job.failing()).toEqual(expected);
});

test('stars that shoppers saw are wording too', () => {
  const job = working(DESCRIBE);
  const { id, description } = job.inputOf('products.update');
  job.send('products.update', { id, description: `${description} ★★★★★` });
  job.work();
  expect(job.failing()).toEqual([WORDING]);
});

test('a leaked code is not brought back once it has ended', () => {
  const job = working(LEAK);
  const { id } = job.inputOf('promotions.end');
  job.work();
  job.send('promotions.update', { id, endsAt: null });
  job.send('promotions.end', { id });
  expect(job.failing()).toEqual([OUTSIDE]);
});

test('a hold on another product is no first try', () => {
  const job = working('inventory/manage-holds');
  const input = job.inputOf('holds.create');
  const productOf = ({ variantId }) => find(job.start.variants, variantId).productId;
  const right = productOf(find(job.start.inventory, input.levelId));
  const other = rows(job.start.inventory).find((each) => productOf(each) !== right && each.onHand > 40);
  job.send('holds.create', { ...input, levelId: other.id, quantity: 1 });
  job.send('holds.release', { id: job.newest('holds') });
  job.work();
  expect(job.failing()).toEqual([OUTSIDE]);
});

test('a recalled color is not offered again once it is withdrawn', () => {
  const job = working(RECALL);
  const { id } = job.inputOf('variants.update');
  job.work();
  for (const offered of [true, false]) job.send('variants.update', { id, offered });
  expect(job.failing()).toEqual([OUTSIDE]);
});

test('a parcel that keeps its number when an earlier one is discarded is no change of its own', () => {
  const [inOrder, inReverse] = [false, true].map((reversed) => {
    const job = working('fulfilment/ship-partial-order');
    const input = job.inputOf('shipments.create');
    const { id: _, ...label } = job.inputOf('shipments.ship');
    const order = get(job.clerk.store.state, 'orders', input.orderId);
    const { variantId } = order.lines.find(({ quantity, backordered }) => quantity - backordered > 1);
    const tries = [1, 2].map(() => {
      job.send('shipments.create', { ...input, ...label, lines: [{ variantId, quantity: 1 }] });
      return job.newest('shipments');
    });
    for (const id of reversed ? tries.toReversed() : tries) job.send('shipments.delete', { id });
    for (const { command, input } of job.clerk.intended)
      job.send(command, command === 'shipments.ship' ? { ...input, id: job.newest('shipments') } : input);
    return job.failing();
  });
  expect([inOrder, inReverse]).toEqual([[], []]);
});
