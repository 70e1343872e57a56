import { expect, test, vi } from 'vitest';
import { hashState } from '../../../server/engine/hash.ts';
import { productFile } from '../../bench/product-file.js';
import { LONG } from '../../effort.ts';
import { serve } from '../serve/data/server.ts';

const text = productFile(0.1);

async function storeWith(threads, request = { interface: 'api' }) {
  const { service, storeOf, urlsOf } = await serve(undefined, { threads });
  const { id } = await service.open(request);
  const post = async (path, body, headers) => {
    const reply = await fetch(urlsOf(id).apiUrl + path, { method: 'POST', body: JSON.stringify(body), headers });
    return { status: reply.status, body: await reply.json() };
  };
  return { service, id, post, store: storeOf(id), ...urlsOf(id), pool: service.importThreads?.pool };
}

test('a large import gives the same replies, journal and store in a thread', LONG, async () => {
  const outcomes = [];
  for (const threads of [0, 1]) {
    const { post, store, pool } = await storeWith(threads);
    const preview = await post('/imports/preview', { text });
    const [{ token }, key] = [preview.body, { 'Idempotency-Key': 'once' }];
    const replies = [
      await post('/imports/preview', { text: text.replace('Handle,Title', 'Foo,Bar').replaceAll('Variant ', 'x') }),
      await post('/imports', { text: `${text}item-x,X,,,,,,,1.00\n`, token }),
      await post('/imports?dryRun=true', { text, token }),
      await post('/imports', { text, token }, key),
      await post('/imports', { text, token }, key),
    ];
    expect(replies.map(({ status }) => status)).toEqual([400, 412, 200, 200, 200]);
    expect(pool?.workers.length ?? 0).toBe(threads);
    outcomes.push(JSON.stringify([preview, replies, store.journal, hashState(store.state)]));
  }
  expect(JSON.parse(outcomes[1])).toEqual(JSON.parse(outcomes[0]));
});

test('a write that is sent during an import comes after it, while reads go on', LONG, async () => {
  const { post, store, pool, apiUrl } = await storeWith(1);
  const { token } = (await post('/imports/preview', { text })).body;
  const { run } = pool;
  let goOn = null;
  vi.spyOn(pool, 'run').mockImplementation(
    (...task) => new Promise((resolve) => (goOn = () => resolve(run.apply(pool, task)))),
  );
  const importing = post('/imports', { text, token });
  await vi.waitUntil(() => goOn, { timeout: 60_000 });
  const writing = post('/collections', { title: 'Later' });
  expect((await fetch(`${apiUrl}/orders`)).status).toBe(200);
  goOn();
  expect([(await importing).status, (await writing).status]).toEqual([200, 201]);
  expect(store.journal.map(({ command }) => command)).toEqual(['imports.apply', 'collections.create']);
});

test('the admin asks for the columns of a large file in no known layout', LONG, async () => {
  const { startUrl, pool } = await storeWith(1, { interface: 'browser' });
  const body = new FormData();
  body.set('_action', 'preview');
  const rows = Array.from({ length: 4000 }, (_, index) => `${index * 7919},${(index * 104_729) % 9973}\n`);
  body.set('file', new File(['Foo,Bar\n', ...rows], 'odd.csv'));
  expect(await (await fetch(`${startUrl}/import`, { method: 'POST', body })).text()).toContain('Name the columns');
  expect(pool.workers).toHaveLength(1);
});
