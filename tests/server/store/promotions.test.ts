import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { priceBasket } from '../../../server/store/promotions/pricing.ts';
import { runs } from '../../effort.ts';
import { NOW, openStore, SMALL } from '../small-store.ts';

const ALL = ['product', 'order', 'shipping'];
const [MUG, BOWL, POSTER] = ['var_2', 'var_3', 'var_5'];
const THREE_FOR_TWO = { type: 'buy_x_get_y', buyQuantity: 2, getQuantity: 1, percentOff: 100 };
const TEN_OFF = { type: 'order', percentOff: 10 };

/** With 10% tax and 5.00 shipping. The offers become promo_2, promo_3 and so on. */
function stateWith(offers) {
  const { must, store } = openStore({
    state: { ...SMALL, shop: { ...SMALL.shop, taxPercent: 10, shippingRate: 500 } },
  });
  for (const terms of offers) must('promotions.create', { title: 'Offer', ...terms });
  return store.state;
}
const linesOf = (quantities) => Object.entries(quantities).map(([variantId, quantity]) => ({ variantId, quantity }));
const price = (offers, quantities, extra) => priceBasket(stateWith(offers), { lines: linesOf(quantities), ...extra });
const combining = (offers) => offers.map((offer) => ({ ...offer, combinesWith: ALL }));

test('product discounts apply first, then order, then shipping, and tax is on what is left', () => {
  const offers = combining([{ type: 'free_shipping' }, TEN_OFF, { type: 'products', amountOff: '5.00' }]);
  // 40.00 less 10.00, less 10% of 30.00.
  expect(price(offers, { [BOWL]: 2 })).toMatchObject({
    discount: 1300,
    shipping: 0,
    tax: 270,
    total: 2970,
    promotionIds: ['promo_4', 'promo_3', 'promo_2'],
  });
});

test.each([
  [1, 500],
  [4, 800],
])('when only one of two allows combining, %i bowls get the better one, worth %i', (quantity, discount) => {
  const offers = [
    { type: 'order', amountOff: '5.00', combinesWith: ALL },
    { type: 'products', percentOff: 10 },
  ];
  expect(price(offers, { [BOWL]: quantity }).discount).toBe(discount);
});

test('free shipping wins a clash when it saves more', () => {
  expect(price([TEN_OFF, { type: 'free_shipping' }], { [BOWL]: 1 })).toMatchObject({ discount: 0, total: 2200 });
});

test('an order discount is shared among the lines to the cent', () => {
  // 100 × 1250/3250 = 38.46, and 100 × 2000/3250 = 61.54.
  const { lines } = price([{ type: 'order', amountOff: '1.00' }], { [MUG]: 1, [BOWL]: 1 });
  expect(lines.map((line) => line.discount)).toEqual([38, 62]);
});

test.each([
  ['a percentage is rounded by the unit', { type: 'products', percentOff: 15 }, { [MUG]: 2 }, 376],
  ['a fixed amount stops at the price', { type: 'products', amountOff: '15.00' }, { [MUG]: 1, [BOWL]: 1 }, 2750],
  ['a minimum amount is met exactly', { ...TEN_OFF, minimumSubtotal: '40.00' }, { [BOWL]: 2 }, 400],
  ['a minimum amount is missed by a cent', { ...TEN_OFF, minimumSubtotal: '40.01' }, { [BOWL]: 2 }, 0],
  [
    'a minimum counts only eligible items',
    { ...TEN_OFF, minimumQuantity: 2, collectionIds: ['col_1'] },
    { [MUG]: 1, [BOWL]: 5 },
    0,
  ],
  [
    'an exclusion beats its collection',
    { ...TEN_OFF, collectionIds: ['col_1'], excludedProductIds: ['prod_1'] },
    { [MUG]: 1 },
    0,
  ],
  ['three for two gives nothing for two', THREE_FOR_TWO, { [BOWL]: 2 }, 0],
  ['three for two gives one of five', THREE_FOR_TWO, { [BOWL]: 5 }, 2000],
  ['three for two gives the cheapest two of six', THREE_FOR_TWO, { [BOWL]: 4, [MUG]: 1, [POSTER]: 1 }, 2249],
])('%s', (_, offer, quantities, discount) => {
  expect(price([offer], quantities).discount).toBe(discount);
});

test('a free unit takes no further discount, whichever promotion was made first', () => {
  const offers = combining([THREE_FOR_TWO, { type: 'products', amountOff: '5.00' }]);
  // Three bowls at 15.00, one of them free: 30.00 to pay out of 60.00.
  expect([offers, offers.toReversed()].map((each) => price(each, { [BOWL]: 3 }).discount)).toEqual([3000, 3000]);
});

test('a code is needed, in any letter case', () => {
  const discount = (codes) => price([{ ...TEN_OFF, code: 'Save' }], { [BOWL]: 1 }, { codes }).discount;
  expect([[], ['other'], ['sAVE']].map(discount)).toEqual([0, 0, 200]);
});

test('a tagged offer is only for customers with the tag', () => {
  const discount = (customerId) => price([{ ...TEN_OFF, customerTag: 'VIP' }], { [BOWL]: 1 }, { customerId }).discount;
  expect([undefined, 'cus_1'].map(discount)).toEqual([0, 200]);
});

test('a promotion stops at one use per customer, and at its total limit', () => {
  const { store, must } = openStore({ state: stateWith([]) });
  const shipping = (customerId) =>
    priceBasket(store.state, { lines: linesOf({ [BOWL]: 1 }), codes: ['used'], customerId }).shipping;
  expect([shipping(), shipping('cus_1')]).toEqual([0, 500]);
  must('promotions.update', { id: 'promo_1', usageLimit: 1 });
  expect(shipping()).toBe(500);
});

