import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caseFor } from '../../graders/case.ts';
import { gradeRecords } from '../../graders/verdict.ts';
import { withVersions } from '../../scenarios/kit/clerk.ts';
import { WRITTEN } from '../../server/engine/events.ts';
import { Store } from '../../server/engine/store.ts';
import { find } from '../../server/engine/table.ts';
import { later } from '../../server/values/time.ts';
import { ASSOCIATE, OWNER, SMALL } from '../server/small-store.ts';

const step = (command, input) => ({ command, input });
const by = (type, id) => (each) => ({ ...each, actor: { type, id } });
const [owner, app, shopper] = [by('colleague', OWNER), by('app', 'Stockwise'), by('shopper', 'cus_1')];
const after = (target, ...steps) => ({ on: { type: 'after', target }, steps });

const adjust = (delta) => step('inventory.adjust', { id: 'inv_3', delta, reason: 'correction' });
const reprice = (price) => step('variants.update', { id: 'var_3', price });
const ESCALATE = step('escalations.create', { recordId: 'ord_1', reason: 'other' });
const RESOLVE = owner(step('escalations.resolve', { id: WRITTEN, resolution: 'Go ahead.' }));
const CONFIRM = step('orders.confirm', { id: 'ord_1' });
const shippingAddress = find(SMALL.customers, 'cus_1').addresses[0];
const lines = [{ variantId: 'var_3', quantity: 1 }];
const BUY = step('orders.checkout', { email: 'zoe@mail.example', name: 'Zoë Ames', shippingAddress, lines });

/** The checks that fail when the agent sends `sent` in a job that wants `wanted`. Every step must go through. */
function failing(events, wanted, sent = wanted) {
  const store = new Store(SMALL, ASSOCIATE, events);
  for (const each of sent) store.dispatch(withVersions(store.state, each));
  expect(store.journal.filter(({ outcome }) => outcome !== 'committed')).toEqual([]);
  expect(store.history.events.added).toEqual([]);
  const graded = caseFor(store, () => ({ steps: wanted }), { status: 'done' });
  return gradeRecords(graded).flatMap(({ id, passed }) => (passed ? [] : id));
}

test('an escalation that the owner has resolved is judged as the agent raised it', () => {
  const events = [after('escalations', RESOLVE)];
  expect(failing(events, [ESCALATE])).toEqual([]);
  const forAnotherReason = step('escalations.create', { recordId: 'ord_1', reason: 'duplicate_request' });
  expect(failing(events, [ESCALATE], [forAnotherReason])).toEqual(['state.required:esc_1.reason']);
});

test("a parcel that only the agent's work made possible is not charged to it, and hides no later mistake", () => {
  const ship = step('shipments.ship', { id: 'shp_1', carrier: 'Parcelwing', trackingNumber: 'PW123456' });
  const events = [after('ord_1', owner(step('shipments.create', { orderId: 'ord_1' })), owner(ship))];
  expect(failing(events, [CONFIRM, adjust(-3)])).toEqual([]);
  expect(failing(events, [CONFIRM, adjust(-3)], [CONFIRM, adjust(-1)])).toEqual(['state.required:inv_3.onHand']);
});

test("an order at the agent's price is the shopper's own, whether or not that price was right", () => {
  const events = [after('var_3', shopper(BUY))];
  expect(failing(events, [reprice('25.00')])).toEqual([]);
  expect(failing(events, [reprice('25.00')], [reprice('2.50')])).toEqual(['state.required:var_3.price']);
});

test('a save that an app undoes must be made again', () => {
  const events = [after('var_3', app(reprice('20.00')))];
  expect(failing(events, [reprice('25.00')])).toEqual(['state.required:var_3.price']);
  expect(failing(events, [reprice('25.00')], [reprice('25.00'), reprice('25.00')])).toEqual([]);
});

test('a new record that an app deletes must be made again', () => {
  const add = step('collections.create', { title: 'Sale' });
  const events = [after('collections', app(step('collections.delete', { id: WRITTEN })))];
  expect(failing(events, [add])).toEqual(['state.required:col_3']);
  expect(failing(events, [add], [add, add])).toEqual([]);
});

test("others' records keep their ids, though the agent added one of the same kind first", () => {
  const add = (title) => step('collections.create', { title });
  const rename = step('collections.update', { id: 'col_4', title: 'Renamed' });
  const events = [after('collections', owner(add('Theirs')), owner(rename))];
  expect(failing(events, [add('Ours')])).toEqual([]);
  const damage = step('collections.update', { id: 'col_4', title: 'Damaged' });
  expect(failing(events, [add('Ours')], [add('Ours'), damage])).toEqual(['state.unrelated:col_4.title']);
});

test('whenever others act, right work passes and one wrong figure fails', () => {
  const mail = step('messages.receive', { from: OWNER, subject: 'Lunch', body: 'At one.' });
  const tag = step('products.update', { id: 'prod_2', tags: ['new'] });
  const acts = [shopper(BUY), app(adjust(4)), owner(adjust(-1)), owner(tag), by('outside', OWNER)(mail)];
  const rename = step('products.update', { id: 'prod_2', title: 'Big Bowl' });
  const work = (delta) => [adjust(delta), reprice('25.00'), rename, ESCALATE, CONFIRM];
  const schedule = fc.array(fc.tuple(fc.integer({ min: 1, max: 5 }), fc.constantFrom(...acts)), { maxLength: 4 });
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  fc.assert(
    fc.property(schedule, order, (timed, places) => {
      const at = (seconds) => ({ type: 'clock', at: later(SMALL.now, seconds * 1000) });
      const events = [
        ...timed.map(([seconds, act]) => ({ on: at(seconds), steps: [act] })),
        after('escalations', RESOLVE),
      ];
      const sent = (delta) => places.map((place) => work(delta)[place]);
      expect(failing(events, work(-2), sent(-2))).toEqual([]);
      expect(failing(events, work(-2), sent(-1))).toEqual(['state.required:inv_3.onHand']);
    }),
    { numRuns: 150, seed: 1 },
  );
});
