import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pairRecords } from '../../dist/graders/state/pairs.js';
import { gradeVisual } from '../../dist/graders/visual/grade-visual.js';
import { runAttempt } from '../../dist/runner/agents/attempt.js';
import { referenceAgent } from '../../dist/runner/agents/reference.js';
import { SolvedJob } from '../../dist/runner/controls/control.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { selectScenarios } from '../../dist/runner/input/selection.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { withFloor } from './floor.js';
import { benchJob, withHarness } from './harness.js';
import { ratio, timed } from './pairs.js';

const againstFirstScreenshot = (limits, makeOurs, counts) =>
  withHarness(limits, (harness) =>
    withFloor(harness, undefined, (floor) =>
      ratio({ ours: makeOurs(harness), floor: floor.firstScreenshot, ...counts }),
    ),
  );

const firstScreenshot = (warmPages) =>
  againstFirstScreenshot({ warmPages }, (harness) => async () => {
    let episode;
    const time = await timed(async () => {
      episode = await harness.open({ interface: 'pixels' });
      await harness.step(episode);
    });
    await harness.free(episode);
    // The next page is made ready here, in neither side's time.
    await harness.service.browsers.warmUp();
    return time;
  });

/** Two clicks that load a list, a click into a field, and a word typed there. */
async function planSteps(page) {
  const clickOn = async (target, loads) => {
    const { x, y, width, height } = await target.boundingBox();
    const step = { action: { type: 'click', x: Math.round(x + width / 2), y: Math.round(y + height / 2) }, loads };
    await takeBareStep(page, step);
    return step;
  };
  const section = (path) => page.getByRole('navigation', { name: 'Main' }).locator(`a[href$="admin/${path}"]`);
  return [
    await clickOn(section('orders'), true),
    await clickOn(section('inventory'), true),
    await clickOn(page.getByRole('main').getByRole('searchbox')),
    { action: { type: 'type', text: 'mug' } },
  ];
}

async function takeBareStep(page, { action, loads }) {
  if (action.type === 'type') return page.keyboard.type(action.text);
  await Promise.all([loads && page.waitForEvent('load'), page.mouse.click(action.x, action.y)]);
}

function step(through) {
  let steps;
  const visit = async (page) => {
    steps = await planSteps(page);
  };
  return withHarness({}, (harness) =>
    withFloor(harness, visit, async (floor) => {
      const [page, episode] = [await floor.open(), await harness.open({ interface: through })];
      const each = (take) => async () => {
        const time = await timed(async () => {
          for (const one of steps) await take(one);
        });
        return time / steps.length;
      };
      return ratio({
        pairs: 11,
        warmUps: 2,
        ours: each(({ action }) => harness.step(episode, action)),
        floor: each(async (one) => {
          await takeBareStep(page, one);
          await Promise.all([page.screenshot(), through === 'browser' && page.ariaSnapshot({ mode: 'ai' })]);
        }),
      });
    }),
  );
}

/** Two at a time. Ours is an attempt of `run --trace off`, with its grading and its evidence on disk. */
async function wholeEpisodes() {
  const [job, runFolder] = [benchJob(), mkdtempSync(join(tmpdir(), 'bench-'))];
  const solve = (page) => new Admin(page).complete(job);
  const twice = (work) => (pair) => timed(() => Promise.all([work(`${pair}a`), work(`${pair}b`)]));
  const measure = (harness, floor) =>
    ratio({
      pairs: 7,
      warmUps: 1,
      ours: twice(async (reference) => {
        const record = await runAttempt({
          ...{ server: harness.server, browser: harness.service.browsers.browser, job, agent: referenceAgent },
          ...{ interface: 'browser', trace: 'off', budgets: { timeoutSeconds: 120 }, folder: { runFolder, reference } },
          ...{ configuration: { name: 'reference' }, interrupt: new AbortController().signal },
        });
        assert.equal(record.reward, 1, record.error);
      }),
      floor: twice(async () => {
        const page = await floor.open();
        await solve(page);
        await page.screenshot();
        await page.context().close();
      }),
    });
  try {
    const times = await withHarness({}, (harness) => withFloor(harness, solve, (floor) => measure(harness, floor)));
    return { ...times, value: 1 / times.value };
  } finally {
    rmSync(runFolder, { recursive: true });
  }
}

/** Goes round the first visual check of each `core` job, after the right work or none. The evidence's three pictures are made too. */
function visualCheck(isRight) {
  const cases = selectScenarios({ suite: 'core' }).flatMap((scenario) => {
    const graded = new SolvedJob(jobFor(scenario, 'normal', 1)).play((clerk) => isRight && clerk.work());
    const [check] = graded.expectation.visual ?? [];
    return check ? { ...graded, expectation: { ...graded.expectation, visual: [check] } } : [];
  });
  const ours = (harness) => (pair) =>
    timed(async () => {
      const graded = cases[pair % cases.length];
      const { checks } = await gradeVisual(graded, pairRecords(graded), harness.server.render, isRight);
      if (isRight) assert(checks[0].passed);
    });
  return againstFirstScreenshot({}, ours, { warmUps: cases.length, pairs: cases.length });
}

const FLOOR = 'the floor';
const FIRST = "the floor's first screenshot";

export default [
  { id: 'start', name: 'New episode to first screenshot', of: FLOOR, atMost: 1.1, take: () => firstScreenshot(0) },
  { id: 'start-warm', name: 'The same, with a warm page', of: FLOOR, atMost: 0.6, take: () => firstScreenshot(1) },
  { id: 'step-pixels', name: 'A step with its screenshot', of: FLOOR, atMost: 1.1, take: () => step('pixels') },
  {
    id: 'step-browser',
    name: 'A step with screenshot and snapshot',
    of: FLOOR,
    atMost: 1.1,
    take: () => step('browser'),
  },
  { id: 'episodes', name: 'Whole graded episodes a minute', of: FLOOR, atLeast: 0.85, take: wholeEpisodes },
  { id: 'visual', name: 'A visual check of right work', of: FIRST, atMost: 2, take: () => visualCheck(true) },
  { id: 'visual-wrong', name: 'A visual check of work not done', of: FIRST, atMost: 2, take: () => visualCheck(false) },
];
