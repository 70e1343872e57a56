import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DataFolder } from '../../../../runner/serve/data/data-folder.ts';
import { UsageError } from '../../../../runner/system/errors.ts';
import { hashState } from '../../../../server/engine/hash.ts';
import { filesIn, newFolder, serve } from './server.ts';

const adjust = (delta, idempotencyKey) => ({
  command: 'inventory.adjust',
  input: { id: 'inv_1', delta, reason: 'received' },
  idempotencyKey,
});
const plain = (value) => JSON.parse(JSON.stringify(value));
const logOf = (folder, id) => join(folder, 'episodes', `${id}.log`);

/** A server with one ungraded store that has had two writes. */
async function used() {
  const folder = newFolder();
  const server = await serve(folder);
  const { id } = await server.service.open({ interface: 'api' });
  for (const key of ['a', 'b']) server.storeOf(id).dispatch(adjust(1, key));
  return { folder, server, id };
}

test('state, audit log, keys and their replies, tokens and forks all come back', async () => {
  const { server, id } = await used();
  const first = server.storeOf(id).dispatch(adjust(1, 'a'));
  for (const request of [adjust(-1e6), { ...adjust(1), dryRun: true }]) server.storeOf(id).dispatch(request);
  const fork = await server.service.fork(id);
  fork.episode.store.dispatch(adjust(5, 'c'));
  const seen = ({ service, data }) => [
    data.token,
    ...service
      .list()
      .map(({ id, startedAt, episode: { token, store } }) => [
        id,
        startedAt,
        token,
        hashState(store.state),
        plain(store.journal),
      ]),
  ];
  const before = seen(server);
  const again = await server.restart();
  expect(seen(again)).toEqual(before);
  expect(
    again
      .storeOf(id)
      .journal.map(({ outcome }) => outcome)
      .join(),
  ).toBe('committed,committed,replayed,refused,dry_run');
  for (const each of [id, fork.id]) {
    const { state, ...reply } = again.storeOf(each).dispatch(adjust(1, 'a'));
    expect({ ...reply, state: hashState(state) }).toEqual({
      ...first,
      seq: again.storeOf(each).journal.length,
      state: hashState(first.state),
    });
    expect(again.storeOf(each).dispatch(adjust(2, 'a')).refusal.code).toBe('KEY_REUSED');
  }
  expect([id, fork.id].map((each) => again.storeOf(each).dispatch(adjust(5, 'c')).replayed)).toEqual([false, true]);
});

test('deleting frees the disk, spares a fork and lasts', async () => {
  const { folder, server, id } = await used();
  const fork = await server.service.fork(id);
  const orphan = server.storeOf(id);
  await server.service.delete(id);
  orphan.dispatch(adjust(1));
  const again = await server.restart();
  expect(again.service.list().map((each) => each.id)).toEqual([fork.id]);
  expect(hashState(again.storeOf(fork.id).state)).toBe(hashState(fork.episode.store.state));
  await again.service.delete(fork.id);
  expect(Object.keys(filesIn(folder))).toEqual(['server.json']);
});

test('a group of forks that cannot all be stored leaves none behind', async () => {
  const folder = newFolder();
  const { service, data } = await serve(folder);
  const { id } = await service.open({ interface: 'api' });
  const [before, add] = [filesIn(folder), data.add.bind(data)];
  vi.spyOn(data, 'add')
    .mockImplementationOnce(add)
    .mockImplementationOnce(() => {
      throw new Error('The disk is full.');
    });
  await expect(service.forkMany(id, 3)).rejects.toThrow('The disk is full.');
  expect([service.list().length, filesIn(folder)]).toEqual([1, before]);
});

test('only its owner can read the folder, as it holds tokens and answers', async () => {
  const { folder } = await used();
  for (const name of ['episodes', ...Object.keys(filesIn(folder))])
    expect(statSync(join(folder, name)).mode & 0o77).toBe(0);
});

test('a torn last record is dropped with one notice, and its key is free again', async () => {
  const { folder, server, id } = await used();
  await server.stop();
  writeFileSync(logOf(folder, id), readFileSync(logOf(folder, id)).subarray(0, -20));
  const again = await serve(folder);
  expect(again.data.notices).toEqual([expect.stringMatching(`${id}.log was torn`)]);
  expect(['a', 'b'].map((key) => again.storeOf(id).dispatch(adjust(1, key)).replayed)).toEqual([true, false]);
  expect((await again.restart()).data.notices).toEqual([]);
});

const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
const startIn = (folder) => join(folder, 'states', readdirSync(join(folder, 'states'))[0]);

