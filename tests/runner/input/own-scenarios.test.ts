import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scenarioPathsToHide } from '../../../runner/agents/sandbox/scenario-paths.ts';
import { writeScenario } from '../../../runner/cli/commands/new.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { planDraft } from '../../../runner/input/plan.ts';
import { loadScenarios } from '../../../runner/input/scenario-files.ts';
import { findScenario, listScenarios, selectScenarios } from '../../../runner/input/selection.ts';
import { startServer } from '../../../runner/library/server.ts';
import { settlePlan } from '../../../runner/runs/plan.ts';
import { PersistedJob } from '../../../runner/serve/data/persisted-job.ts';
import { UsageError } from '../../../runner/system/errors.ts';
import { commands } from '../../../scenarios/authoring/index.ts';
import { BUILT_IN } from '../../../scenarios/index.ts';
import { Clerk } from '../../../scenarios/kit/clerk.ts';
import { COMMANDS } from '../../../server/store/registry.ts';

function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'own-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return root;
}

const code = (id, more = '', exported = 'export default') => `
  import { commands, defineScenario, get, step, World } from 'shopdrill/scenario';
  const reprice = (price) => step(commands.updateVariant, { id: 'var_3', price });
  ${exported} defineScenario({
    id: '${id}', title: 'Reprice', wrong: [], instruction: () => 'Reprice it.', solve: async () => {},
    setUp: (world) => ({ isSameWorld: world instanceof World }),
    expect: () => ({ steps: [reprice('1.11')] }),
    ${more}
  });`;
const idsOf = (scenarios) => scenarios.map(({ id }) => id);

test('with nothing named, no request or shift is selected', () => {
  expect(selectScenarios({})).toEqual(BUILT_IN.filter(({ family }) => !['request', 'shift'].includes(family)));
});

test('every command of the store can be named in a scenario', () => {
  expect(new Set(Object.values(commands))).toEqual(new Set(COMMANDS));
});

test('new writes a scenario that loads, and overwrites nothing', async () => {
  const root = project({ 'mine/old.mjs': '' });
  const file = await writeScenario('mine/first', root);
  expect(idsOf(loadScenarios([root]))).toEqual(['mine/first']);
  writeFileSync(file, 'edited');
  await expect(writeScenario('mine/first', root)).rejects.toThrow('never overwritten');
  expect(readFileSync(file, 'utf8')).toBe('edited');
  await expect(writeScenario('mine/old', root)).rejects.toThrow('old.mjs already exists');
  await expect(writeScenario(BUILT_IN[0].id, root)).rejects.toThrow('built-in');
  await expect(writeScenario('mine/second', file)).rejects.toThrow('Cannot write');
  for (const id of ['first', '../up', 'Mine/First', 'a/b/c'])
    await expect(writeScenario(id, root)).rejects.toThrow('family/name');
});

test('each kind of file gets the running Shopdrill, whatever is installed beside it', () => {
  const root = project({
    'package.json': '{"type":"module"}',
    'node_modules/shopdrill/package.json': '{"exports":{"./scenario":"./other.js"}}',
    'node_modules/shopdrill/other.js': 'throw new Error("The other copy was loaded.")',
    ...Object.fromEntries(['js', 'mjs', 'mts', 'ts'].map((type) => [`drills/a.${type}`, code(`mine/${type}`)])),
  });
  const scenarios = loadScenarios([join(root, 'drills')]);
  expect(idsOf(scenarios)).toEqual(['mine/js', 'mine/mjs', 'mine/mts', 'mine/ts']);
  for (const scenario of scenarios) expect(jobFor(scenario, 'normal', 1).facts).toEqual({ isSameWorld: true });
});

test('a folder may hold shared code and scripts, and a file that is named twice counts once', () => {
  const boom = 'throw new Error("It was run."); export default 1;';
  const root = project({
    'deep/er/a.ts': "import { make } from '../../make.js'; export default [make('mine/a'), make('mine/b')];",
    'make.ts': code('', 'id,', 'export const make = (id: string) =>').replace("id: '',", ''),
    'agent.mjs': 'throw new Error("It was run.")',
    ...Object.fromEntries(['_draft.ts', 'a.spec.ts', 'vite.config.js', '.old/a.ts'].map((name) => [name, boom])),
  });
  expect(idsOf(loadScenarios([root, join(root, 'deep/er/a.ts')]))).toEqual(['mine/a', 'mine/b']);
});

