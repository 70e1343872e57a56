import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { withFloor } from './floor.js';
import { withHarness } from './harness.js';
import { ratio, timed } from './pairs.js';

const AT_ONCE = 32;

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

/** `work` also gets `round(take)`, which calls `take` with each of the steps and gives the milliseconds of one. */
function withSteps(work) {
  let steps;
  const visit = async (page) => {
    steps = await planSteps(page);
  };
  async function round(take) {
    const time = await timed(async () => {
      for (const one of steps) await take(one);
    });
    return time / steps.length;
  }
  return withHarness({}, (harness) => withFloor(harness, visit, (floor) => work(harness, floor, round)));
}

/** Gives a way to take the PNG that Shopdrill takes, as bytes. */
async function quickCamera(page) {
  const session = await page.context().newCDPSession(page);
  const capture = () => session.send('Page.captureScreenshot', { optimizeForSpeed: true });
  // Chromium may refuse while a new page has no frame yet.
  return async () => Buffer.from((await capture().catch(capture).catch(capture)).data, 'base64');
}

const step = (through) =>
  withSteps(async (harness, floor, round) => {
    const [page, episode] = [await floor.open(), await harness.open({ interface: through })];
    const shoot = await quickCamera(page);
    return ratio({
      ours: () => round(({ action }) => harness.step(episode, action)),
      floor: () =>
        round(async (one) => {
          await takeBareStep(page, one);
          await Promise.all([shoot(), through === 'browser' && page.ariaSnapshot({ mode: 'ai' })]);
        }),
    });
  });

/** The note has one more round in each lossy format, and one of the floor with Shopdrill's PNG settings. */
const manyAtOnce = () =>
  withSteps(async (harness, floor, round) => {
    const [episodes, pages] = [[], []];
    while (pages.length < AT_ONCE) {
      episodes.push(await harness.open({ interface: 'pixels' }));
      await harness.step(episodes.at(-1));
      const page = await floor.open();
      pages.push({ page, own: () => page.screenshot(), quick: await quickCamera(page) });
    }
    /** The milliseconds for which a step has a core. */
    async function together(all, take) {
      const times = await Promise.all(all.map((each) => round((one) => take(each, one))));
      return (Math.max(...times) / AT_ONCE) * availableParallelism();
    }
    const ours = (format) =>
      together(episodes, async ({ stepUrl }, { action }) => {
        const { error, screenshot } = await harness.send('POST', stepUrl, { actions: [action], observe: { format } });
        assert(screenshot && !error, error);
      });
    const bare = (camera) =>
      together(pages, async (each, one) => {
        await takeBareStep(each.page, one);
        await each[camera]();
      });
    const times = await ratio({ pairs: 3, warmUps: 1, ours: () => ours('png'), floor: () => bare('own') });
    const rates = Object.entries({
      PNG: times.oursMs,
      JPEG: await ours('jpeg'),
      WebP: await ours('webp'),
      'the floor': times.floorMs,
      'the floor with the same PNG settings': await bare('quick'),
    }).map(([name, time]) => `${name} ${(1000 / time).toFixed(1)}`);
    return { ...times, value: 1 / times.value, note: `a second for each core: ${rates.join(', ')}` };
  });

const SAME = 'the floor, with the same PNG settings';

export default [
  { id: 'step-pixels', name: 'A step with its screenshot', of: SAME, atMost: 1, take: () => step('pixels') },
  {
    id: 'step-browser',
    name: 'A step with screenshot and snapshot',
    of: SAME,
    atMost: 1.1,
    take: () => step('browser'),
  },
  {
    id: 'step-rate',
    name: 'Steps a second, with 32 episodes at once',
    of: 'the floor',
    atLeast: 1.25,
    take: manyAtOnce,
  },
];
