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

/** Each visual check of the suite's jobs, alone in a case, after the right work or none. */
const visualCases = (suite, isRight) =>
  selectScenarios({ suite }).map((scenario) => {
    const job = jobFor(scenario, 'normal', 1);
    if (!job.expect(job.start).visual) return [];
    const graded = new SolvedJob(job).play((clerk) => isRight && clerk.work());
    return graded.expectation.visual.map((check) => ({
      ...graded,
      name: `${scenario.id}, ${check.name}`,
      expectation: { ...graded.expectation, visual: [check] },
    }));
  });

/** The evidence's three pictures are made too. */
const timeCheck = (harness, graded, isRight) =>
  timed(async () => {
    const { checks } = await gradeVisual(graded, pairRecords(graded), harness.server.render, isRight);
    if (isRight) assert(checks[0].passed);
  });

/** Goes round the first visual check of each `core` job. */
function visualCheck(isRight) {
  const cases = visualCases('core', isRight).flatMap((each) => each.slice(0, 1));
  const ours = (harness) => (pair) => timeCheck(harness, cases[pair % cases.length], isRight);
  return againstFirstScreenshot({}, ours, { warmUps: cases.length, pairs: cases.length });
}

/** Every check of every job is timed twice, and the three slowest are measured. */
const heaviestCheck = (isRight) =>
  withHarness({}, (harness) =>
    withFloor(harness, undefined, async (floor) => {
      const [tried, measured] = [[], []];
      for (const graded of visualCases('all', isRight).flat()) {
        const ours = () => timeCheck(harness, graded, isRight);
        tried.push({ ours, note: graded.name, time: Math.min(await ours(), await ours()) });
      }
      for (const { ours, note } of tried.sort((a, b) => b.time - a.time).slice(0, 3))
        measured.push({ ...(await ratio({ ours, floor: floor.firstScreenshot, pairs: 7, warmUps: 1 })), note });
      return measured.sort((a, b) => b.value - a.value)[0];
    }),
  );

const FLOOR = 'the floor';
const FIRST = "the floor's first screenshot";

export default [
  { id: 'start', name: 'New episode to first screenshot', of: FLOOR, atMost: 1.1, take: () => firstScreenshot(0) },
  { id: 'start-warm', name: 'The same, with a warm page', of: FLOOR, atMost: 0.6, take: () => firstScreenshot(1) },
  { id: 'episodes', name: 'Whole graded episodes a minute', of: FLOOR, atLeast: 0.85, take: wholeEpisodes },
  { id: 'visual', name: 'A visual check of right work', of: FIRST, atMost: 2, take: () => visualCheck(true) },
  { id: 'visual-wrong', name: 'A visual check of work not done', of: FIRST, atMost: 2, take: () => visualCheck(false) },
  { id: 'visual-heaviest', name: 'The heaviest visual check', of: FIRST, atMost: 2, take: () => heaviestCheck(true) },
];