test.each([
  ['const a = ;', /a\.ts does not load: .*Unexpected token.*a\.ts:1:10/],
  ['\nthrow new Error("Boom.");', /a\.ts does not load: Boom\. \(.*a\.ts:2\)$/],
  ["import './gone.ts';", /does not load: Cannot find module '\.\/gone\.ts'/],
  ['await 1; export default 1;', /await at its top level/],
  ['export const a = 1;', /has no default export/],
  ["export default { id: 'mine/a' };", /is not a scenario\. Write `export default defineScenario/],
  [code('mine/a', '', 'export const mine ='), /exports its scenario as "mine"/],
  [code('Mine'), /must be family\/name/],
  [code('mine/a', "variants: ['normal', 'retry']"), /has "retry" in variants/],
  [code('mine/a', "wrong: [{ name: 'idles', act() {} }]"), /needs caughtBy/],
  [code('mine/a', 'async faults() {}'), /has an async faults/],
  [code(BUILT_IN[0].id), /and so has a built-in one/],
])('bad file %# is refused each time, with the cause', (text, message) => {
  const load = () => loadScenarios([join(project({ 'a.ts': text }), 'a.ts')]);
  expect(load).toThrow(UsageError);
  const path = join(project({ 'a.ts': text }), 'a.ts');
  for (const _ of [1, 2]) expect(() => loadScenarios([path])).toThrow(message);
});

test('a bad path and a shared id are refused', () => {
  const root = project({ 'two/a.ts': code('mine/a'), 'two/b.ts': code('mine/a'), 'none/notes.txt': '' });
  const load = (path) => () => loadScenarios([join(root, path)]);
  expect(load('two')).toThrow(/b\.ts has the id mine\/a, and so has one in .*a\.ts/);
  expect(load('none')).toThrow('holds no scenario');
  expect(load('none/notes.txt')).toThrow('give a folder, or a .ts');
  expect(load('gone')).toThrow('does not exist');
});

test("the user's scenarios are the default selection, and are known only where they are given", () => {
  const scenarios = project({ 'a.ts': code('mine/a', "suites: ['smoke']") });
  expect(idsOf(selectScenarios({ scenarios }))).toEqual(['mine/a']);
  expect(idsOf(selectScenarios({ scenarios, suite: 'smoke' }))).toEqual([
    ...idsOf(listScenarios({ suite: 'smoke' })),
    'mine/a',
  ]);
  expect(listScenarios({ scenarios })).toHaveLength(BUILT_IN.length + 1);
  expect(() => findScenario('mine/a')).toThrow('--scenarios');
  const draft = { scenarios: relative('.', scenarios), configurations: [{ name: 'a', agent: 'noop' }] };
  expect(settlePlan(planDraft.parse(draft))).toMatchObject({ cases: ['mine/a'], scenarios: [scenarios] });
});

test('two files with one id stay apart in one process', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  for (const word of ['One', 'Two']) {
    const scenarios = project({ 'a.ts': code('mine/a').replace('Reprice it', word) });
    const episode = await server.startEpisode({ scenario: 'mine/a', scenarios, interface: 'api' });
    expect(episode.instruction).toContain(word);
  }
});

test("a recovered episode finds its scenario's file again when a colleague gets in", () => {
  const colleague = "{ type: 'colleague', target: 'var_3', actor: 'staff_1', steps: [reprice('2.00')] }";
  const root = project({ 'a.ts': code('mine/a', `faults: () => ({ stale: [${colleague}] })`) });
  const job = jobFor(findScenario('mine/a', root), 'stale', 1);
  const clerk = new Clerk(job);
  const { name, assignment, target } = JSON.parse(JSON.stringify(PersistedJob.of(job, clerk.store)));
  clerk.work();
  const targetWith = (file) =>
    new PersistedJob({ ...name, file }, assignment, target).targetAfter(clerk.store, { entries: clerk.store.journal });
  expect(targetWith(name.file).baseline.patches).toMatchObject([{ id: 'var_3', after: { price: 200 } }]);
  expect(targetWith(join(root, 'gone.ts')).ungradable).toContain('gone.ts');
});

test.runIf(process.platform === 'linux')('a sandbox hides the files, what they import, and their history', () => {
  const root = project({
    '.git/HEAD': '',
    'agent.mjs': '',
    'lib/answers.json': '{}',
    'drills/a.ts': `import '../lib/answers.json'; ${code('mine/a')}`,
  });
  const hidden = (path) =>
    scenarioPathsToHide([join(root, path)], [root]).flatMap((each) =>
      each.startsWith(root) ? relative(root, each) : [],
    );
  expect(hidden('drills').sort()).toEqual(['.git', 'drills', 'drills/a.ts', 'lib/answers.json']);
  expect(hidden('.').sort()).toEqual(['.git', 'drills/a.ts', 'lib/answers.json']);
});
