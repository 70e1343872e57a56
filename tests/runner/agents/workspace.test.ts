import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { gradeRecords } from '../../../graders/verdict.ts';
import { runAttempt } from '../../../runner/agents/attempt.ts';
import { programAgent } from '../../../runner/agents/command.ts';
import { deliverOutputs, fillWorkspace } from '../../../runner/agents/workspace.ts';
import { auditGraders } from '../../../runner/audit/verify.ts';
import { StoreServer } from '../../../runner/episodes/store-server.ts';
import { rebuildCase } from '../../../runner/episodes/stored-attempt.ts';
import { defineScenario } from '../../../scenarios/kit/define.ts';
import { deliver, filledTemplate, tableText } from '../../../scenarios/kit/documents.ts';
import { Job } from '../../../scenarios/kit/job.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { LONG } from '../../effort.ts';

const table = {
  columns: [
    { name: 'SKU', type: 'id' },
    { name: 'Cost', type: 'money' },
  ],
  rows: [
    ['A-1', '1200.50'],
    ['B-2', '3.00'],
  ],
};
const scenario = defineScenario({
  ...{ id: 'test/copy-costs', title: 'Copy the costs', suites: [], variants: ['normal'], wrong: [] },
  setUp(world) {
    for (const text of ['old', tableText(table)])
      world.mail({ from: STAFF.owner, subject: 'Costs', body: 'Attached.', attachments: { 'in.csv': text } });
  },
  instruction: () => 'Deliver the latest costs as costs.csv.',
  expect: () => ({ steps: [deliver('costs.csv', tableText(table))], documents: [{ name: 'costs.csv', table }] }),
  solve: async () => {},
});
const job = new Job(scenario, 'normal', 1);
const server = await StoreServer.start();
afterAll(() => server.close());

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'workspace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const attempt = (command, runFolder) =>
  runAttempt({
    ...{
      server,
      job,
      interface: 'api',
      trace: 'off',
      configuration: { name: 'test' },
      budgets: { timeoutSeconds: 90 },
    },
    agent: programAgent(`cd "$SHOPDRILL_WORKSPACE" && ${command}`),
    interrupt: new AbortController().signal,
    folder: runFolder && { runFolder, reference: 'a' },
  });

test("a program gets the job's files, and what it leaves in outputs/ is delivered and kept", LONG, async () => {
  const folder = scratch();
  const record = await attempt('cp "in (2).csv" outputs/Costs.CSV && echo x > outputs/scratch.txt', folder);
  expect(record).toMatchObject({ reward: 1, notice: 'In outputs/, the job does not ask for scratch.txt.' });
  expect(readFileSync(join(folder, 'a/outputs/scratch.txt'), 'utf8')).toBe('x\n');
  expect(gradeRecords(rebuildCase(folder, record).graded)).toEqual(record.checks);
});

test('a delivered file is judged by its content, not its name', LONG, async () => {
  const record = await attempt('cp in.csv outputs/costs.csv');
  expect(record).toMatchObject({ failureType: 'output', statePass: true });
});

test('a link in outputs/ is not followed, and a closed store still takes the rest', async () => {
  const [workspace, store] = [scratch(), job.openStore()];
  await fillWorkspace(workspace, job);
  symlinkSync(join(workspace, 'in (2).csv'), join(workspace, 'outputs/costs.csv'));
  store.close();
  expect(await deliverOutputs(workspace, job, store)).toEqual({
    files: {},
    notice: 'In outputs/, costs.csv is not a plain file of 1 byte to 1 MB.',
  });
  rmSync(join(workspace, 'outputs/costs.csv'));
  writeFileSync(join(workspace, 'outputs/costs.csv'), 'SKU');
  await deliverOutputs(workspace, job, store);
  expect([store.journal.map(({ summary }) => summary), store.closed]).toEqual([['Added the file costs.csv'], true]);
});

