import { expect, test } from 'vitest';
import { searchActivity } from '../../../server/store/office/activity.ts';
import { timelineOf } from '../../../server/store/office/timeline.ts';
import { commandNamed } from '../../../server/store/registry.ts';
import { Builder } from '../../../server/store/seed/builder.ts';
import { addAfterSales, writeAfterSales } from '../../server/after-sales-store.ts';
import { ASSOCIATE, openStore, SMALL } from '../../server/small-store.ts';
import { openVisitor } from '../visitor.ts';

const told = (store, id) =>
  timelineOf(store, id)
    .map(({ summary, actor }) => `${summary} / ${actor}`)
    .reverse();

test("an order's timeline has each change to it, its parcels, payments, refunds, returns and claims once", () => {
  const { store, must } = openStore({ actor: ASSOCIATE });
  writeAfterSales(must, { text: 'Chipped' });
  const events = timelineOf(store, 'ord_2');
  const log = searchActivity(store, {});
  expect(events.map(({ source, actor }) => [source.activityId, actor])).toEqual(
    log.map(({ id }) => [id, 'Sam associate']),
  );
  expect(told(store, 'ord_1')).toEqual(['Order placed / Sam owner']);
});

test('where the log is silent, the records tell what happened', () => {
  const { store } = openStore({ state: addAfterSales(SMALL) });
  expect(told(store, 'ord_2').slice(0, 7)).toEqual([
    'Order placed / Sam owner',
    '#1002-S1 packed / Warehouse',
    '#1002-S1 left with Parcelwing / Sam owner',
    '#1002-S1 arrived / Parcelwing',
    'Paid $100.00 by card / Zoë Ames',
    'Began to pay $9.96 by cash / Zoë Ames',
    expect.stringMatching(/^Return \S+ requested \/ Zoë Ames$/),
  ]);
});

test("the store's past and a discarded parcel are on it too, and each links to its own line of the log", () => {
  const past = new Builder(SMALL);
  past.run(ASSOCIATE, commandNamed('collections.create'), { title: 'Elsewhere' });
  past.wait(1000);
  past.run(ASSOCIATE, commandNamed('orders.confirm'), { id: 'ord_1' });
  const { store, must, send } = openStore({ state: past.state });
  send('orders.confirm', { id: 'ord_1' });
  must('shipments.delete', { id: must('shipments.create', { orderId: 'ord_1' }) });
  expect(timelineOf(store, 'ord_1')).toMatchObject([
    { summary: 'Discarded shipment #1001-S1', source: { activityId: 'act_5' } },
    { summary: 'Prepared shipment #1001-S1', source: { activityId: 'act_4' } },
    { summary: 'Confirmed order #1001', actor: 'Sam associate', source: { activityId: 'act_2' } },
    { summary: 'Order placed' },
  ]);
});

test("a product's page tells of its variants, the latest first and all on request", async () => {
  const { open, must } = openVisitor();
  for (let price = 1; price <= 21; price++) must('variants.update', { id: 'var_2', price: `${price}.00` });
  const count = ({ text }) => text.match(/Edited the variant/g).length;
  const page = await open('/admin/products/prod_1');
  expect([count(page), page.text.includes('Show all 21')]).toEqual([20, true]);
  expect(count(await open('/admin/products/prod_1?timeline=all'))).toBe(21);
});
