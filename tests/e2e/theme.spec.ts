import sharp from 'sharp';
import { takeMeasure } from '../../dist/graders/visual/measure.js';
import { auditGraders } from '../../dist/runner/audit/verify.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { addPicture, publishing, sceneOf } from '../../dist/scenarios/kit/theme.js';
import { World } from '../../dist/scenarios/kit/world.js';
import { executeStep } from '../../dist/server/engine/execute.js';
import { areaOf } from '../../dist/server/store/pictures/scene.js';
import { expect, SLOW, test } from './fixtures.ts';

test('the preview follows the form at either width, in a bundled font, and saves nothing', async ({ page, drill }) => {
  const { startUrl, episode } = drill('theme/crop-hero');
  const admin = new Admin(page);
  const shop = page.frameLocator('iframe');
  await page.goto(startUrl);
  await admin.go('Theme');
  await admin.fill({ Announcement: 'Closed on Monday', 'Bar color': '000' });
  await admin.select('Heading font', 'Oswald');
  await admin.press('Move Hero down');
  await expect(shop.locator('.sections > *')).toHaveClass([/bestsellers/, /hero/, /collections/]);
  await expect(shop.locator('.announcement')).toHaveCSS('background-color', 'rgb(0, 0, 0)');
  await expect(page.getByText('Contrast 21.00:1')).toBeVisible();
  const inShop = (read) => expect.poll(() => shop.locator('body').evaluate(read));
  await inShop(() => [...document.fonts].flatMap((font) => (font.status === 'loaded' ? font.family : []))).toContain(
    'Oswald',
  );
  await inShop(() => innerWidth).toBe(1280);
  await admin.press('Phone');
  await inShop(() => innerWidth).toBe(390);
  expect(episode.store.journal).toEqual([]);

  await admin.fill({ 'Text color': 'mauve' });
  expect(await admin.submit('Save draft')).toBe('refused');
  await expect(page.getByText('shown as last saved: Text color.')).toBeVisible();
  await expect(shop.locator('.sections > *')).toHaveClass([/bestsellers/, /hero/, /collections/]);
});

test('a product counts as in view just when none of its pixels reach the edge of the frame', async ({ server }) => {
  const world = new World('test/crop', 'normal', 1);
  const heroImageId = addPicture(world, 'mug.webp', sceneOf(1, ['mug', 'Blue', 30])).id;
  const measure = { type: 'in_view', subject: 'the mug', area: areaOf('mug', 30) };
  const job = jobFor(findScenario('theme/crop-hero'), 'normal', 1);
  const check = { ...job.expect(job.start).visual[0], measure };
  const render = server.renderOnce();
  const verdicts = [];
  for (const [x, y, zoom] of [
    [9, 50, 100],
    [13, 50, 100],
    [29, 50, 100],
    [33, 50, 100],
    [26, 0, 130],
    [26, 50, 130],
  ]) {
    const settings = { heroImageId, heroLayout: 'image_above', heroCrop: { x, y, zoom } };
    const shot = await render(executeStep(world.state, 'staff_1', publishing(settings)).state, check);
    const { data, info } = await sharp(shot.png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    const isBlue = (column, row) =>
      data[(row * info.width + column) * 3 + 2] > data[(row * info.width + column) * 3] + 30;
    const along = (length, look) => Array.from({ length }, (_, at) => look(at)).includes(true);
    const touches =
      along(info.height, (row) => isBlue(0, row) || isBlue(info.width - 1, row)) ||
      along(info.width, (column) => isBlue(column, 1) || isBlue(column, info.height - 2));
    verdicts.push([(await takeMeasure(measure, shot)).passed, !touches]);
  }
  expect(verdicts).toEqual([false, true, true, false, false, true].map((whole) => [whole, whole]));
});

for (const name of ['match-mockup', 'fix-unreadable-banner', 'crop-hero']) {
  test(`the pictures of theme/${name} accept every right look and reject every wrong one`, SLOW, async ({ server }) => {
    test.slow();
    const scenarios = [findScenario(`theme/${name}`)];
    const rows = await auditGraders({ scenarios, variants: ['stale'], seeds: [2], render: server.renderOnce() });
    expect(rows.filter((row) => row.result !== 'ok')).toEqual([]);
    expect(rows.map((row) => row.control)).toEqual(expect.arrayContaining(scenarios[0].wrong.map((each) => each.name)));
  });
}
