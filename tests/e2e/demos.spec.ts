import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { postSteps } from '../../dist/runner/browser/steps/client.js';
import { EpisodeService } from '../../dist/runner/serve/episode-service.js';
import { test as base, expect, readLines, SLOW } from './fixtures.ts';

const test = base.extend({
  /** Sends a line's actions to a fresh episode of its job, without looking, and gives the reward. */
  async replay({ server }, use) {
    const service = new EpisodeService(server, { threads: 0 });
    await use(async ({ scenario, variant, seed, layout, viewport, scale, dialect, steps }, ownScenarios) => {
      const { id, episode } = await service.open(
        { scenario, variant, seed, layout, viewport, scale, interface: 'pixels' },
        ownScenarios,
      );
      const actions = steps.map(({ action }) => action);
      const seen = await postSteps(server.urlsOf(episode).stepUrl, actions, { dialect });
      expect(seen).toMatchObject({ terminated: true });
      expect(seen.error).toBeUndefined();
      return (await service.finish(id, null)).reward;
    });
    await service.close();
  },
});

/** In the variant stale its solver gives the wrong name. */
const SCENARIO = `import { commands, defineScenario, STAFF, step } from 'shopdrill/scenario';
export default defineScenario({
  id: 'own/rename',
  title: 'Rename a file',
  variants: ['normal', 'stale'],
  setUp: (world) => ({ id: world.run(STAFF.owner, commands.addFile, { name: 'old.txt', text: 'Hello' }), variant: world.variant }),
  instruction: () => 'Rename old.txt to new.txt.',
  expect: ({ id }) => ({ steps: [step(commands.editFile, { id, name: 'new.txt' })] }),
  async solve(admin, { variant }) {
    await admin.open('Files', 'old.txt');
    await admin.follow('Edit');
    await admin.fill({ 'File name': variant === 'stale' ? 'wrong.txt' : 'new.txt' });
    await admin.save('Save file');
  },
});`;

/** Works the same job by refs, as an agent that reads the tree does, with one action that fails. */
const BY_REFS = `export default async (_, { stepUrl }) => {
  const step = async (...actions) => (await fetch(stepUrl, { method: 'POST', body: JSON.stringify({ actions }) })).json();
  const ref = async (line) => (await step()).snapshot.split(line)[1].match(/ref=(\\w+)/)[1];
  await step({ type: 'keys', keys: 'NoSuchKey' });
  await step({ type: 'navigate', url: '/admin/files' });
  await step({ type: 'fill', ref: await ref('searchbox "Search files"'), text: 'old.txt' }, { type: 'keys', keys: 'Enter' });
  for (const name of ['old.txt', 'Edit']) await step({ type: 'click', ref: await ref('link "' + name + '"') });
  await step({ type: 'fill', ref: await ref('textbox "File name"'), text: 'new.txt' });
  await step({ type: 'click', ref: await ref('button "Save file"') });
  return { status: 'done', message: 'Renamed.' };
};`;

const demosIn = (cli, folder) => readLines(cli.path(folder, 'demos.jsonl'));

test(
  'a demonstration shows what it reads, recovers from a fault, and earns a reward of 1',
  SLOW,
  async ({ cli, replay }) => {
    const job = ['promotions/schedule-sale', '--variant', 'retry_or_duplicate', '--seeds', '3'];
    const { status, stderr } = await cli.run(['demos', ...job, '--viewport', '1100x900', '--out', 'd']);
    expect(status, stderr).toBe(0);
    expect(stderr).toContain('1/1 exported');
    const [demo] = demosIn(cli, 'd');
    expect(demo).toMatchObject({ seed: 3, layout: 'roomy', agent: 'reference', instruction: expect.any(String) });
    expect(Object.keys(demo.steps.at(-1).action.answer)).toEqual(JSON.parse(demo.answerSchema).required);
    expect(demo.steps.map(({ target }) => target?.label)).toContain('View activity');
    // The rule stands far down the handbook, which only reading gives a reason to scroll.
    expect(demo.steps[demo.steps.findIndex(({ read }) => read) - 1].action.type).toBe('scroll');
    for (const { screenshot, action, target } of demo.steps) {
      const png = readFileSync(cli.path('d', screenshot));
      expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1100, 900]);
      if (action.type !== 'click') continue;
      const [left, top, right, bottom] = target.box;
      expect(action).toEqual({ type: 'click', x: Math.round(action.x), y: Math.round(action.y) });
      expect([action.x > left && action.x < right, action.y > top && action.y < bottom]).toEqual([true, true]);
    }
    expect(await replay(demo)).toBe(1);
  },
);

