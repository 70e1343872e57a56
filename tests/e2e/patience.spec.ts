import { setTimeout as sleep } from 'node:timers/promises';
import { ifInTime, patiently } from '../../dist/runner/browser/patience.js';
import { expect, test } from './fixtures.ts';

const LIMIT = 1300;

/** Well beyond the limit by the clock. */
const DELAY = 2000;

test('a limit runs out on a page that goes on drawing', async ({ page }) => {
  await expect(patiently(page, (wait) => page.locator('button').click(wait), LIMIT)).rejects.toThrow(
    'Timeout 1300ms exceeded.',
  );
});

test('the time in which a page gets to draw no frame does not count', async ({ page }) => {
  const starved = page.evaluate((delay) => {
    for (const end = Date.now() + delay; Date.now() < end; );
    return 'done';
  }, DELAY);
  expect(await ifInTime(page, starved, LIMIT)).toBe('done');
});

test('nor does the wait for a document', async ({ page }) => {
  await page.route('**', (route) => sleep(DELAY).then(() => route.fulfill({ body: 'Late' })));
  const response = await patiently(page, (wait) => page.goto('http://127.0.0.1/late', wait), LIMIT);
  expect(await response.text()).toBe('Late');
});