test.each([
  [
    'a changed record',
    (_, log) => edit(log, (text) => text.replace('"delta":1', '"delta":7')),
    /\.log: line 2 does not match/,
  ],
  ['an empty log', (_, log) => writeFileSync(log, ''), /first line is missing/],
  [
    'a cut start state',
    (folder) => edit(startIn(folder), (text) => text.slice(0, -9)),
    /\.json\.gz is missing or damaged/,
  ],
  ['no server.json', (folder) => rmSync(join(folder, 'server.json')), /no server\.json/],
  ['a cut server.json', (folder) => writeFileSync(join(folder, 'server.json'), '{"for'), /server\.json is damaged/],
  ['no token', (folder) => writeFileSync(join(folder, 'server.json'), '{"formatVersion":1}'), /no valid token/],
  [
    'a later format',
    (folder) => writeFileSync(join(folder, 'server.json'), '{"formatVersion":3}'),
    /format version 3.*up to 2/,
  ],
])('a folder with %s is refused and left as it was', async (_, damage, message) => {
  const { folder, server, id } = await used();
  const other = await server.service.fork(id);
  await server.stop();
  appendFileSync(logOf(folder, other.id), 'torn');
  damage(folder, logOf(folder, id));
  const before = filesIn(folder);
  const error = await DataFolder.open(folder).catch((error) => error);
  expect([error instanceof UsageError, error.message]).toEqual([true, expect.stringMatching(message)]);
  expect(filesIn(folder)).toEqual(before);
});

test('a file in place of the folder is refused', async () => {
  const path = join(newFolder(), 'file');
  writeFileSync(path, '');
  await expect(DataFolder.open(path)).rejects.toThrow(`Cannot keep data in ${path}`);
});

test.each(['short', 'long'.repeat(40)])('of servers that start together, one gets the folder %#', async (name) => {
  const folder = join(newFolder(), name);
  const results = await Promise.allSettled([1, 2, 3].map(() => DataFolder.open(folder)));
  const winners = results.flatMap(({ value }) => value ?? []);
  for (const winner of winners) winner.close();
  expect(winners).toHaveLength(1);
  for (const { reason } of results)
    if (reason) expect(reason.message).toMatch(`Another server (process ${process.pid})`);
  (await DataFolder.open(folder)).close();
  expect(readdirSync(folder).sort()).toEqual(['episodes', 'server.json', 'states']);
});

test('what cannot be stored is refused in every interface, does not show, and is not held against the agent', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const folder = newFolder();
  const server = await serve(folder);
  const open = async (name) =>
    (await server.service.open({ scenario: 'content/seo-within-limits', interface: name })).id;
  const [api, cli, mcp, browser] = [await open('api'), await open('cli'), await open('mcp'), await open('browser')];
  const post = (url, body, headers) => fetch(url, { method: 'POST', body, headers, redirect: 'manual' });
  const body = { title: 'New' };
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'collections_create', arguments: body } };
  const json = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
  const { startUrl } = server.urlsOf(browser);
  const writeAll = () =>
    Promise.all([
      post(`${server.urlsOf(api).apiUrl}/collections`, JSON.stringify(body), { 'Idempotency-Key': 'k' }),
      post(`${server.urlsOf(cli).cliUrl}/collections`, JSON.stringify(body)),
      post(server.urlsOf(mcp).mcpUrl, JSON.stringify(call), json),
      post(`${startUrl}/collections`, new URLSearchParams({ _action: 'create', ...body })),
      post(`${startUrl}/assignment`, new URLSearchParams({ _action: 'handIn', status: 'done' })),
    ]);
  const effects = () =>
    server.service
      .list()
      .map(({ episode: { store, report } }) => [
        store.journal.length,
        store.state === store.start,
        store.closed,
        report?.status,
      ]);

  renameSync(join(folder, 'episodes'), join(folder, 'away'));
  const refused = await writeAll();
  expect(refused.map(({ status }) => status)).toEqual([507, 507, 200, 507, 507]);
  for (const response of refused) expect(await response.text()).toMatch('cannot write to its disk');
  await expect(server.service.finish(api, null)).rejects.toMatchObject({ code: 'NOT_STORED' });
  await expect(server.service.fork(api)).rejects.toMatchObject({ code: 'NOT_STORED' });
  await expect(server.service.open({ seed: 2 })).rejects.toThrow('cannot write to its disk');
  expect(effects()).toEqual(Array(4).fill([0, true, false, undefined]));
  expect(readdirSync(join(folder, 'states'))).toHaveLength(1);

  renameSync(join(folder, 'away'), join(folder, 'episodes'));
  expect((await writeAll()).map(({ status }) => status)).toEqual([201, 201, 200, 303, 303]);
  expect(effects()).toEqual([...Array(3).fill([1, false, false, undefined]), [1, false, false, 'done']]);
  const again = await server.restart();
  expect(await again.service.finish(browser, null)).toMatchObject({ failureType: 'harness', reportedStatus: 'done' });
});