test('the audit varies a document in right and wrong ways, and the graders tell them apart', async () => {
  const rows = await auditGraders({ scenarios: [scenario], variants: ['normal'], seeds: [1] });
  expect(rows.filter(({ result }) => result !== 'ok')).toEqual([]);
  expect(Object.fromEntries(rows.map(({ control, expected }) => [control, expected]))).toMatchObject({
    'costs.csv with a row of totals': 'accepted',
    'costs.csv with a wrong total': 'rejected',
    'costs.csv with a sentence below it': 'rejected',
    'costs.csv with the last Cost denied': 'rejected',
    'costs.csv with the last Cost left as a blank': 'rejected',
  });
});

const template = [
  'PACKING LIST',
  { name: 'From', type: 'text', value: 'Main Warehouse' },
  { name: 'To', type: 'text', value: 'West Depot' },
  { columns: [table.columns[0], { name: 'Weight', type: 'number', units: ['kg'] }], rows: [['A-1', 1.5]] },
];
const statements = [{ name: 'the weight', says: [{ code: 'A-1' }, { number: 1.5 }] }];

test.each([
  ['with the From and the To swapped', { template }, filledTemplate(template)],
  ['with every line denied', { statements }, 'A-1 weighs 1.5 kg.'],
])("the audit tries a scenario's own document %s", async (name, rules, text) => {
  const documents = [{ name: 'list.txt', ...rules }];
  const own = defineScenario({ ...scenario, expect: () => ({ steps: [deliver('list.txt', text)], documents }) });
  const rows = await auditGraders({ scenarios: [own], variants: ['normal'], seeds: [1] });
  expect(rows.filter(({ result }) => result !== 'ok')).toEqual([]);
  expect(rows.map(({ control }) => control)).toContain(`list.txt ${name}`);
});

const RIGHT = 'cp "in (2).csv" outputs/costs.csv';

test.each([
  ['244 bytes', `touch_ "${'x'.repeat(240)}.txt"`, [`${'x'.repeat(120)}.txt`]],
  ['255 bytes of wide letters', `touch_ "${'語'.repeat(85)}"`, ['語'.repeat(40)]],
  ['a long extension', `touch_ "a.${'x'.repeat(250)}"`, [`a.${'x'.repeat(19)}`]],
  [
    'a long start that two share',
    `touch_ ${'x'.repeat(200)}1; touch_ ${'x'.repeat(200)}2`,
    ['x'.repeat(120), `${'x'.repeat(120)} (2)`],
  ],
  ['a byte that is not UTF-8', `touch_ "$(printf 'a\\377b')"`, ['a\ufffdb']],
  ['a line break, a backslash and a last dot', `touch_ "$(printf 'a\\nb\\\\c.')"`, ['a_b_c_']],
])('an output whose name has %s is kept beside an accepted attempt', LONG, async (_, make, kept) => {
  const folder = scratch();
  const record = await attempt(`touch_() { echo x > "outputs/$1"; }; ${RIGHT}; ${make}`, folder);
  expect(record.failureType).toBe(null);
  expect(readdirSync(join(folder, 'a/outputs')).sort()).toEqual(['costs.csv', ...kept].sort());
});

test.each([
  ['read-only', 'mkdir -p locked/in; touch locked/in/x; chmod 500 locked/in; chmod 0 locked'],
  [
    'very deep',
    `node -e 'for (let i = 0; i < 300; i++) { fs.mkdirSync("d".repeat(50)); process.chdir("d".repeat(50)) }'`,
  ],
])('a %s folder left in the workspace changes no verdict, and is removed', LONG, async (_, leave) => {
  const note = join(scratch(), 'workspace');
  for (const [work, failureType] of [
    [RIGHT, null],
    ['cp in.csv outputs/costs.csv', 'output'],
  ]) {
    expect(await attempt(`printf %s "$PWD" > ${note}; ${work}; ${leave}`)).toMatchObject({ failureType });
    expect(existsSync(readFileSync(note, 'utf8'))).toBe(false);
  }
});
