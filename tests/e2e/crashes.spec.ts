import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { run, startServer } from 'shopdrill';
import { SharedBrowser } from '../../dist/runner/browser/launch.js';
import { descendantsOf, readProc } from '../processes.js';
import { lacks } from '../programs.ts';
import { test as base, expect, inRepo, readLines, SLOW } from './fixtures.ts';

const JOB = { cases: ['inventory/apply-stock-events'], variants: ['normal'] };
const CRASH = { failureType: 'harness', error: 'The browser crashed.', reward: null };
const OWN_CRASH = { failureType: 'agent_crash', error: 'The agent crashed its browser.', reward: 0 };
const LEFT_UNDONE = { failureType: 'state', error: null };

/** Returns what kills a browser's own process, or its renderers, by the ids that it gives. */
async function killerOf(browser, type = 'browser') {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const doomed = processInfo.filter((each) => each.type === type);
  expect(doomed).not.toEqual([]);
  return () => {
    for (const { id } of doomed.splice(0)) process.kill(id, 'SIGKILL');
  };
}

const pagesOf = (browser) => browser.contexts().flatMap((context) => context.pages());

const test = base.extend({
  /** The browsers that Shopdrill starts in this process during the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async launched({}, use) {
    const { launch } = chromium;
    const launched = {
      all: [],
      inUse: () => launched.all.find((browser) => pagesOf(browser).some((page) => page.url().includes('/admin'))),
    };
    chromium.launch = async (options) => {
      const browser = await launch.call(chromium, options);
      launched.all.push(browser);
      await launched.onLaunch?.(browser);
      return browser;
    };
    await use(launched);
    chromium.launch = launch;
  },
});

/** Kills the browser at the first request that `when` picks, once in the test. */
function killAtRequest(launched, when) {
  let killed = false;
  launched.onLaunch = async (browser) => {
    const kill = await killerOf(browser);
    browser.on('context', (context) =>
      context.on('request', (request) => {
        if (killed || !when(request)) return;
        killed = true;
        kill();
      }),
    );
  };
  return () => killed;
}

test('a dead shared browser fails the attempts inside it, and a resume runs just those', async ({ cli, launched }) => {
  mkdirSync(cli.path('waiting'));
  const agent = `cmd:cd '${cli.path()}'; test -e go || { touch waiting/$$; sleep 600; }`;
  const plan = { ...JOB, agent, seeds: '1', repeats: 3, interface: 'pixels' };
  const options = { folder: cli.path('run'), concurrency: 2, trace: 'dom' };
  const running = run(plan, options);
  await expect.poll(() => readdirSync(cli.path('waiting')), { timeout: 120_000 }).toHaveLength(2);
  writeFileSync(cli.path('go'), '');
  (await killerOf(launched.inUse()))();
  const { records, summary } = await running;
  const crashed = records.filter(({ failureType }) => failureType === 'harness');
  expect([crashed, records.length, summary.incomplete]).toMatchObject([[CRASH, CRASH], 3, true]);

  const rerun = [];
  const resumed = await run(plan, { ...options, resume: true, onRecord: ({ repeat }) => rerun.push(repeat) });
  expect(rerun.sort()).toEqual(crashed.map(({ repeat }) => repeat).sort());
  expect(resumed.records).toMatchObject([LEFT_UNDONE, LEFT_UNDONE, LEFT_UNDONE]);
});

test('a built-in agent is not blamed for a browser that dies under its hands', SLOW, async ({ cli, launched }) => {
  killAtRequest(launched, (request) => request.isNavigationRequest() && !request.url().endsWith('/admin'));
  const options = { folder: cli.path('run'), concurrency: 1, trace: 'full' };
  const { records } = await run({ ...JOB, agent: 'reference', repeats: 2 }, options);
  expect(records).toMatchObject([CRASH, { acceptedBeforeCorrection: true }]);
});

test(
  "an outside agent's browser is a harness fault if it is killed, but not if the agent closes it",
  SLOW,
  async ({ cli }) => {
    const endings = { SIGKILL: CRASH, SIGTERM: CRASH, tab: CRASH, close: LEFT_UNDONE };
    const configurations = Object.keys(endings).map((name) => ({
      name,
      agent: `cmd:node '${inRepo('tests/e2e/agents/quitting.mjs')}' ${name}`,
    }));
    const { records } = await run(
      { ...JOB, configurations },
      { folder: cli.path('run'), concurrency: 1, trace: 'dom' },
    );
    expect(Object.fromEntries(records.map((record) => [record.configuration, record]))).toMatchObject(endings);
  },
);

test('an agent that crashes its own browser or tab gets no second try', SLOW, async ({ cli }) => {
  const configurations = ['Browser.crash', 'Page.crash', 'chrome://kill'].map((name) => ({
    name,
    agent: `cmd:node '${inRepo('tests/e2e/agents/crashing.mjs')}' ${name}`,
  }));
  const plan = { ...JOB, configurations, budgets: { timeoutSeconds: 60 } };
  const options = { folder: cli.path('run'), concurrency: 1, trace: 'dom' };
  expect((await run(plan, options)).records).toMatchObject([OWN_CRASH, OWN_CRASH, OWN_CRASH]);
  await run(plan, { ...options, resume: true });
  expect(readLines(cli.path('run/results.jsonl'))).toHaveLength(3);
});

test(
  "a sandboxed agent's browser is a harness fault if it is killed, but not if the agent closes or crashes it",
  SLOW,
  async ({ cli }) => {
    test.skip(lacks('bwrap'));
    const script = `const socket = new WebSocket((await (await fetch(process.env.SHOPDRILL_CDP_URL + "/json/version")).json()).webSocketDebuggerUrl);
    socket.onopen = () => socket.send(JSON.stringify({ id: 1, method: process.argv[1] }));`;
    const sending = (method) => `cmd:node --experimental-websocket --input-type=module -e '${script}' ${method}`;
    const configurations = [
      { name: 'killed', agent: 'cmd:sleep 600' },
      { name: 'close', agent: sending('Browser.close') },
      { name: 'crash', agent: sending('Browser.crash') },
    ];
    writeFileSync(cli.path('plan.json'), JSON.stringify({ ...JOB, configurations }));
    const { child, ended } = cli.start(
      'run --config plan.json --run-id r --sandbox --concurrency 1 --trace off'.split(' '),
    );
    const find = (pattern) => descendantsOf(child.pid).findLast((pid) => pattern.test(readProc(pid, 'cmdline')));
    await expect.poll(() => find(/^sleep\W600/), { timeout: 120_000 }).toBeDefined();
    await expect
      .poll(() => find(/--shopdrill-session/) && process.kill(find(/--shopdrill-session/), 'SIGKILL'))
      .toBe(true);
    await ended;
    const records = readLines(cli.path('runs/r/results.jsonl'));
    expect(Object.fromEntries(records.map((record) => [record.configuration, record]))).toMatchObject({
      killed: CRASH,
      close: LEFT_UNDONE,
      crash: OWN_CRASH,
    });
  },
);

test('grading draws again when its browser or its pages die', async ({ launched }) => {
  const killed = killAtRequest(launched, (request) => request.isNavigationRequest());
  const server = await startServer();
  try {
    const grade = async () =>
      (await server.startEpisode({ scenario: 'catalog/offer-available-variants', interface: 'api' })).finish();
    const first = await grade();
    expect([killed(), launched.all.length, first]).toMatchObject([true, 2, { ...LEFT_UNDONE, visualPass: false }]);
    (await killerOf(launched.all[1], 'renderer'))();
    expect([await grade(), launched.all.length]).toMatchObject([{ ...LEFT_UNDONE, checks: first.checks }, 2]);
  } finally {
    await server.close();
  }
});

test('work that a dead browser never answers is done again in a new one', async ({ launched }) => {
  const shared = new SharedBrowser();
  const done = await shared.use(async (browser) => {
    if (launched.all.length > 1) return browser.isConnected();
    (await killerOf(browser))();
    return new Promise(() => {});
  });
  await shared.close();
  expect([done, launched.all.length]).toEqual([true, 2]);
});

for (const type of ['browser', 'renderer']) {
  test(`an episode whose ${type} dies says so and is a harness fault, and others go on`, async ({ launched }) => {
    const server = await startServer();
    try {
      const start = () => server.startEpisode({ scenario: JOB.cases[0], interface: 'pixels' });
      const [struck, unaware, other] = [await start(), await start(), await start()];
      for (const episode of [struck, unaware]) await episode.step();
      const kill = await killerOf(launched.inUse(), type);
      const underWay = struck.step(Array(100).fill({ type: 'reload' }));
      await pagesOf(launched.inUse())[0].waitForEvent('load');
      kill();
      await expect(underWay).rejects.toThrow('browser crashed');
      const response = await fetch(struck.stepUrl, { method: 'POST', body: '{}' });
      expect([response.status, (await response.json()).code]).toEqual([410, 'BROWSER_CRASHED']);
      await expect(struck.fork()).rejects.toThrow('browser crashed');

      for (const episode of [other, await start()]) {
        expect((await episode.step()).tabs).toHaveLength(1);
        expect(await episode.finish()).toMatchObject(LEFT_UNDONE);
      }
      expect([await struck.finish(), await unaware.finish({ status: 'done' })]).toMatchObject([CRASH, CRASH]);
    } finally {
      await server.close();
    }
  });
}
