import { describe, expect, test } from 'vitest';
import { hashState } from '../../../server/engine/hash.ts';
import { rows } from '../../../server/engine/table.ts';
import { newFolder, serve } from './data/server.ts';

const FIFTY = Array.from({ length: 50 }, (_, index) => index);

describe.each(['memory', 'a data folder'])('over HTTP, with episodes in %s', (place) => {
  async function open() {
    const server = await serve(place === 'memory' ? undefined : newFolder());
    const { id } = await server.service.open({ interface: 'api' });
    const store = server.storeOf(id);
    async function call(method, path, body, headers) {
      const response = await fetch(server.urlsOf(id).apiUrl + path, { method, headers, body: JSON.stringify(body) });
      return {
        status: response.status,
        replayed: response.headers.has('Idempotent-Replayed'),
        body: await response.json(),
      };
    }
    async function expectKept() {
      if (!server.data) return;
      const recovered = (await server.restart()).storeOf(id);
      expect([hashState(recovered.state), recovered.journal.length]).toEqual([
        hashState(store.state),
        store.journal.length,
      ]);
    }
    return { store, call, expectKept, level: async () => (await call('GET', '/inventory/inv_1')).body };
  }

  test('fifty writers who read, add and write back lose no update', async () => {
    const { store, call, level, expectKept } = await open();
    const before = await level();
    await Promise.all(
      FIFTY.map(async () => {
        for (let read = before; ; read = await level()) {
          const next = { onHand: read.onHand + 1, reason: 'correction' };
          const { status } = await call('PUT', '/inventory/inv_1', next, { 'If-Match': `"${read.version}"` });
          if (status !== 412) return expect(status).toBe(200);
        }
      }),
    );
    expect(await level()).toMatchObject({ onHand: before.onHand + 50, version: before.version + 50 });
    expect(store.journal.filter(({ code }) => code === 'VERSION_MISMATCH').length).toBeGreaterThanOrEqual(49);
    await expectKept();
  });

  test('fifty different deltas all count, and each writer sees its own version', async () => {
    const { call, level, expectKept } = await open();
    const before = await level();
    const replies = await Promise.all(
      FIFTY.map((index) => call('POST', '/inventory/inv_1/adjustments', { delta: index + 1, reason: 'received' })),
    );
    expect(new Set(replies.map(({ body }) => body.version)).size).toBe(50);
    expect((await level()).onHand).toBe(before.onHand + 1275);
    await expectKept();
  });

  test('fifty copies of one keyed refund act once, and all get its reply', async () => {
    const { store, call, expectKept } = await open();
    const { id, version } = rows(store.state.payments).find(
      ({ status, refunded }) => status === 'completed' && refunded === 0,
    );
    const before = rows(store.state.refunds).length;
    const headers = { 'Idempotency-Key': 'once', 'If-Match': `"${version}"` };
    const replies = await Promise.all(
      FIFTY.map(() => call('POST', `/payments/${id}/refunds`, { amount: '0.01' }, headers)),
    );
    const acted = replies.filter(({ replayed }) => !replayed);
    expect(acted).toHaveLength(1);
    expect(replies.map(({ status, body }) => [status, body])).toEqual(
      FIFTY.map(() => [acted[0].status, acted[0].body]),
    );
    expect(rows(store.state.refunds).slice(before)).toMatchObject([{ paymentId: id, amount: 1 }]);
    await expectKept();
  });
});
