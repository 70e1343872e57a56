import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { startServer } from '../../../runner/library/server.ts';
import { createControlApp } from '../../../runner/serve/control.ts';
import { EpisodeService } from '../../../runner/serve/episode-service.ts';

const server = await StoreServer.start();
afterAll(() => server.close());
afterEach(() => vi.useRealTimers());

function controlWith(limits) {
  const app = createControlApp({
    service: new EpisodeService(server, { threads: 0, ...limits }),
    token: 't',
    storeUrl: () => server.listener.url,
  });
  return async (method, path, body) => {
    const init = { method, headers: { Authorization: 'Bearer t' }, body: body && JSON.stringify(body) };
    const reply = await app.request(`/v1${path}`, init);
    return { status: reply.status, body: reply.status === 204 ? null : await reply.json() };
  };
}

test('past the limit of episodes, a new one and a fork are refused until one is deleted', async () => {
  const control = controlWith({ maxEpisodes: 2 });
  const { id } = (await control('POST', '/episodes', {})).body;
  expect((await control('POST', `/episodes/${id}/fork`)).status).toBe(201);
  const full = { status: 429, body: { code: 'TOO_MANY_EPISODES', detail: expect.stringContaining('limit of 2 ') } };
  expect(await control('POST', '/episodes', {})).toMatchObject(full);
  expect(await control('POST', `/episodes/${id}/fork`)).toMatchObject(full);
  await control('DELETE', `/episodes/${id}`);
  expect((await control('POST', '/episodes', {})).status).toBe(201);
});

test('a group of forks that does not fit is refused whole, also when two ask at once', async () => {
  const control = controlWith({ maxEpisodes: 4 });
  const { id } = (await control('POST', '/episodes', {})).body;
  const fork = (count) => control('POST', `/episodes/${id}/fork`, { count });
  const live = async () => (await control('GET', '/episodes')).body.length;
  expect(await fork(5)).toMatchObject({ status: 429, body: { detail: expect.stringContaining('delete 2 first') } });
  expect(await live()).toBe(1);
  expect((await Promise.all([fork(2), fork(2)])).map(({ status }) => status)).toEqual([201, 429]);
  expect(await live()).toBe(3);
});

test('an idle episode is deleted, and a request to its store or its control routes keeps it', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const control = controlWith({ idleSeconds: 60 });
  const open = async () => (await control('POST', '/episodes', { interface: 'api' })).body;
  const [idle, worked, watched] = [await open(), await open(), await open()];
  const live = async () => (await control('GET', '/episodes')).body.map(({ id }) => id);
  vi.advanceTimersByTime(59_000);
  expect((await fetch(`${worked.apiUrl}/shop`)).status).toBe(200);
  await control('GET', `/episodes/${watched.id}/state`);
  vi.advanceTimersByTime(59_000);
  expect(await live()).toEqual([worked.id, watched.id]);
  expect((await fetch(`${idle.apiUrl}/shop`)).status).toBe(404);
  vi.advanceTimersByTime(1000);
  expect(await live()).toEqual([]);
});

test.each([{ maxEpisodes: 0 }, { maxPages: 1.5 }, { idleSeconds: -1 }, { warmPages: '2' }])(
  '%o is refused',
  async (limits) => {
    await expect(startServer(limits)).rejects.toThrow(`${Object.keys(limits)[0]} must be a whole number from`);
  },
);

test('after a body that is too large, sent whole or in chunks, the next requests are answered', async () => {
  const { apiUrl } = server.urlsOf(server.openStore(1, 'api'));
  const post = async (body) => {
    const reply = await fetch(`${apiUrl}/inventory/inv_1/adjustments`, { method: 'POST', body, duplex: 'half' });
    await reply.text();
    return reply.status;
  };
  const [large, small] = ['x'.repeat(9_000_000), '{"delta":1,"reason":"received"}'];
  for (const body of [large, new Blob([large]).stream(), large.slice(0, 3_000_000)])
    expect([await post(body), await post(small), await post(small)]).toEqual([413, 200, 200]);
});
