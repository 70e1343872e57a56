import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { balanceOf, paymentStatusOf } from '../../../server/store/payments/lookups.ts';
import { getBalance } from '../../../server/store/payments/queries.ts';
import { paidFor, sharesOf } from '../../../server/store/payments/shares.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { sum } from '../../../server/values/money.ts';
import { addAfterSales } from '../after-sales-store.ts';
import { edited, MARKETING, openStore, SMALL } from '../small-store.ts';

const pay = (amount) => ({ orderId: 'ord_1', amount, method: 'card' });

function paidStore() {
  const shop = openStore();
  shop.must('payments.create', pay('25.00'));
  shop.must('payments.complete', { id: 'pay_1' });
  return shop;
}

test('a payment of 25.00 is made once, and refunded only when completed and only as far as its balance', () => {
  const { store, send, codeOf, row } = openStore();
  for (const _ of [1, 2]) expect(send('payments.create', pay('25.00'), { idempotencyKey: 'k' }).result).toBe('pay_1');
  expect(rows(store.state.payments)).toMatchObject([{ amount: 2500, status: 'pending' }]);
  expect(codeOf('payments.refund', { id: 'pay_1', amount: '12.50' })).toBe('VALIDATION');
  expect(codeOf('payments.complete', { id: 'pay_1' })).toBe('ok');
  expect(row('payments', 'pay_1').status).toBe('completed');
  expect(codeOf('payments.refund', { id: 'pay_1', amount: '12.50' })).toBe('ok');
  expect(codeOf('payments.refund', { id: 'pay_1', amount: '20.00' })).toBe('VALIDATION');
  expect(rows(store.state.refunds)).toMatchObject([{ amount: 1250, status: 'pending' }]);
});

test("pending and completed payments never pass the order's total, and failed or deleted ones make room", () => {
  const { must, codeOf } = openStore();
  must('payments.create', pay('60.00'));
  expect(['9.98', '0.00'].map((amount) => codeOf('payments.create', pay(amount)))).toEqual(Array(2).fill('VALIDATION'));
  must('payments.fail', { id: 'pay_1' });
  must('payments.create', pay('69.97'));
  must('payments.delete', { id: 'pay_2' });
  expect(codeOf('payments.create', pay('69.97'))).toBe('ok');
  expect(['complete', 'delete'].map((verb) => codeOf(`payments.${verb}`, { id: 'pay_1' }))).toEqual([
    'CONFLICT',
    'CONFLICT',
  ]);
});

test('a cancelled order takes no payment, but gives back what it has', () => {
  const { codeOf } = openStore({ state: edited(paidStore().store.state, 'orders', 'ord_1', { status: 'cancelled' }) });
  expect(codeOf('payments.create', pay('1.00'))).toBe('CONFLICT');
  expect(codeOf('payments.refund', { id: 'pay_1', amount: '25.00' })).toBe('ok');
});

test("a refund needs the permission and the payment's latest version, and a failed one frees its amount", () => {
  const { store, must, codeOf, row } = paidStore();
  const all = { id: 'pay_1', amount: '25.00' };
  expect(openStore({ actor: MARKETING, state: store.state }).codeOf('payments.refund', all)).toBe('FORBIDDEN');
  must('payments.refund', all);
  expect(store.journal.at(-1).irreversible).toBe(true);
  must('refunds.fail', { id: 'ref_1' });
  expect(row('payments', 'pay_1').refunded).toBe(0);
  expect(codeOf('payments.refund', all, { version: 2 })).toBe('VERSION_MISMATCH');
  expect(codeOf('refunds.complete', { id: 'ref_1' })).toBe('CONFLICT');
  expect(codeOf('payments.refund', all)).toBe('ok');
});

test("an order's payment status follows its payments and refunds", () => {
  const { store, must, row } = openStore();
  const after = (command, input) => {
    must(command, input);
    return paymentStatusOf(store.state, row('orders', 'ord_1'));
  };
  expect([
    after('payments.create', pay('9.97')),
    after('payments.fail', { id: 'pay_1' }),
    after('payments.create', pay('9.97')),
    after('payments.complete', { id: 'pay_2' }),
    after('payments.create', pay('60.00')),
    after('payments.complete', { id: 'pay_3' }),
    after('payments.refund', { id: 'pay_3', amount: '60.00' }),
    after('payments.refund', { id: 'pay_2', amount: '9.97' }),
  ]).toEqual(['pending', 'unpaid', 'pending', 'partly_paid', 'partly_paid', 'paid', 'partly_refunded', 'refunded']);
});

