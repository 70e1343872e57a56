import { once } from 'node:events';
import { createServer, request } from 'node:http';
import sharp from 'sharp';
import { parseAction } from '../../dist/runner/browser/steps/dialects/actions.js';
import { InputDriver } from '../../dist/runner/browser/steps/input-driver.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { pointerHands } from '../../dist/scenarios/kit/hands.js';
import { find, rows } from '../../dist/server/engine/table.js';
import { LAYOUT_NAMES } from '../../dist/server/episodes/layouts.js';
import { ADMIN_AREAS, ADMIN_PAGES } from '../../dist/storefront/admin/areas.js';
import { SHOP_PAGES } from '../../dist/storefront/shop/pages.js';
import { addressesOf } from '../storefront/addresses.ts';
import { seriousFindings } from './axe.ts';
import { expect, SLOW, test } from './fixtures.ts';

const PATHS = [...ADMIN_PAGES, ...SHOP_PAGES].map(({ path }) => path);

const rootOf = (startUrl) => startUrl.replace(/\/admin$/, '');

function byPointer(page, root) {
  const driver = new InputDriver(page, root, {});
  const take = async (...actions) => {
    for (const action of actions) await driver.perform(parseAction(action));
  };
  return new Admin(page, pointerHands(take));
}

const ownersStore = (server, layout = 'classic') => {
  const episode = server.openStore(1, 'browser', undefined, layout);
  return { store: episode.store, root: rootOf(server.urlsOf(episode).startUrl) };
};

// The layouts share their components, so each page is crawled in one of them, by turns.
for (const [index, path] of PATHS.entries()) {
  const layout = LAYOUT_NAMES[index % LAYOUT_NAMES.length];
  test(
    `${path} (${layout}) has no error, broken link, dead button or serious axe finding`,
    SLOW,
    async ({ page, server }) => {
      const { root, store } = ownersStore(server, layout);
      // A new store has no question yet.
      if (path.startsWith('/admin/questions'))
        store.dispatch({
          command: 'questions.create',
          input: { aboutId: 'thr_1', need: 'how_many', text: 'How many?' },
        });
      // The newest record is the likeliest to be open, and so to offer the most.
      const address =
        path === '/admin/search' ? `${path}?q=mug` : [addressesOf(store.state, path, ADMIN_AREAS)].flat().at(-1);
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on(
        'request',
        (sent) => sent.url().startsWith(server.listener.url) || problems.push(`left the store for ${sent.url()}`),
      );
      expect((await page.goto(root + address.replace('act_1', 'act_100'))).status()).toBe(200);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
      expect(await seriousFindings(page)).toEqual([]);

      const links = new Set(await page.locator('a[href]').evaluateAll((all) => all.map((link) => link.href)));
      for (const link of links) expect((await fetch(link)).status, link).toBe(200);
      await expect(
        page.locator(
          'button[type=button]:not([data-opens], [data-closes], [data-remove], [data-to-front], [data-move], [data-step], [data-width])',
        ),
      ).toHaveCount(0);
      await expect(page.locator('button[type=submit]:not(form *)')).toHaveCount(0);

      await page.locator('[data-select-all]').evaluateAll((all) => all[0]?.click());
      for (const button of await page.locator('[data-opens]:visible').all()) {
        await button.click();
        await expect(page.locator('dialog[open]:not(:has([aria-busy=true]))')).toBeVisible();
        expect(await seriousFindings(page, 'dialog[open]')).toEqual([]);
        await page.getByRole('button', { name: 'Close', exact: true }).click();
        await expect(page.locator('dialog[open]')).toHaveCount(0);
      }
      expect(problems).toEqual([]);
    },
  );
}

test('the assignment, a refused form, a conflict, a timeout and a product in the shop have no serious axe finding', async ({
  page,
  drill,
}) => {
  const admin = new Admin(page);
  const stale = drill('content/describe-from-verified-facts', 'stale');
  await page.goto(`${stale.startUrl}/assignment`);
  expect(await seriousFindings(page)).toEqual([]);
  await admin.open('Products', stale.job.facts.title);
  await admin.fill({ Title: '', Description: 'Kept' });
  expect(await admin.submit('Save')).toBe('refused');
  await expect(page.getByLabel('Title', { exact: true })).toBeFocused();
  expect(await seriousFindings(page)).toEqual([]);
  await admin.fill({ Title: 'Renamed' });
  expect(await admin.submit('Save')).toBe('conflict');
  await admin.see('Kept', 'Renamed', stale.job.facts.remeasured.value);
  expect(await seriousFindings(page)).toEqual([]);

  const lossy = drill('content/describe-from-verified-facts', 'retry_or_duplicate');
  await page.goto(`${lossy.startUrl}/escalations/new?record=prod_1`);
  await admin.select('Reason', 'Other');
  expect(await admin.submit('Raise escalation')).toBe('timeout');
  expect(await seriousFindings(page)).toEqual([]);
  await page.reload();
  await admin.see('This form was already saved');
  await page.goto(`${rootOf(lossy.startUrl)}/shop/products/${lossy.job.facts.handle}`);
  expect(await seriousFindings(page)).toEqual([]);
});

