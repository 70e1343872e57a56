// With three attempts at once, the third is in a shard.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { descendantsOf, isRunning, readProc } from '../processes.js';
import { lacks } from '../programs.ts';
import { verdictsOf } from '../redis.ts';
import { expect, readLines, SLOW, test } from './fixtures.ts';

const THREE = '--variant normal --repeats 3 --concurrency 3 --threads 2 --run-id r --trace off'.split(' ');
const JOB = 'inventory/manage-holds';
const PATIENT = { timeout: 120_000 };

const isShard = (pid) => readProc(pid, 'cmdline').includes('shard-main');

/** Starts agents that wait for the file `go`, and returns once all are under way. */
async function startHeld(cli, ...args) {
  mkdirSync(cli.path('begun'));
  const agent = `cmd:touch '${cli.path('begun')}'/$$; until [ -e '${cli.path('go')}' ]; do sleep 0.05; done`;
  const started = cli.start(['run', JOB, ...THREE, '--agent', agent, ...args]);
  await expect.poll(() => readdirSync(cli.path('begun')), PATIENT).toHaveLength(3);
  const shard = descendantsOf(started.child.pid).find(isShard);
  return { ...started, agent, shard, family: [shard, ...descendantsOf(shard)] };
}

test.skip(process.platform !== 'linux', 'Shards are found through /proc');

test(
  "the live page has a shard's screen, and Ctrl-C records its attempt and ends its processes",
  SLOW,
  async ({ cli }) => {
    const { child, output, ended, shard, family } = await startHeld(cli, '--interface', 'pixels', '--live');
    const link = /^Live page (.*)/m.exec(output.stderr)[1];
    const screens = async () => (await (await fetch(link)).text()).match(/class="screen"/g);
    await expect.poll(screens).toHaveLength(3);
    const typeOfScreen = async () => (await fetch(link.replace('?', '/screens/3?'))).headers.get('Content-Type');
    await expect.poll(typeOfScreen, PATIENT).toBe('image/jpeg');
    // A terminal sends it to both.
    for (const pid of [shard, child.pid]) process.kill(pid, 'SIGINT');
    expect((await ended).status).toBe(130);
    const errors = readLines(cli.path('runs/r/results.jsonl')).map(({ error }) => error);
    expect(errors).toEqual(Array(3).fill('The run was interrupted.'));
    await expect.poll(() => family.filter(isRunning)).toEqual([]);
  },
);

test('kill -9 of a run ends its shard with its agent and its browser, and the run resumes', SLOW, async ({ cli }) => {
  const { child, agent, family } = await startHeld(cli, '--interface', 'pixels');
  expect(family.length).toBeGreaterThan(3);
  child.kill('SIGKILL');
  await expect.poll(() => family.filter(isRunning), PATIENT).toEqual([]);
  writeFileSync(cli.path('go'), '');
  const { records } = await cli.attempts(['--resume', '--agent', agent, '--trace', 'off']);
  expect(records.map(({ failureType }) => failureType)).toEqual(['state', 'state', 'state']);
});

test('a module in a shard is sandboxed, and its output is kept', SLOW, async ({ cli }) => {
  test.skip(lacks('bwrap'));
  // The sandbox hides the checkout's test results.
  const folder = mkdtempSync(join(tmpdir(), 'agent-'));
  const module = `import { hostname } from 'node:os';
    export default () => new Promise(() => setInterval(console.log, 100, hostname()));`;
  writeFileSync(join(folder, 'host.mjs'), module);
  const sandboxed = ['--sandbox', '--mount', folder, '--agent', `module:${folder}/host.mjs`, '--interface', 'api'];
  const { child, ended } = cli.start(['run', JOB, ...THREE, ...sandboxed]);
  const logs = () =>
    (existsSync(cli.path('runs')) ? readdirSync(cli.path('runs'), { recursive: true }) : [])
      .filter((name) => name.endsWith('stdout.log'))
      .map((name) => readFileSync(cli.path('runs', name), 'utf8').split('\n')[0]);
  await expect.poll(logs, PATIENT).toEqual(['sandbox', 'sandbox', 'sandbox']);
  const family = descendantsOf(child.pid);
  expect(family.filter(isShard)).toHaveLength(1);
  child.kill('SIGKILL');
  await ended;
  await expect.poll(() => family.filter(isRunning)).toEqual([]);
  rmSync(folder, { recursive: true });
});

test(
  "a shard grades the user's scenario as the run's own process does, and refuses it once it is edited",
  SLOW,
  async ({ cli }) => {
    await cli.inProcess.run(['new', 'mine/job']);
    const [file] = readdirSync(cli.path(), { recursive: true }).filter((name) => name.endsWith('job.ts'));
    const own = ['run', 'mine/job', '--scenarios', file, '--interface', 'api', ...THREE];
    const startIn = (id) => {
      const [begun, go] = [`${id}-begun`, `${id}-go`].map((name) => cli.path(name));
      writeFileSync(begun, '');
      const agent = `cmd:echo >> '${begun}'; until [ -e '${go}' ]; do sleep 0.05; done`;
      return { ...cli.start([...own, '--agent', agent, '--run-id', id]), begun, release: () => writeFileSync(go, '') };
    };
    const same = startIn('same');
    await expect.poll(() => readFileSync(same.begun, 'utf8'), PATIENT).toHaveLength(3);
    same.release();
    await same.ended;

    // Loading it edits it, so no shard can find it as the run did.
    const edit = `import { appendFileSync } from 'node:fs';\nappendFileSync(${JSON.stringify(cli.path(file))}, '\\n');\n`;
    appendFileSync(cli.path(file), edit);
    const edited = startIn('edited');
    await expect.poll(() => edited.output.stderr, PATIENT).toMatch(/A shard did not start.*job\.ts has changed/);
    edited.release();
    expect((await edited.ended).status).toBe(0);
    const [withShard, without] = ['same', 'edited'].map((id) => readLines(cli.path('runs', id, 'results.jsonl')));
    expect(without.map(({ failureType }) => failureType)).toEqual(['state', 'state', 'state']);
    expect(verdictsOf(withShard)).toEqual(verdictsOf(without));
  },
);
