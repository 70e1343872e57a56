import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { test as drill } from 'shopdrill/test';
import { writeScenario } from '../../dist/runner/cli/commands/new.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { expect, SLOW, test } from './fixtures.ts';

const edit = (path, from, to) =>
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(from, () => to),
  );
const QUICK = ['--interface', 'api', '--trace', 'off'];

test('verify reports a solver that checks no fact', SLOW, async ({ cli }) => {
  edit(await writeScenario('mine/blind', cli.path('drills')), 'await admin.readMails(mails);', '');
  const { status, stdout } = await cli.run(['verify', '--scenarios', 'drills', '--variant', 'normal', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    ...{ falsePasses: 0, falseFails: 0 },
    weaknesses: [{ caseId: 'mine/blind', problem: expect.stringContaining('checks no fact') }],
  });
  expect(status).toBe(1);
});

test('a run resumes while its scenario is the same, and is regraded without it', SLOW, async ({ cli }) => {
  await writeScenario('mine/job', cli.path('drills'));
  await cli.attempts(['--scenarios', 'drills', '--agent', 'reference', '--limit', '1', ...QUICK]);
  expect((await cli.attempts(['--resume', '--limit', '1'])).records).toHaveLength(2);

  renameSync(cli.path('drills'), cli.path('moved'));
  expect((await cli.attempts(['--resume'])).stderr).toContain('drills: it does not exist');
  edit(cli.path('moved/mine/job.ts'), 'Please take', 'Kindly take');
  expect((await cli.attempts(['--resume', '--scenarios', 'moved'])).stderr).toContain('scenarios have changed');
  edit(cli.path('moved/mine/job.ts'), 'Kindly take', 'Please take');
  const { records } = await cli.attempts(['--resume', '--scenarios', 'moved']);
  expect(records.map(({ reward }) => reward)).toEqual([1, 1, 1]);

  rmSync(cli.path('moved'), { recursive: true });
  expect(await cli.run(['regrade', 'runs/r'])).toMatchObject({ status: 0 });
});

drill.describe('in Playwright Test', () => {
  drill.use({
    scenario: 'mine/job',
    interface: 'api',
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    scenarios: async ({}, use, info) => use(await writeScenario('mine/job', info.outputPath())),
  });
  drill("an episode is of the user's scenario", async ({ episode }) => {
    expect(await episode.finish()).toMatchObject({ caseId: 'mine/job', failureType: 'state' });
  });
});

test('a solver that names a control which is not there is told what the page offers', async ({ page }) => {
  await page.setContent('<main><button>Edit details</button><dialog><input aria-label="Phone"></dialog></main>');
  page.setDefaultTimeout(500);
  const scenario = { solve: (admin) => admin.fill({ Phone: '555' }) };
  await expect(new Admin(page).complete({ scenario })).rejects.toThrow(
    /^Could not use getByRole\('textbox'.*Phone.* The page offers: button "Edit details"\./,
  );
});