test('an open order whose payment was sent back is owed and paid again, and overpaid if that refund then fails', () => {
  const { store, must, codeOf, row } = openStore();
  const balance = () => balanceOf(store.state, row('orders', 'ord_1'));
  const payInFull = () => must('payments.complete', { id: must('payments.create', pay('69.97')) });
  must('payments.refund', { id: payInFull(), amount: '69.97' });
  expect(balance()).toMatchObject({ outstanding: 6997, payable: 6997, toRefund: 0 });
  payInFull();
  expect([paymentStatusOf(store.state, row('orders', 'ord_1')), codeOf('payments.create', pay('0.01'))]).toEqual([
    'paid',
    'VALIDATION',
  ]);
  must('refunds.fail', { id: 'ref_1' });
  expect([balance(), brokenInvariants(store.state)]).toMatchObject([{ outstanding: 0, toRefund: 6997 }, []]);
});

test('a part refund is not owed again but can be paid again, and cancelling owes the customer the rest', () => {
  const { store, must, row } = paidStore();
  const balance = () => balanceOf(store.state, row('orders', 'ord_1'));
  must('payments.refund', { id: 'pay_1', amount: '5.00' });
  expect(balance()).toMatchObject({ outstanding: 4497, payable: 4997, toRefund: 0 });
  must('orders.cancel', { id: 'ord_1' });
  expect(balance()).toMatchObject({ outstanding: 0, payable: 0, toRefund: 2000 });
});

test('a refund for goods that were delivered is neither owed nor paid again', () => {
  const { store, must, row } = openStore({ state: addAfterSales(SMALL, { withCases: false }) });
  const id = must('payments.create', { ...pay('139.96'), orderId: 'ord_2' });
  must('payments.complete', { id });
  must('payments.refund', { id, amount: '139.96' });
  expect(balanceOf(store.state, row('orders', 'ord_2'))).toMatchObject({ outstanding: 0, payable: 0, toRefund: 0 });
});

test('tax is shared among lines, and a line among its units, by largest remainder', () => {
  const [bowls, posters] = rows(SMALL.orders)[0].lines;
  // 4.71 over 35.00 and 29.97 is 2.537 and 2.173.
  const state = edited(SMALL, 'orders', 'ord_1', { lines: [{ ...bowls, discount: 500 }, posters], tax: 471 });
  expect(getBalance.output.encode(getBalance.run({ state }, { id: 'ord_1' })).lines).toMatchObject([
    { discount: '5.00', tax: '2.54', paid: '37.54', paidPerUnit: [{ units: 2, each: '18.77' }] },
    {
      tax: '2.17',
      paid: '32.14',
      paidPerUnit: [
        { units: 1, each: '10.72' },
        { units: 2, each: '10.71' },
      ],
    },
  ]);
  expect([1, 2, 3].map((units) => paidFor(rows(state.orders)[0], 'var_5', units))).toEqual([1072, 2143, 3214]);
});

test('the shares of any order add up to the cent', () => {
  const line = fc.record({ unitPrice: fc.integer({ min: 1, max: 99_999 }), quantity: fc.integer({ min: 1, max: 50 }) });
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(99_999), (drawn, tax) => {
      const lines = drawn.map((each, index) => ({ ...each, variantId: `var_${index}`, discount: each.quantity >> 1 }));
      const total = sum(lines.map((each) => each.unitPrice * each.quantity - each.discount)) + tax;
      expect(sum(sharesOf({ lines, tax }).map(({ paid }) => paid))).toBe(total);
      expect(sum(lines.map((each) => paidFor({ lines, tax }, each.variantId, each.quantity)))).toBe(total);
    }),
    { seed: 1 },
  );
});

test.each([
  ['payments', 'pay_1', { amount: 7498 }, /total/],
  ['payments', 'pay_1', { amount: 499 }, /never pass the payment/],
  ['payments', 'pay_1', { status: 'pending' }, /completed/],
  ['refunds', 'ref_1', { amount: 501 }, /add up/],
])('tampering with %s %s as %j breaks an invariant', (kind, id, changes, rule) => {
  const { store, must } = paidStore();
  must('payments.refund', { id: 'pay_1', amount: '5.00' });
  expect(brokenInvariants(edited(store.state, kind, id, changes))).toMatchObject([
    { rule: expect.stringMatching(rule) },
  ]);
});

test.each([0, 1, 2])(
  'seed %i has payments and refunds in every state, and has been paid for what it delivered',
  (seed) => {
    const state = seedStore(seed);
    for (const kind of ['payments', 'refunds']) {
      expect(new Set(rows(state[kind]).map(({ status }) => status))).toEqual(
        new Set(['pending', 'completed', 'failed']),
      );
    }
    const delivered = rows(state.orders).filter(({ status }) => status === 'delivered');
    expect(delivered.filter((order) => !/^paid|refunded/.test(paymentStatusOf(state, order)))).toEqual([]);
  },
);
