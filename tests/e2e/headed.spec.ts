import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { lacks } from '../programs.ts';
import { test as base, expect, inRepo, SLOW, traceActions } from './fixtures.ts';

const test = base.extend({
  /** An X display of this test's own: the variables that name it, and the titles of its windows. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async display({}, use) {
    const xvfb = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '1440x1000x24']);
    const ended = once(xvfb, 'close');
    const [number] = await once(xvfb.stdout, 'data');
    const env = { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '', SHOPDRILL_BROWSER: '' };
    const windows = () => {
      try {
        return execFileSync('xwininfo', ['-display', env.DISPLAY, '-root', '-tree'], {
          encoding: 'utf8',
          stdio: 'pipe',
        });
      } catch (error) {
        // A window closed while the list was being made.
        if (/BadWindow|BadDrawable/.test(error.stderr)) return windows();
        throw error;
      }
    };
    await use({ env, windows });
    xvfb.kill();
    await ended;
  },
});

test.skip(() => ['Xvfb', 'xwininfo', 'chromium'].some(lacks));

const JOB = ['catalog/offer-available-variants', '--variant', 'normal'];
const ADMIN_WINDOW = / admin - /;
const WATCHFUL = { timeout: 120_000, intervals: [100] };

for (const [name, agent] of [
  ['a built-in agent', 'reference'],
  ['an agent that connects over CDP', `cmd:node ${JSON.stringify(inRepo('tests/e2e/agents/connecting.mjs'))} cdp`],
]) {
  test(
    `--headed shows ${name} in a window, grades and traces it, and closes the window`,
    SLOW,
    async ({ cli, display }) => {
      const running = cli.attempts([...JOB, '--agent', agent, '--headed'], display.env);
      await expect.poll(display.windows, WATCHFUL).toMatch(ADMIN_WINDOW);
      const { status, records, fileOf } = await running;
      expect([status, records]).toMatchObject([0, [{ acceptedBeforeCorrection: true, visualPass: true }]]);
      const titles = traceActions(fileOf(records[0], 'trace.zip')).map(({ title }) => title);
      expect(titles.join('\n')).toMatch(/Store #1 [\s\S]*Verdict: accepted/);
      await expect.poll(display.windows).not.toMatch(ADMIN_WINDOW);
    },
  );
}

test("open's window stays for the verdict to be read", SLOW, async ({ cli, display, page }) => {
  const { child, output, ended } = cli.start(['open', 'orders/correct-address'], display.env);
  await expect.poll(display.windows, WATCHFUL).toMatch(ADMIN_WINDOW);
  await page.goto(`${/The admin is at (\S+)/.exec(output.stderr)[1]}/assignment`);
  await page.getByRole('button', { name: 'Hand in' }).click();
  await expect.poll(() => output.stderr, WATCHFUL).toContain('Close the window');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Rejected');
  expect(display.windows()).toMatch(ADMIN_WINDOW);
  child.kill('SIGINT');
  expect((await ended).stdout.match(/Rejected/g)).toHaveLength(1);
});
