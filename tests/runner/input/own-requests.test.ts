import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditGraders } from '../../../runner/audit/verify.ts';
import { weaknessesOf } from '../../../runner/audit/weaknesses.ts';
import { writeScenario } from '../../../runner/cli/commands/new.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { planDraft } from '../../../runner/input/plan.ts';
import { loadScenarios } from '../../../runner/input/scenario-files.ts';
import { findScenario, selectScenarios } from '../../../runner/input/selection.ts';
import { admit } from '../../../runner/queue/queued-run.ts';
import { pinsFor } from '../../../runner/runs/pins.ts';
import { settlePlan } from '../../../runner/runs/plan.ts';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { VARIANTS } from '../../../scenarios/kit/define.ts';
import { commandsIn } from '../../../scenarios/kit/shifts/worker.ts';
import { LONG } from '../../effort.ts';
import { newFolder, serve } from '../serve/data/server.ts';

async function drills(...names) {
  const folder = newFolder();
  for (const name of names) await writeScenario(`request/${name}`, folder);
  return folder;
}

const kindsIn = (job) => job.shift.requests.map(({ kind }) => kind.name);

test('the starter request passes the audit as it is', LONG, async () => {
  const scenarios = loadScenarios([await drills('mine')]);
  const rows = await auditGraders({ scenarios, variants: VARIANTS, seeds: [1] });
  expect(new Set(rows.map(({ caseId }) => caseId))).toEqual(new Set(['request/mine']));
  expect(rows.filter(({ result }) => result !== 'ok')).toEqual([]);
  expect(weaknessesOf(scenarios[0], [1], [1, 2])).toEqual([]);
});

test('own requests join the shifts only where they are loaded', LONG, async () => {
  const scenarios = await drills('mine');
  const [own, builtIn] = [scenarios, undefined].map((paths) => findScenario('shift/week', paths));
  expect(selectScenarios({ suite: 'shifts', scenarios })).toContain(own);
  expect(kindsIn(jobFor(own, 'normal', 1))).toContain('mine');
  expect(kindsIn(jobFor(builtIn, 'normal', 1))).not.toContain('mine');
});

test("a shift's hash follows its own requests, and not where their files lie", LONG, async () => {
  const [first, moved, edited] = [await drills('one', 'two'), newFolder(), newFolder()];
  for (const copy of [moved, edited]) cpSync(first, copy, { recursive: true });
  const file = join(edited, 'request/two.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace('[240, 315, 480, 625, 760, 910]', '[11, 22, 33, 44]'));
  const draft = { cases: ['shift/hour'], scenarios: first, configurations: [{ name: 'a', agent: 'noop' }] };
  const plan = settlePlan(planDraft.parse(draft));
  const queued = { plan, hashes: pinsFor(plan, '').scenarios, files: [], secrets: [] };
  await admit(
    queued,
    ['two.ts', 'one.ts'].map((name) => join(moved, 'request', name)),
  );
  for (const paths of [[edited], []]) await expect(admit(queued, paths)).rejects.toThrow('hash differs for shift/hour');
});

test('a shift with own requests is graded after a restart that does not name them', LONG, async () => {
  const [scenarios, first] = [await drills('mine'), await serve(newFolder())];
  const { id } = await first.service.open({ scenario: 'shift/hour', interface: 'api' }, scenarios);
  const server = await first.restart();
  const store = server.storeOf(id);
  const { shift } = jobFor(findScenario('shift/hour', scenarios), 'normal', 1);
  for (const step of commandsIn(shift, store)) store.dispatch(withVersions(store.state, step));
  expect(await server.service.finish(id, null)).toMatchObject({ acceptedBeforeCorrection: true, lossUSD: 0 });
});
