import { afterEach, expect, test, vi } from 'vitest';
import { createLiveApp } from '../../../runner/live/app.tsx';
import { RunBoard, serverBoard } from '../../../runner/live/boards.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { LONG } from '../../effort.ts';
import { serve } from './data/server.ts';

const TOKEN = 'right-token';
const JOB = { scenario: 'inventory/apply-stock-events', interface: 'api' };

afterEach(() => vi.useRealTimers());

const textOf = async (app) =>
  (await (await app.request(`/live/board?token=${TOKEN}`)).text()).replace(/<[^<>]+>/g, ' ').replace(/ +/g, ' ');

test('nothing is shown without the token, under another host name, or to another site', async () => {
  const app = createLiveApp(new RunBoard('secret-run', false, []), TOKEN);
  const statusOf = async (url, headers) => (await app.request(url, { headers })).status;
  for (const path of ['/', '/live', '/live/board', '/live/screens/1']) {
    for (const query of ['', '?token=', '?token=wrong']) expect(await statusOf(`${path}${query}`)).toBe(401);
    expect(await statusOf(`http://shop.example${path}?token=${TOKEN}`)).toBe(403);
    expect(await statusOf(`http://127.0.0.1:1${path}?token=${TOKEN}`, { Origin: 'http://127.0.0.1:2' })).toBe(403);
  }
  const { status, headers } = await app.request(`http://localhost:9/live?token=${TOKEN}`);
  expect([status, headers.get('Referrer-Policy'), headers.get('Cache-Control')]).toEqual([
    200,
    'no-referrer',
    'no-store',
  ]);
});

test("a served episode shows its commands and then its verdict, and none of the checks' reasons", LONG, async () => {
  const { service, urlsOf } = await serve();
  const app = createLiveApp(serverBoard(service), TOKEN);
  const { id } = await service.open(JOB);
  const body = JSON.stringify({ title: '<img src=x>', type: 'order', amountOff: '5' });
  await fetch(`${urlsOf(id).apiUrl}/promotions`, { method: 'POST', body });
  expect(await textOf(app)).toMatch(
    /1 under way inventory\/apply-stock-events · normal · seed 1 .* saved .*&lt;img src=x&gt;/,
  );
  const { checks } = await service.finish(id, null);
  await service.finish(id, null);
  await service.delete(id);
  const text = await textOf(app);
  expect(text).toMatch(/1 finished .* inventory\/apply-stock-events 0 1 0 0\.0% .* 0 under way .* rejected/);
  expect(checks.filter(({ reason }) => text.includes(reason.slice(0, 20)))).toEqual([]);
});

test('watching opens no browser for an episode, and does not keep an idle one alive', async () => {
  const { service } = await serve(undefined, { idleSeconds: 60 });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const app = createLiveApp(serverBoard(service), TOKEN);
  const take = vi.spyOn(service.browsers, 'take');
  const { id } = await service.open({});
  vi.advanceTimersByTime(59_000);
  expect(await textOf(app)).toContain('1 under way');
  expect((await app.request(`/live/screens/${id}?token=${TOKEN}`)).status).toBe(204);
  vi.advanceTimersByTime(1000);
  expect([service.list(), take.mock.calls]).toEqual([[], []]);
});

test('a resumed run counts what it had finished, but not the faults that it plays again', async () => {
  const [stored] = openRun('tests/fixtures/stored-run').records;
  const record = (failureType) => ({
    ...stored,
    configuration: 'a',
    acceptedBeforeCorrection: !failureType,
    failureType,
  });
  const board = new RunBoard('first', true, [record(null), record('state'), record('harness')]);
  board.begin(2);
  board.start(record(null));
  const app = createLiveApp(board, TOKEN);
  expect(await textOf(app)).toMatch(/2 of 4 finished .* a 1 1 0 50\.0% .* 1 under way .* A worker has it/);
  board.finish(record('provider'));
  expect(await textOf(app)).toMatch(/3 of 4 finished .* a 1 1 1 33\.3% .* 0 under way/);
});