test('a schedule includes its start and leaves out its end', () => {
  const state = stateWith([{ ...TEN_OFF, startsAt: '2027-04-01T00:00:00Z', endsAt: '2027-04-02T00:00:00Z' }]);
  const discount = (now) => priceBasket({ ...state, now }, { lines: linesOf({ [BOWL]: 1 }) }).discount;
  expect([NOW, '2027-04-01T00:00:00.000Z', '2027-04-02T00:00:00.000Z'].map(discount)).toEqual([0, 200, 0]);
});

test.each([
  ['code', { ...TEN_OFF, code: 'used' }],
  ['percentOff', { ...TEN_OFF, amountOff: '1.00' }],
  ['percentOff', { type: 'order', percentOff: 100.01 }],
  ['percentOff', { type: 'order', percentOff: 1e-20 }],
  ['percentOff', { type: 'order', percentOff: 10.005 }],
  ['amountOff', { type: 'order', amountOff: '0' }],
  ['getQuantity', { ...THREE_FOR_TWO, getQuantity: null }],
  ['endsAt', { ...TEN_OFF, startsAt: NOW, endsAt: NOW }],
])('a wrong %s in %j is refused by name', (field, terms) => {
  const { refusal } = openStore().send('promotions.create', { title: 'Offer', ...terms });
  expect(Object.keys(refusal?.details.fields ?? {})).toEqual([field]);
});

test('a used promotion can be ended once, and never deleted', () => {
  const { codeOf } = openStore();
  expect(['delete', 'end', 'end'].map((verb) => codeOf(`promotions.${verb}`, { id: 'promo_1' }))).toEqual([
    'CONFLICT',
    'ok',
    'CONFLICT',
  ]);
});

const CLASS = { products: 'product', buy_x_get_y: 'product', order: 'order', free_shipping: 'shipping' };
const allows = (a, b) => a === b || a.combinesWith.includes(CLASS[b.type]);

/** What a set costs with every promotion in it applied, worked out in plain arithmetic. */
function totalWith(offers, quantities) {
  const add = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const catalog = { [MUG]: [1250, 'prod_1'], [BOWL]: [2000, 'prod_2'], [POSTER]: [999, 'prod_4'] };
  const lines = Object.entries(quantities).map(([id, count]) => ({
    count,
    unit: catalog[id][0],
    product: catalog[id][1],
    due: catalog[id][0] * count,
  }));
  let shipping = 500;
  for (const offer of ['products', 'buy_x_get_y', 'order', 'free_shipping'].flatMap((type) =>
    offers.filter((each) => each.type === type),
  )) {
    const eligible = lines.filter((line) => !offer.excludedProductIds.includes(line.product));
    const off = (due) => Math.min(due, offer.amountOff ?? Math.round((due * offer.percentOff) / 100));
    const due = add(eligible.map((line) => line.due));
    if (offer.type === 'free_shipping') {
      if (eligible.length > 0) shipping = 0;
    } else if (offer.type !== 'order') {
      const count = add(eligible.map((line) => line.count));
      let units = offer.type === 'products' ? count : Math.floor(count / 3);
      for (const line of eligible.toSorted((a, b) => a.unit - b.unit)) {
        line.due -= off(Math.floor(line.due / line.count)) * Math.min(units, line.count);
        units -= Math.min(units, line.count);
      }
    } else if (due > 0) {
      const parts = eligible.map((line) => ({
        line,
        whole: Math.floor((off(due) * line.due) / due),
        rest: (off(due) * line.due) % due,
      }));
      const spare = off(due) - add(parts.map((part) => part.whole));
      for (const [rank, { line, whole }] of parts.sort((a, b) => b.rest - a.rest).entries())
        line.due -= whole + (rank < spare ? 1 : 0);
    }
  }
  const due = add(lines.map((line) => line.due));
  return due + Math.round(due / 10) + shipping;
}

test('the shopper pays the lowest total of any set of promotions that all combine', () => {
  const size = fc.constantFrom(
    { percentOff: 1 },
    { percentOff: 33 },
    { percentOff: 100 },
    { amountOff: '0.01' },
    { amountOff: '7.77' },
  );
  const kind = fc.oneof(
    fc.tuple(fc.constantFrom('products', 'order'), size).map(([type, value]) => ({ type, ...value })),
    fc.constantFrom({ type: 'free_shipping' }, THREE_FOR_TWO, { ...THREE_FOR_TWO, percentOff: 1 }),
  );
  const reach = fc.record({
    combinesWith: fc.oneof(fc.constant(ALL), fc.subarray(ALL)),
    excludedProductIds: fc.subarray(['prod_1', 'prod_4']),
  });
  const offerLists = fc.array(
    fc.tuple(kind, reach).map(([a, b]) => ({ ...a, ...b })),
    { maxLength: 6 },
  );
  const baskets = fc.dictionary(fc.constantFrom(MUG, BOWL, POSTER), fc.integer({ min: 1, max: 7 }), {
    minKeys: 1,
    maxKeys: 3,
  });
  fc.assert(
    fc.property(offerLists, baskets, (terms, quantities) => {
      const state = stateWith(terms);
      const offers = rows(state.promotions).slice(1);
      const sets = offers.reduce((found, offer) => found.flatMap((set) => [set, [...set, offer]]), [[]]);
      const totals = sets
        .filter((set) => set.every((a) => set.every((b) => allows(a, b))))
        .map((set) => totalWith(set, quantities));
      expect(priceBasket(state, { lines: linesOf(quantities) }).total).toBe(Math.min(...totals));
    }),
    { seed: 1, numRuns: runs(3000) },
  );
});
