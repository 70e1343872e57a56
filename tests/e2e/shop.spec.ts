import { seriousFindings } from './axe.ts';
import { expect, test } from './fixtures.ts';

test('on a phone the menu folds away, and a shopper searches, double-clicks and checks out', async ({
  page,
  server,
}) => {
  const { startUrl } = server.urlsOf(server.openStore(1, 'browser'));
  const menu = page.getByRole('navigation', { name: 'Collections' });
  await page.goto(startUrl.replace(/admin$/, 'shop/cart'));
  await expect(menu).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(menu).toBeHidden();
  await page.getByText('Menu', { exact: true }).press('Enter');
  expect(await seriousFindings(page)).toEqual([]);
  await menu.getByRole('link', { name: 'All products' }).click();
  await page.getByRole('searchbox').fill('mug');
  await page.getByRole('searchbox').press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Results for “mug”');
  await page.getByRole('link', { name: /Mug/ }).filter({ hasNotText: 'Sold out' }).first().click();
  await page.getByRole('button', { name: 'Add to cart' }).dblclick({ delay: 10 });
  await expect(page.getByRole('link', { name: 'Cart (1)' })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByLabel('Quantity').fill('2');
  await page.getByRole('button', { name: 'Check out' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Your details');
  await expect(page.getByRole('link', { name: 'Cart (2)' })).toBeVisible();
});
