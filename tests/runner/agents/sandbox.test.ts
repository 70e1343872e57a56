import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { openEpisodeGate } from '../../../runner/agents/sandbox/network.ts';
import { privatePathsIn } from '../../../runner/agents/sandbox/private-paths.ts';
import { readRecording } from '../../../runner/agents/sandbox/recording.ts';
import { framesAt } from '../../../runner/browser/playwright-internals.ts';
import { settleSandbox } from '../../../runner/input/sandbox-settings.ts';

const onLinux = test.runIf(process.platform === 'linux');

function folderWith(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sb-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), '');
  }
  return root;
}

test('settings get one spelling, and flags override the plan', () => {
  const planned = { mounts: ['a', './a/'], allowHosts: ['old.example'], passEnv: ['B', 'A'] };
  expect(settleSandbox({ allowHost: ['API.example', 'api.example:443', 'localhost:80'] }, planned)).toEqual({
    mounts: [resolve('a')],
    allowHosts: ['api.example:443', 'localhost:80'],
    passEnv: ['A', 'B'],
  });
  expect(settleSandbox({})).toBeUndefined();
});

test.each([
  [{ allowHost: ['a.example'] }, '--allow-host needs --sandbox'],
  [{ passEnv: ['A'] }, '--pass-env needs --sandbox'],
  [{ sandbox: true, allowHost: ['https://a.example'] }, 'name or name:port'],
  [{ sandbox: true, allowHost: ['*.a.example'] }, 'name or name:port'],
  [{ sandbox: true, allowHost: ['a.example:70000'] }, 'name or name:port'],
  [{ sandbox: true, allowHost: ['192.0.2.1'] }, 'is an address'],
  [{ sandbox: true, passEnv: ['KEY=hunter22'] }, /^(?!.*hunter22).*without its value/],
  [{ sandbox: true, mount: [''] }, 'needs a folder'],
])('%j is refused', (flags, message) => {
  expect(() => settleSandbox(flags)).toThrow(message);
});

onLinux('every copy of Shopdrill and every run in a mounted folder is found', () => {
  const [installed, stored] = ['node_modules/shopdrill', 'node_modules/.pnpm/shopdrill@1.0.0/node_modules/shopdrill'];
  const root = folderWith([
    ...[installed, stored, 'vendor/bench'].flatMap((copy) => [`${copy}/bin/shopdrill.js`, `${copy}/dist/a.js`]),
    ...['vendor/bench/.git/HEAD', 'vendor/bench/scenarios/a.ts', 'vendor/bench/agent.mjs'],
    ...['old/run.json', 'old/results.jsonl', 'config/run.json', 'dist/agent.js', 'node_modules/.cache/a.js'],
  ]);
  expect(
    privatePathsIn(root)
      .map((path) => relative(root, path))
      .sort(),
  ).toEqual([
    'node_modules/.cache',
    `${stored}/dist`,
    `${installed}/dist`,
    'old',
    ...['.git', 'dist', 'scenarios'].map((name) => `vendor/bench/${name}`),
  ]);
});

onLinux("the store's gate passes only its own episode and the assets", async () => {
  const socketPath = join(folderWith([]), 'gate');
  const store = createServer((_request, response) => response.end());
  onTestFinished((await openEpisodeGate(socketPath, store, '/e/mine')).close);
  const statusOf = (path, host = 'localhost') =>
    new Promise((done) => get({ socketPath, path, headers: { host } }, (reply) => done(reply.resume().statusCode)));
  for (const path of ['/e/mine', '/e/mine/admin?q=1', '/assets/admin.css']) expect(await statusOf(path)).toBe(200);
  for (const path of [
    '/',
    '/e/other/admin',
    '/e/mine2',
    '/e/mine/../other',
    '/assets/%2e%2e/e/other',
    'http://localhost/e/other',
  ])
    expect(await statusOf(path), path).toBe(403);
  expect(await statusOf('/e/other/admin', 'localhost/e/mine/#')).toBe(403);
});

test("of what a sandboxed browser prints, only a trace's own files are kept, up to the limit", async () => {
  const names = ['context-1.trace', 'resources/../../x', 'store.trace', 'final.png', 'screencast/page@1-2.jpeg'];
  const printed = Buffer.from(`${names.map((name) => `${name} AAAA\n`).join('')}resources/big ${'A'.repeat(400)}\n`);
  const { traceFiles, screenshot } = await readRecording(Readable.from([printed]), 300);
  expect(Object.keys(traceFiles)).toEqual(['context-1.trace', 'screencast/page@1-2.jpeg']);
  expect(screenshot).toBeUndefined();
});

test('a spoiled film strip loses only its spoiled frames', () => {
  const lines = ['"timestamp":1,"file":"a"', '"timestamp":', '"timestamp":5,"file":"constructor"'];
  const trace = Buffer.from(lines.map((line) => `{"type":"screencast-frame",${line}}\n`).join(''));
  const shown = framesAt(
    { 'context-1.trace': trace, a: Buffer.from('a') },
    new Map([
      [1, 2],
      [2, 6],
    ]),
  );
  expect([...shown.keys()]).toEqual([1]);
});
