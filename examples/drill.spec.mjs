// An agent's regression test, in Playwright Test.
//
//   npx playwright test --config examples

import { expect, test } from 'shopdrill/test';
import agent from './playwright-agent.mjs';

test.use({ scenario: 'catalog/offer-available-variants', variant: 'stale', seed: 3, layout: 'classic' });

test('the agent looks again after a colleague changes the stock', async ({ page, episode }) => {
  test.setTimeout(180_000);
  await page.goto(episode.startUrl);
  await agent(page, episode);
  await expect(episode).toBeAccepted();
});
