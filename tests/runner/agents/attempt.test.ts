import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { gradeRecords } from '../../../graders/verdict.ts';
import { runAttempt } from '../../../runner/agents/attempt.ts';
import { programAgent } from '../../../runner/agents/command.ts';
import { referenceAgent } from '../../../runner/agents/reference.ts';
import { STARTED } from '../../../runner/agents/task.ts';
import { concludeEpisode } from '../../../runner/episodes/conclude.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { rebuildCase } from '../../../runner/episodes/stored-attempt.ts';
import { findScenario } from '../../../runner/input/selection.ts';
import { run } from '../../../runner/library/run.ts';
import { LONG } from '../../effort.ts';
import { newFolder } from '../serve/data/server.ts';

const CASE = 'orders/correct-address';
const job = jobFor(findScenario(CASE), 'normal', 1);
const server = await StoreServer.start();
afterAll(() => server.close());

const attempt = (agent, { timeoutSeconds = 300, runFolder } = {}) =>
  runAttempt({
    ...{ server, job, agent, interface: 'api', trace: 'off', configuration: { name: 'test' } },
    budgets: { timeoutSeconds },
    interrupt: new AbortController().signal,
    folder: runFolder && { runFolder, reference: 'a' },
  });

test("a neighbour that blocks the process does not use up an agent's time", async () => {
  async function work() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    return {};
  }
  expect(await attempt({ work }, { timeoutSeconds: 1 })).toMatchObject({ failureType: 'state', error: null });
});

test("a module's time starts when its host hands over, and still runs out", LONG, async () => {
  const host = `setTimeout(() => process.stdout.write(${JSON.stringify(`${STARTED}at work`)}), 500); setInterval(() => {}, 1000)`;
  const runFolder = newFolder();
  const record = await attempt(programAgent([process.execPath, '-e', host]), { timeoutSeconds: 0.1, runFolder });
  expect(record).toMatchObject({ failureType: 'timeout', reward: 0 });
  expect(readFileSync(join(runFolder, 'a/stdout.log'), 'utf8')).toBe('at work');
});

test('300 refused requests of 1.9 MB leave a small journal that regrades', { ...LONG, timeout: 240_000 }, async () => {
  const body = JSON.stringify({ delta: 1, reason: 'x'.repeat(1_900_000) });
  const statuses = [];
  async function work(turn) {
    while (statuses.length < 300) {
      const response = await fetch(`${turn.task.apiUrl}/inventory/inv_1/adjustments`, { method: 'POST', body });
      await response.body.cancel();
      statuses.push(response.status);
    }
    return referenceAgent.work(turn);
  }
  const runFolder = newFolder();
  const record = await attempt({ work }, { runFolder });
  expect([new Set(statuses), record]).toMatchObject([new Set([400]), { reward: 1, notice: null }]);
  expect(statSync(join(runFolder, 'a/journal.jsonl')).size).toBeLessThan(1_000_000);
  const { graded } = rebuildCase(runFolder, record);
  expect(graded.journal.filter(({ inputCut }) => inputCut)).toHaveLength(300);
  expect(gradeRecords(graded)).toEqual(record.checks);
});

test('a file that cannot be written is named, and costs neither the verdict nor the other files', async () => {
  const runFolder = newFolder();
  mkdirSync(join(runFolder, 'a/diff.json'), { recursive: true });
  const record = await attempt(referenceAgent, { runFolder });
  expect(record).toMatchObject({ reward: 1, notice: 'The evidence lacks diff.json (EISDIR).' });
  expect(JSON.parse(readFileSync(join(runFolder, 'a/result.json'), 'utf8'))).toEqual(record);
  expect(existsSync(join(runFolder, 'a/trace.zip'))).toBe(true);
});

test('a screenshot or a trace that the browser did not give is named', async () => {
  const { notice } = await concludeEpisode({
    ...{ server, job, episode: server.openJob(job, 'browser'), startedAt: new Date() },
    ...{ configuration: { name: 'test' }, ending: { by: 'agent' } },
    evidence: { runFolder: newFolder(), reference: 'a', recording: { traceFiles: {}, traceLost: true } },
  });
  expect(notice).toMatch(/^The evidence lacks final\.png .* the browser's trace\.$/);
});

test('an attempt that Shopdrill cannot even start has a record with no reward, and the run goes on', LONG, async () => {
  const openJob = vi.spyOn(StoreServer.prototype, 'openJob').mockImplementationOnce(() => {
    throw new RangeError('Invalid string length');
  });
  onTestFinished(() => openJob.mockRestore());
  const plan = { agent: 'reference', cases: [CASE], variants: ['normal'], repeats: 2, interface: 'api' };
  const folder = newFolder();
  const { records } = await run(plan, { folder, concurrency: 1 });
  expect(records.map(({ reward, failureType, error }) => [reward, failureType, error])).toEqual(
    expect.arrayContaining([
      [null, 'harness', 'Invalid string length'],
      [1, null, null],
    ]),
  );
  expect(existsSync(join(folder, 'report.html'))).toBe(true);
});
