import { describe, expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { messagesIn } from '../../../server/store/office/lookups.ts';
import { paymentsOf } from '../../../server/store/payments/lookups.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { shipmentsOf } from '../../../server/store/shipments/lookups.ts';
import { DAY, later } from '../../../server/values/time.ts';
import { seeds } from '../../effort.ts';

describe.each(seeds(0, 2, 77))('seed %i', (seed) => {
  const state = seedStore(seed);
  const [threads, messages] = [rows(state.threads), rows(state.messages)];
  const orderIn = (text) => rows(state.orders).find(({ number }) => text.includes(`#${number}`));
  const saying = (words) => messages.filter(({ body }) => body.includes(words));

  test('the inbox has months of varied mail, all from before today', () => {
    expect(threads.length).toBeGreaterThanOrEqual(120);
    expect(new Set(threads.map(({ subject }) => subject.replace(/\d+/g, ''))).size).toBeGreaterThan(80);
    expect(messages.filter(({ attachmentIds }) => attachmentIds.length > 0).length).toBeGreaterThan(15);
    const times = messages.map(({ createdAt }) => createdAt);
    expect(times).toEqual(times.toSorted());
    expect(times[0] < later(state.now, -120 * DAY)).toBe(true);
    expect(times.at(-1) < later(state.now, -DAY / 3)).toBe(true);
    expect(threads.filter(({ subject }) => /^memo/i.test(subject))).toEqual([]);
  });

  test('no answer comes before what it answers', () => {
    for (const { id, subject } of threads) expect(messagesIn(state, id)[0].status, subject).toBe('received');
  });

  test('an old request to cancel came from the customer before the order was cancelled, and is archived', () => {
    const answers = saying('is cancelled');
    expect(answers.length).toBeGreaterThan(5);
    for (const answer of answers) {
      const [order, [request]] = [orderIn(answer.body), messagesIn(state, answer.threadId)];
      expect(order.status).toBe('cancelled');
      expect(request.from).toBe(rows(state.customers).find(({ id }) => id === order.customerId).email);
      const times = [order.createdAt, request.createdAt, order.updatedAt, answer.createdAt];
      expect(times).toEqual(times.toSorted());
      expect(threads.find(({ id }) => id === answer.threadId).archived).toBe(true);
    }
  });

  test('a parcel that is said to be on its way had left, and had not yet arrived', () => {
    const answers = saying('It is on its way').filter(({ body }) => body.includes(', with '));
    expect(answers.length).toBeGreaterThan(5);
    for (const { body, createdAt, threadId } of answers) {
      const order = orderIn(messagesIn(state, threadId)[0].body);
      for (const { trackingNumber } of shipmentsOf(state, order.id)) expect(body).toContain(trackingNumber);
      expect(order.shippedAt < createdAt && createdAt < order.deliveredAt).toBe(true);
    }
  });

  test('orders have repeat customers, split parcels and two payments', () => {
    const orders = rows(state.orders);
    const completed = ({ id }) => paymentsOf(state, id).filter(({ status }) => status === 'completed');
    expect(new Set(orders.map(({ customerId }) => customerId)).size).toBeLessThan(orders.length - 100);
    expect(orders.filter(({ id }) => shipmentsOf(state, id).length > 1).length).toBeGreaterThan(5);
    expect(orders.filter((order) => completed(order).length > 1).length).toBeGreaterThan(5);
  });
});