test('a job that is not accepted is reported and left out, and nothing is overwritten', SLOW, async ({ cli }) => {
  writeFileSync(cli.path('own.ts'), SCENARIO);
  const args = ['demos', '--scenarios', 'own.ts', '--dialect', 'qwen2.5-vl', '--scale', '0.5', '--out', 'd'];
  const first = await cli.run(args);
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(/1 of 2 could not be demonstrated:\n {2}own\/rename\/stale-seed1: .*wrong\.txt/);
  expect(readdirSync(cli.path('d/screenshots/own/rename'))).toEqual(['normal-seed1']);

  const second = await cli.run(args);
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining('overwrites nothing')]);
  expect(demosIn(cli, 'd').map(({ variant }) => variant)).toEqual(['normal']);
  expect(demosIn(cli, 'd')[0].steps[0].action).toMatchObject({ arguments: { action: 'left_click' } });
});

test("a run's accepted attempts export, whether they went by points or by refs", SLOW, async ({ cli, replay }) => {
  writeFileSync(cli.path('own.ts'), SCENARIO);
  writeFileSync(cli.path('refs.mjs'), BY_REFS);
  const run = ['run', '--scenarios', 'own.ts', '--variant', 'normal', '--trace', 'off', '--agent', 'noop'];
  // So low a window must be scrolled, and the wheel of UI-TARS cannot do that to the pixel.
  await cli.run([
    ...run,
    '--agent',
    'reference',
    '--interface',
    'pixels',
    '--viewport',
    '1100x500',
    '--run-id',
    'points',
  ]);
  await cli.run([...run, '--agent', 'module:refs.mjs', '--run-id', 'refs']);

  for (const [name, dialect, last] of [
    ['points', 'ui-tars-1.5', 'Action: finished()'],
    ['refs', 'shopdrill', { type: 'finish', status: 'done', message: 'Renamed.' }],
  ]) {
    const { status, stderr } = await cli.run(['demos', '--from', `runs/${name}`, '--dialect', dialect, '--out', name]);
    expect(status, stderr).toBe(0);
    const [demo, ...others] = demosIn(cli, name);
    expect(others).toEqual([]);
    expect(demo.steps.at(-1).action).toEqual(last);
    expect(demo.steps.map(({ target }) => target?.label)).toContain('Save file');
    expect(await replay(demo, cli.path('own.ts'))).toBe(1);
  }
});

test('an export that is interrupted keeps whole lines, and only their screenshots', SLOW, async ({ cli }) => {
  writeFileSync(cli.path('own.ts'), SCENARIO);
  const { child, output, ended } = cli.start([
    'demos',
    '--scenarios',
    'own.ts',
    '--variant',
    'normal',
    '--seeds',
    '1-99',
    '--out',
    'd',
  ]);
  await expect.poll(() => output.stderr, { timeout: 0 }).toContain('exported');
  child.kill('SIGINT');
  expect((await ended).status).toBe(130);
  const kept = demosIn(cli, 'd').map(({ seed }) => `normal-seed${seed}`);
  expect(kept.length).toBeLessThan(99);
  expect(readdirSync(cli.path('d/screenshots/own/rename')).sort()).toEqual(kept.sort());
});

test('bad choices are refused before anything is written', SLOW, async ({ cli }) => {
  mkdirSync(cli.path('mine/screenshots'), { recursive: true });
  for (const [args, why] of [
    [['request/rename-file', '--out', 'mine'], 'already exists'],
    [['request/nothing', '--out', 'd'], 'Unknown scenario'],
    [['request/change-price', '--split', 'train', '--layout', 'roomy', '--out', 'd'], 'not in the split'],
    [['--from', 'mine', '--out', 'd'], 'is not a run'],
  ]) {
    const { status, stderr } = await cli.run(['demos', ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(why)]);
  }
  expect([existsSync(cli.path('d')), readdirSync(cli.path('mine'))]).toEqual([false, ['screenshots']]);
});
