import { expect, onTestFinished, test, vi } from 'vitest';
import { hashState } from '../../../server/engine/hash.ts';
import { rows } from '../../../server/engine/table.ts';
import { Transaction } from '../../../server/engine/transaction.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { SEEDS } from '../../../server/store/registry.ts';
import { buildStore, seedStore } from '../../../server/store/seed/seed-store.ts';
import { seeds } from '../../effort.ts';
import { faultsInBooks } from '../books.ts';
import { edited, OWNER, SMALL } from '../small-store.ts';

test.each(seeds(0, 2, 77, 2 ** 32 - 1))('seed %i gives a lived-in store whose history adds up', (seed) => {
  const state = seedStore(seed);
  expect(
    ['products', 'locations', 'customers', 'orders', 'promotions'].map((kind) => rows(state[kind]).length),
  ).toEqual([250, 3, 400, 600, 20]);
  expect(Math.abs(rows(state.variants).length - 700)).toBeLessThan(100);
  expect(new Set(rows(state.orders).map((order) => order.status))).toEqual(
    new Set(['pending', 'confirmed', 'partly_shipped', 'shipped', 'delivered', 'cancelled']),
  );
  expect(rows(state.customers).filter((each) => !each.email.endsWith('.example'))).toEqual([]);
  expect(rows(state.ledger).filter((line) => line.createdAt > state.now)).toEqual([]);
  expect([...brokenInvariants(state), ...faultsInBooks(state)]).toEqual([]);
});

test('a seed gives the same store when built afresh in another year', () => {
  const first = seedStore(1);
  vi.setSystemTime('2033-07-01');
  const second = buildStore(1);
  vi.useRealTimers();
  expect(hashState(second)).toBe(hashState(first));
});

const TINY = {
  hash: 'two products',
  products: ['Jug', 'Bowl'].map((title) => ({
    listing: { title, status: 'active', variants: [{ price: '20.00', cost: '8.00' }] },
    quantities: [undefined],
  })),
};

test.each([
  ['the samples', undefined],
  ['a catalog so small that events find nothing to act on', TINY],
])('with %s, a seed gives the same store whichever seeds went on from its past before', (_, own) => {
  for (const seed of [37, 69, 5, 101, 4005]) {
    const state = seedStore(seed, own);
    expect(hashState(state), `seed ${seed}`).toBe(hashState(buildStore(seed, { own })));
    expect([...brokenInvariants(state), ...faultsInBooks(state)]).toEqual([]);
  }
});

test('seeds with one past have the same products and other open orders, and a held-out seed has another past', () => {
  const [first, second, heldOut] = [5, 37, 1_000_005].map((seed) => seedStore(seed));
  const titles = (state) => rows(state.products).map(({ title }) => title);
  const buyers = (state) =>
    rows(state.orders).flatMap((order) => (order.status === 'delivered' ? [] : order.customerId));
  expect(titles(second)).toEqual(titles(first));
  expect(
    buyers(second)
      .slice(-20)
      .filter((id, at) => id === buyers(first).slice(-20)[at]).length,
  ).toBeLessThan(3);
  expect(titles(heldOut)).not.toEqual(titles(first));
});

test('different seeds give different stores', () => {
  expect(hashState(seedStore(1))).not.toBe(hashState(seedStore(2)));
});

test.each([
  ['inventory', 'inv_2', { onHand: 6 }, /ledger/],
  ['inventory', 'inv_2', { damaged: 6 }, /negative/],
  ['orders', 'ord_1', { status: 'cancelled' }, /committed/],
  ['orders', 'ord_1', { total: 1 }, /total/],
  ['variants', 'var_2', { sku: 'bowl' }, /SKU/],
  ['products', 'prod_2', { handle: 'mug' }, /handle/],
  ['promotions', 'promo_1', { usedCount: 2 }, /uses/],
  ['messages', 'msg_1', { attachmentIds: ['file_9'] }, /attachments/],
])('tampering with %s %s as %j breaks an invariant', (kind, id, changes, rule) => {
  expect(brokenInvariants(edited(SMALL, kind, id, changes))).toContainEqual({
    id: expect.any(String),
    rule: expect.stringMatching(rule),
  });
});

test.each([
  ['inventory', 'onHand', /ledger sums/],
  ['inventory', 'committed', /open order lines/],
  ['inventory', 'incoming', /purchases and transfers/],
  ['orders', 'discount', /shares of its discount/],
  ['orders', 'total', /shares of its units/],
  ['payments', 'amount', /never pass the total/],
  ['refunds', 'amount', /refunds never pass/],
])('the independent audit notices one too many in %s.%s', (kind, field, fault) => {
  const tx = new Transaction(seedStore(1), OWNER);
  for (const row of rows(tx.state[kind])) tx.update(kind, row.id, { [field]: row[field] + 1 });
  expect(faultsInBooks(tx.state)).toContainEqual(expect.stringMatching(fault));
});

test('seeding in place gives the store that immutable writes do, as plain data', () => {
  const state = seedStore(2);
  expect(hashState(state)).toBe(hashState(buildStore(2, { inPlace: false })));
  expect(Object.keys(state.orders)).toEqual(['prefix', 'slots', 'chunks']);
});

test('a store can be seeded at a multiple of its size', () => {
  const state = buildStore(1, { size: 2 });
  expect(['products', 'customers', 'orders'].map((kind) => rows(state[kind]).length)).toEqual([497, 800, 1200]);
  expect(brokenInvariants(state)).toEqual([]);
});

test("a new area's seed can draw at random without changing the rest of the store", () => {
  const usual = hashState(seedStore(1));
  const drawn = [];
  SEEDS.push(function seedNewArea(timeline) {
    timeline.onDay(30, () => drawn.push(timeline.builder.random.next()));
  });
  onTestFinished(() => SEEDS.pop());
  expect(hashState(buildStore(1))).toBe(usual);
  expect(drawn).toHaveLength(1);
});
