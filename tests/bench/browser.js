import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pairRecords } from '../../dist/graders/state/pairs.js';
import { gradeVisual } from '../../dist/graders/visual/grade-visual.js';
import { referenceAgent } from '../../dist/runner/agents/reference.js';
import { jobFor } from '../../dist/runner/bench/jobs.js';
import { runAttempt } from '../../dist/runner/runs/attempt.js';
import { selectScenarios } from '../../dist/runner/selection.js';
import { Subject } from '../../dist/runner/verify/control.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { withFloor } from './floor.js';
import { ratio, timed } from './pairs.js';
import { benchJob, withRig } from './rig.js';

const againstFirstScreenshot = (limits, makeOurs, counts) =>
  withRig(limits, (rig) =>
    withFloor(rig, undefined, (floor) => ratio({ ours: makeOurs(rig), floor: floor.firstScreenshot, ...counts })),
  );

const firstScreenshot = (warmPages) =>
  againstFirstScreenshot({ warmPages }, (rig) => async () => {
    let episode;
    const time = await timed(async () => {
      episode = await rig.open({ interface: 'pixels' });
      await rig.step(episode);
    });
    await rig.free(episode);
    // The next page is made ready here, in neither side's time.
    await rig.sessions.seats.warmUp();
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
  return withRig({}, (rig) =>
    withFloor(rig, visit, async (floor) => {
      const [page, episode] = [await floor.open(), await rig.open({ interface: through })];
      const each = (take) => async () => {
        const time = await timed(async () => {
          for (const one of steps) await take(one);
        });
        return time / steps.length;
      };
      return ratio({
        pairs: 11,
        warmUps: 2,
        ours: each(({ action }) => rig.step(episode, action)),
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
  const measure = (rig, floor) =>
    ratio({
      pairs: 7,
      warmUps: 1,
      ours: twice(async (reference) => {
        const record = await runAttempt({
          ...{ bench: rig.bench, browser: rig.sessions.seats.browser, job, agent: referenceAgent },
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
    const times = await withRig({}, (rig) => withFloor(rig, solve, (floor) => measure(rig, floor)));
    return { ...times, value: 1 / times.value };
  } finally {
    rmSync(runFolder, { recursive: true });
  }
}

const newSeed = () =>
  againstFirstScreenshot({}, (rig) => async (pair) => {
    let episode;
    const time = await timed(async () => {
      episode = await rig.open({ interface: 'api', seed: 1000 + pair });
    });
    await rig.free(episode);
    return time;
  });

/** Goes round the first visual check of each `core` job, after the right work or none. The evidence's three pictures are made too. */
function visualCheck(isRight) {
  const cases = selectScenarios({ suite: 'core' }).flatMap((scenario) => {
    const graded = new Subject(jobFor(scenario, 'normal', 1)).play((clerk) => isRight && clerk.work());
    const [check] = graded.expectation.visual ?? [];
    return check ? { ...graded, expectation: { ...graded.expectation, visual: [check] } } : [];
  });
  const ours = (rig) => (pair) =>
    timed(async () => {
      const graded = cases[pair % cases.length];
      const { checks } = await gradeVisual(graded, pairRecords(graded), rig.bench.render, isRight);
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
  { id: 'new-seed', name: 'Episode on a new seed', of: FIRST, atMost: 0.5, take: newSeed },
  { id: 'visual', name: 'A visual check of right work', of: FIRST, atMost: 2, take: () => visualCheck(true) },
  { id: 'visual-wrong', name: 'A visual check of work not done', of: FIRST, atMost: 2, take: () => visualCheck(false) },
];