test('filtering, sorting, paging and a bulk action work by the mouse and keys alone', async ({ page, server }) => {
  const { root, store } = ownersStore(server);
  const admin = byPointer(page, root);
  await page.goto(`${root}/admin/products`);
  await Promise.all([page.waitForURL(/vendor=Sorrel/), admin.select('Filter by vendor', 'Sorrel Lane')]);
  await admin.follow('Price');
  const prices = (await admin.rowsOf()).map((cells) =>
    Number(/[\d.]+/.exec(cells.find((cell) => cell.startsWith('$')))),
  );
  expect(prices).toEqual(prices.toSorted((a, b) => a - b));
  await admin.follow('Next');
  await admin.see('26–');
  const count = (await admin.rowsOf()).length;
  await admin.tick('Select all on this page');
  await admin.see(`${count} selected`);
  await admin.press('Tags');
  expect(await admin.submit('Apply tags')).toBe('refused');
  await admin.fill({ Tags: 'autumn' });
  await admin.save('Apply tags');
  const changed = store.journal.at(-1).patches.map(({ after }) => [after.vendor, after.tags.at(-1)]);
  expect(changed).toEqual(Array(count).fill(['Sorrel Lane', 'autumn']));
});

test('images can be uploaded, chosen, reordered and removed', async ({ page, server }) => {
  const { root, store } = ownersStore(server);
  const admin = byPointer(page, root);
  await page.goto(`${root}/admin/files`);
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 60 } });
  await admin.press('Upload');
  await page
    .getByRole('dialog')
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: '<b>new.png', mimeType: 'image/png', buffer });
  await admin.save('Upload file');
  const uploaded = store.journal.at(-1).patches[0].id;

  const [first, ...rest] = find(store.state.products, 'prod_7').imageIds;
  await page.goto(`${root}/admin/products/prod_7`);
  await admin.pick('Choose from library', ['<b>new.png']);
  await admin.press('Make cover: <b>new.png');
  await admin.press(`Remove ${find(store.state.files, first).name}`);
  await expect(page.getByText('Unsaved changes')).toBeVisible();
  await admin.save();
  expect(find(store.state.products, 'prod_7').imageIds).toEqual([uploaded, ...rest]);
});

test("a phone's photo is uploaded from the picker, and what was typed stays", async ({ page, server }) => {
  const { root, store } = ownersStore(server);
  const admin = new Admin(page);
  const create = { width: 4032, height: 3024, channels: 3, background: 'teal' };
  const jpeg = await sharp({ create }).jpeg().toBuffer();
  const photo = (name, size) => ({ name, mimeType: 'image/jpeg', buffer: Buffer.concat([jpeg], size * 2 ** 20) });
  await page.goto(`${root}/admin/products/prod_7`);
  await admin.fill({ Title: 'Renamed' });
  await admin.press('Choose from library');
  await page.getByLabel('Or upload a picture').setInputFiles([photo('huge.jpg', 21), photo('IMG_1.jpg', 5)]);
  await expect(page.getByText(/^huge\.jpg: .* up to 20 MB/)).toBeVisible({ timeout: 30_000 });
  await expect(page.getByRole('checkbox', { name: 'IMG_1.jpg' })).toBeChecked();
  await admin.press('Done');
  await admin.save();
  const { title, imageIds } = find(store.state.products, 'prod_7');
  expect([title, find(store.state.files, imageIds.at(-1)).name]).toEqual(['Renamed', 'IMG_1.jpg']);
});

test('a stock adjustment can be made with the keyboard alone', async ({ page, server }) => {
  const { root, store } = ownersStore(server);
  await page.goto(`${root}/admin/inventory/inv_3`);
  const before = find(store.state.inventory, 'inv_3').onHand;
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  const focused = () => page.evaluate(() => document.activeElement.textContent.trim());
  for (let tabs = 0; tabs < 12 && (await focused()) !== 'Adjust'; tabs++) await page.keyboard.press('Tab');
  for (const key of ['Enter', '7', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('status')).toContainText('by +7');
  expect(find(store.state.inventory, 'inv_3').onHand).toBe(before + 7);
});

test('a job can be done under another host name, port and path prefix', async ({ page, drill, server }) => {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith('/team/bench/')) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const onward = request(server.listener.url + incoming.url.slice('/team/bench'.length), {
      method,
      headers: { ...headers, host: 'inner.example' },
    });
    incoming.pipe(onward).on('response', (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    const { job, startUrl, finish } = drill('promotions/schedule-sale');
    const outer = `http://localhost:${proxy.address().port}/team/bench`;
    const strays = [];
    page.on('response', (reply) => (reply.url().startsWith(outer) && reply.status() < 400) || strays.push(reply.url()));
    await page.goto(startUrl.replace(server.listener.url, outer));
    await new Admin(page).complete(job);
    expect(strays).toEqual([]);
    expect((await finish()).acceptedBeforeCorrection).toBe(true);
  } finally {
    proxy.close();
    proxy.closeAllConnections();
  }
});

test('a saved reply fills in the subject and the message, which are sent as they stand', async ({ page, server }) => {
  const { root, store } = ownersStore(server);
  await page.goto(`${root}/admin/inbox/new`);
  await page.getByLabel('To', { exact: true }).fill('reader@example.com');
  await page.getByLabel('Saved reply').selectOption('Return: too late');
  await expect(page.getByLabel('Subject')).toHaveValue(/\[order number\]/);
  const body = await page.getByLabel('Message', { exact: true }).inputValue();
  expect(body).toContain('We cannot take it back or refund it.');
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await expect(page.getByText('Sent a message to reader@example.com')).toBeVisible();
  expect(rows(store.state.messages).at(-1)).toMatchObject({ to: 'reader@example.com', body });
});
