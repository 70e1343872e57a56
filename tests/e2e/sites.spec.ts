import { Admin } from '../../dist/scenarios/kit/admin.js';
import { rows } from '../../dist/server/engine/table.js';
import { LAYOUTS } from '../../dist/server/store/sourcing/records.js';
import { queryFor } from '../../dist/storefront/sites/freight/asked-load.js';
import { seriousFindings } from './axe.ts';
import { expect, SLOW, test } from './fixtures.ts';

async function expectSound(page) {
  expect(await seriousFindings(page), page.url()).toEqual([]);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(390);
  await page.setViewportSize({ width: 1280, height: 800 });
}

test('the freight portal has no serious axe finding, and fits a phone', SLOW, async ({ page, drill }) => {
  test.slow();
  const { job, startUrl } = drill('freight/rebook-after-delay');
  const { consignment, lane, missed } = job.facts;
  const admin = new Admin(page);
  await page.goto(startUrl);
  await admin.go('Freight portal');
  expect(await admin.submit('Search quotes')).toBe('refused');
  await expectSound(page);
  await page.goto(`${page.url()}?${queryFor(consignment.load)}`);
  await expectSound(page);
  await admin.follow(lane.quotes.best.carrier);
  await expectSound(page);
  for (const section of ['Address book', 'Bookings']) {
    await admin.turnTo(section);
    await expectSound(page);
  }
  await admin.follow(missed.number);
  await expectSound(page);
  await admin.press('Cancel booking');
  expect(await seriousFindings(page)).toEqual([]);
});

test(
  "the makers' sites have no serious axe finding in any layout or hue, and fit a phone",
  SLOW,
  async ({ page, drill }) => {
    test.slow();
    const { job, startUrl } = drill('sourcing/research-suppliers');
    const admin = new Admin(page);
    await page.goto(startUrl.replace(/admin$/, 'sites/suppliers'));
    await expectSound(page);
    for (const layout of LAYOUTS) {
      await admin.follow(rows(job.start.supplierSites).find(({ look }) => look.layout === layout).name);
      await expectSound(page);
      // Yellow is the lightest hue, so its contrast is the lowest.
      await page.locator('.site').evaluate((site) => site.style.setProperty('--hue', '60'));
      expect(await seriousFindings(page)).toEqual([]);
      for (const section of layout === 'rail' ? ['Products', 'Terms', 'Certificates', 'Contact'] : []) {
        await admin.turnTo(section);
        await expectSound(page);
      }
      await admin.turnTo('Trade directory');
    }
  },
);
