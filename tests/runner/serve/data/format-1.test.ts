import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { get } from '../../../../server/engine/transaction.ts';
import { filesIn, newFolder, serve } from './server.ts';

// The fixture is never edited or made again: every later version must open it as it is.
const FIXTURE = 'tests/fixtures/data-folder';
const [WORKED, FINISHED, GIVEN_UP] = [
  'i3oE3DE8Fd3d7lDZWomnrAWS',
  'y5pbyo4QBtNdQAN6Jp8GlPvc',
  'lZd1QMRYeFBQacYxC1U9QZNK',
];

test('a data folder of format 1 opens whole, and its episodes are graded', async () => {
  const folder = newFolder();
  cpSync(FIXTURE, folder, { recursive: true });
  const { data, service, storeOf, urlsOf } = await serve(folder);
  expect([data.token, data.notices]).toEqual(['KFjnus63yKbNEWAwOYlaxu3n', []]);
  expect(
    service.list().map(({ id, episode: { token, store } }) => [id, token, store.journal.length, store.closed]),
  ).toEqual([
    [WORKED, 'GJFCxWducY4pMq7zHwTU9uWz', 7, false],
    [FINISHED, 'fcxaOtB1OTWWerSLhfAAQp7n', 7, true],
    [GIVEN_UP, 'b1dizBS3OrLt5te3Y1ohwzsV', 0, true],
  ]);
  expect(get(storeOf(WORKED).state, 'products', 'prod_244').seoTitle).toBe('Noémi Jug | Pellam House');
  expect(storeOf(WORKED).history.events.added).toEqual([]);
  expect(storeOf(GIVEN_UP).history.events.added).toMatchObject([{ on: { type: 'before', target: 'prod_132' } }]);
  expect(service.get(GIVEN_UP)).toMatchObject({
    live: { stepper: { steps: 2 } },
    settings: { maxSteps: 5, viewport: { width: 800, height: 600 } },
    episode: { interface: 'pixels', report: { message: 'I gave up.' } },
  });
  expect(await service.finish(FINISHED, null)).toMatchObject({ acceptedBeforeCorrection: true, notice: null });
  expect({ ...filesIn(folder), 'server.json': '' }).toEqual({ ...filesIn(FIXTURE), 'server.json': '' });
  const manifestIn = (each) => JSON.parse(readFileSync(`${each}/server.json`, 'utf8'));
  expect(manifestIn(folder)).toEqual({ ...manifestIn(FIXTURE), formatVersion: 2 });

  const again = await fetch(`${urlsOf(WORKED).apiUrl}/products/prod_244`, {
    method: 'PATCH',
    headers: { 'Idempotency-Key': 'key-1' },
    body: JSON.stringify(storeOf(WORKED).journal[0].input),
  });
  expect([again.status, again.headers.get('Idempotent-Replayed')]).toEqual([200, 'true']);
  expect(await service.finish(WORKED, { status: 'done' })).toMatchObject({ acceptedBeforeCorrection: true, seed: 1 });
  expect(await service.finish(GIVEN_UP, null)).toMatchObject({
    failureType: expect.stringMatching(/state|output/),
    reportedStatus: 'failed',
  });
});
