import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jobFor } from '../../../../runner/episodes/jobs.ts';
import { planDraft } from '../../../../runner/input/plan.ts';
import { findScenario } from '../../../../runner/input/selection.ts';
import { executeRun } from '../../../../runner/queue/execute-run.ts';
import { settlePlan } from '../../../../runner/runs/plan.ts';
import { withVersions } from '../../../../scenarios/kit/clerk.ts';
import { commandsIn } from '../../../../scenarios/kit/shifts/worker.ts';
import { toolName } from '../../../../server/mcp/tools.ts';
import { LONG } from '../../../effort.ts';
import { call, calling, fakeProvider, finish } from './fake-provider.ts';
import { KEY } from './provider-server.ts';

const CONTEXT = 10_000;

/** A script cannot read mail, so it sends what the reference sends in a store of its own. */
function* referenceCalls(job) {
  const store = job.openStore();
  for (const step of commandsIn(job.shift, store)) {
    const request = withVersions(store.state, step);
    store.dispatch(request);
    const input = JSON.stringify({ ...request.input, version: request.version || undefined });
    yield calling(call('store_call', { operation: toolName(step.command), input }));
  }
}

test('a model works a whole week in a small context, and its notes are in the evidence', {
  ...LONG,
  timeout: 300_000,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shopdrill-week-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubEnv('DRILL_LOGIN', KEY);
  const calls = referenceCalls(jobFor(findScenario('shift/week'), 'normal', 1));
  const sizes = [];
  const { settings } = await fakeProvider('anthropic', (request) => {
    sizes.push(request.raw.length);
    Object.assign(request, { raw: '', body: {} });
    if (request.results.at(-1)?.includes('will soon be dropped'))
      return calling(call('remember', { name: 'desk', text: 'Still at it.' }));
    return calls.next().value ?? finish();
  });
  const model = { name: 'model', agent: 'model:anthropic/drill-1', settings: { ...settings, contextTokens: CONTEXT } };
  const plan = { cases: ['shift/week'], variants: ['normal'], interface: 'api', configurations: [model] };
  const options = {
    folder: join(folder, 'run'),
    concurrency: 1,
    trace: 'off',
    interrupt: new AbortController().signal,
  };
  const [record] = (await executeRun(settlePlan(planDraft.parse(plan)), options)).records;

  expect(record).toMatchObject({ error: null, acceptedBeforeCorrection: true, lossUSD: 0 });
  // Three characters a token, and as much again for the provider's JSON.
  expect(Math.max(...sizes) - sizes[0]).toBeLessThan(CONTEXT * 6);
  const notes = readFileSync(join(options.folder, record.privateEvidenceReference, 'notes.json'), 'utf8');
  expect(JSON.parse(notes)).toEqual([{ name: 'desk', text: 'Still at it.' }]);
});
