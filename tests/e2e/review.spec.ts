import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { seriousFindings } from './axe.ts';
import { expect, inRepo, readLines, SLOW, test, traceActions } from './fixtures.ts';

const ADDRESS = 'orders/correct-address';

async function adminOf({ output }) {
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toMatch(/The admin is at \S+\n/);
  return /The admin is at (\S+)/.exec(output.stderr)[1];
}

test('a correction is in the report, and a second that is dropped costs nothing', SLOW, async ({ cli, page }) => {
  test.slow();
  await cli.attempts([ADDRESS, '--variant', 'normal', '--interface', 'api', '--agent', 'noop', '--agent', 'reference']);
  const correct = (...flags) =>
    cli.start(['review', 'runs/r', '--attempt', 'noop', '--correct', '--no-browser', ...flags]);
  const first = correct('--correction-minutes', '5');
  await page.goto(await adminOf(first));
  await new Admin(page).complete(jobFor(findScenario(ADDRESS), 'normal', 1));
  expect((await first.ended).stdout).toMatch(/corrected +- +5 min/);

  const before = readLines(cli.path('runs/r/results.jsonl'));
  const second = correct();
  await adminOf(second);
  second.child.kill('SIGINT');
  expect(await second.ended).toMatchObject({
    status: 130,
    stderr: expect.stringMatching(/Going on from the last correction[\s\S]*nothing is recorded/),
  });
  expect(readLines(cli.path('runs/r/results.jsonl'))).toEqual(before);

  await page.goto(pathToFileURL(cli.path('runs/r/report.html')).href);
  await expect(page.getByRole('row', { name: /^Accepted after correction/ }).getByRole('cell')).toHaveText([
    '100.0% (1 of 1)',
    '100.0% (1 of 1)',
  ]);
  await page.getByLabel('Filter by finding').selectOption('corrected');
  await expect(page.locator('#attempts tbody tr')).toHaveText([/noop · .*Rejected: state.*corrected/]);
  expect(await seriousFindings(page)).toEqual([]);
  await page.locator('#attempts a').click();
  await expect(page.getByRole('dialog')).toContainText(/Acceptedafter 5 min of correction by a person.*1\. .*orders\./);
  expect(readFileSync(cli.path('runs/r/report.md'), 'utf8')).toContain('(since corrected)');
});

test('--all fills in minutes, and keeps those already recorded', async ({ cli }) => {
  cpSync(inRepo('tests/fixtures/stored-run'), cli.path('old'), { recursive: true });
  const review = (...flags) => cli.inProcess.run(['review', 'old', '--json', ...flags]);
  await review('--attempt', '#2', '--review-minutes', '9');
  const { stdout, stderr } = await review('--all', '--review-minutes', '0.5');
  expect(JSON.parse(stdout).map((record) => record.reviewMinutes)).toEqual([0.5, 9, 0.5, 0.5]);
  expect(stderr).toContain('1 attempt kept the minutes already recorded');
  expect(JSON.parse((await review('--attempt', '#2', '--review-minutes', '3')).stdout)).toMatchObject([
    { reviewMinutes: 3 },
  ]);
});

test('open and serve refuse a folder that cannot take the evidence, before any work', async ({ cli }) => {
  writeFileSync(cli.path('file'), '');
  for (const command of [
    ['open', ADDRESS, '--no-browser'],
    ['serve', '--port', '0'],
  ]) {
    expect(await cli.run([...command, '--out', 'file/plays'])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^.*Cannot write evidence to file\/plays .*\n$/),
    });
  }
});

test('report, regrade and trace take what open and serve keep', SLOW, async ({ cli, page }) => {
  test.slow();
  const play = cli.start(['open', ADDRESS, '--no-browser', '--out', 'plays']);
  await page.goto(await adminOf(play));
  await new Admin(page).complete(jobFor(findScenario(ADDRESS), 'normal', 1));
  const [, played] = /Evidence: (\S+)/.exec((await play.ended).stdout);

  const server = cli.start(['serve', '--port', '0', '--json', '--out', 'plays']);
  await expect.poll(() => server.output.stdout, { timeout: 60_000 }).toContain('\n');
  const { controlUrl, token } = JSON.parse(server.output.stdout);
  const post = async (path, body) => {
    const headers = { Authorization: `Bearer ${token}` };
    return (
      await fetch(`${controlUrl}/v1/episodes${path}`, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json();
  };
  for (const _ of [1, 2]) await post(`/${(await post('', { scenario: ADDRESS, interface: 'api' })).id}/finish`, {});

  const json = async (...args) => JSON.parse((await cli.run([...args, '--json'])).stdout);
  expect((await json('report', 'plays')).configurations).toMatchObject([
    { configuration: 'by hand', attempts: 1, accepted: 1 },
    { configuration: 'external', attempts: 2, accepted: 0 },
  ]);
  expect(await json('regrade', 'plays')).toEqual({ regraded: 3, changed: [], skipped: [] });
  expect(await json('regrade', played)).toEqual({ regraded: 1, changed: [], skipped: [] });
  await cli.run(['report', played]);
  await page.goto(`${pathToFileURL(cli.path(played, 'report.html'))}#attempt-1`);
  await expect(page.getByRole('dialog')).toContainText(/Accepted by hand.*Instruction.*Timeline1\. /s);

  const viewer = cli.start(['trace', 'plays', '--attempt', 'by hand', '--json']);
  await expect.poll(() => viewer.output.stdout, { timeout: 60_000 }).toContain('\n');
  const titles = traceActions(cli.path(JSON.parse(viewer.output.stdout).trace)).map(({ title }) => title);
  expect(titles.join('\n')).toMatch(/^Instruction: .*\nStore #1 [\s\S]*Verdict: accepted/);
});
