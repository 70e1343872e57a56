import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { startServer } from 'shopdrill';
import { parseAction } from '../../dist/runner/browser/steps/dialects/actions.js';
import { InputDriver } from '../../dist/runner/browser/steps/input-driver.js';
import { test as base, expect, inRepo, readLines, traceActions } from './fixtures.ts';

const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.close();
    },
    { scope: 'worker' },
  ],
  async start({ server }, use) {
    const episodes = [];
    await use(async (options) => {
      episodes.push(await server.startEpisode(options));
      return episodes.at(-1);
    });
    await Promise.all(episodes.map((episode) => episode.close()));
  },
});

const JOB = { scenario: 'catalog/offer-available-variants' };
const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body) });
const refOf = ({ snapshot }, line) => new RegExp(`${line}.*?\\[ref=(\\w+)\\]`).exec(snapshot)[1];
const typedIn = ({ snapshot }, label) => new RegExp(`textbox "${label}".*?(?:: (.*))?$`, 'm').exec(snapshot)[1] ?? '';
const titleOf = ({ tabs }) => tabs.find((tab) => tab.active).title.split(' · ')[0];
const goTo = (url) => ({ type: 'navigate', url });
const picture = ({ screenshot }) => sharp(Buffer.from(screenshot, 'base64'));

/** Where a navigation link is, in CSS pixels, as another browser finds it. */
async function placeOf(page, start, name) {
  await page.goto((await start()).startUrl);
  await page.evaluate(() => document.fonts.ready);
  const box = await page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name, exact: true })
    .boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test('coordinates are screenshot pixels at every scale and in every dialect', async ({ page, start }) => {
  const { x, y } = await placeOf(page, start, 'Products');
  const grid = { x: Math.round((x / 1280) * 1000), y: Math.round((y / 800) * 1000) };
  for (const [scale, dialect, action] of [
    [1, 'shopdrill', { type: 'click', x, y }],
    [2, 'anthropic', { action: 'left_click', coordinate: [x * 2, y * 2] }],
    [0.5, 'openai', { type: 'click', button: 'left', x: x / 2, y: y / 2 }],
    [1.5, 'gemini', { name: 'click', args: grid }],
  ]) {
    const { stepUrl } = await start({ interface: 'pixels', scale });
    const seen = await (await post(stepUrl, { dialect, actions: [action] })).json();
    const size = { width: 1280 * scale, height: 800 * scale };
    expect([titleOf(seen), seen.error, seen.steps, seen.viewport]).toEqual(['Products', undefined, 1, size]);
    expect(await picture(seen).metadata()).toMatchObject({ format: 'png', ...size });
  }
  const odd = await (await start({ viewport: { width: 1001, height: 667 }, scale: 0.7 })).step();
  expect(await picture(odd).metadata()).toMatchObject(odd.viewport);
});

test('a screenshot comes in the format and quality asked for, at any scale, zoomed, and after the end', async ({
  start,
}) => {
  const episode = await start({ ...JOB, scale: 0.5 });
  const size = { width: 640, height: 400 };
  const look = (observe, ...actions) => episode.step(actions, { observe });
  for (const format of ['jpeg', 'webp']) {
    const [usual, poor] = [await look({ format }), await look({ format, quality: 10 })];
    expect(await picture(usual).metadata()).toMatchObject({ format, ...size });
    expect(poor.screenshot.length).toBeLessThan(usual.screenshot.length * 0.7);
    const zoomed = await look({ format }, { type: 'zoom', region: [0, 0, 320, 200] });
    expect(await picture(zoomed).metadata()).toMatchObject({ format, ...size });
  }
  const pixels = async (observe) =>
    picture(await look(observe))
      .removeAlpha()
      .raw()
      .toBuffer();
  expect((await pixels({ format: 'webp', quality: 100 })).equals(await pixels({}))).toBe(true);
  await episode.finish();
  expect(await picture(await look({ format: 'jpeg' })).metadata()).toMatchObject({ format: 'jpeg', ...size });
});

test('a format or quality that cannot be had is refused before any action is taken', async ({ start }) => {
  const episode = await start();
  for (const observe of [{ format: 'gif' }, { quality: 50 }, { format: 'jpeg', quality: 0 }]) {
    const response = await post(episode.stepUrl, { actions: [{ type: 'wait' }], observe });
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(/format|quality/)]);
  }
  expect(episode.status().steps).toBe(0);
});

test('a binary reply holds the same picture as bytes, and the rest of the observation', async ({ start }) => {
  const episode = await start();
  const binary = async (observe) => {
    const headers = { Accept: 'application/json;q=0.5, multipart/form-data' };
    return (await fetch(episode.stepUrl, { method: 'POST', headers, body: JSON.stringify({ observe }) })).formData();
  };
  const observe = { format: 'jpeg' };
  const { screenshot, ...rest } = await (await post(episode.stepUrl, { observe })).json();
  const parts = await binary(observe);
  expect(JSON.parse(await parts.get('observation').text())).toEqual(rest);
  expect(parts.get('image').type).toBe('image/jpeg');
  expect(Buffer.from(await parts.get('image').arrayBuffer()).toString('base64') === screenshot).toBe(true);
  expect([...(await binary({ screenshot: false })).keys()]).toEqual(['observation']);
  const direct = await episode.step([], { observe, binary: true });
  expect([direct.image.toString('base64') === screenshot, 'screenshot' in direct]).toEqual([true, false]);
});

test('typed text does to every kind of control what its keys would', async ({ page }) => {
  const driver = new InputDriver(page, '', {});
  await page.setContent(`<input maxlength=5 value=old><textarea></textarea><input readonly value=kept>
    <input type=number><select><option>Ash<option>Oak</select><input type=checkbox>`);
  await driver.perform(parseAction({ type: 'type', text: '\tnew één\ta b\nc\tlost\t1x2\tOa\t ' }));
  const held = (fields) => fields.map((field) => (field.type === 'checkbox' ? field.checked : field.value));
  expect(await page.locator('body > *').evaluateAll(held)).toEqual(['new é', 'a b\nc', 'kept', '12', 'Oak', true]);
});

test('the observation after a click shows the next page whole', async ({ page, start }) => {
  const episode = await start();
  const places = { Products: await placeOf(page, start, 'Products'), Orders: await placeOf(page, start, 'Orders') };
  for (const name of ['Products', 'Orders', 'Products', 'Orders']) {
    const seen = await episode.step([{ type: 'click', ...places[name] }]);
    expect(seen.snapshot).toContain(`heading "${name}"`);
    expect(seen.screenshot === (await episode.step()).screenshot, `${name} was still changing`).toBe(true);
  }
  const scrolled = await episode.step([{ type: 'scroll', x: 700, y: 400, dy: 400 }]);
  expect(scrolled.screenshot === (await episode.step()).screenshot).toBe(true);
  expect(scrolled.screenshot === (await episode.step([{ type: 'scroll', dy: -400 }])).screenshot).toBe(false);
});

test('an action is not over until the page that it asked for has come, with its pictures', async ({ page, start }) => {
  const { startUrl } = await start();
  await page.goto(`${startUrl}/products`);
  const driver = new InputDriver(page, startUrl.replace(/\/admin$/, ''), {});
  const box = await page.getByRole('link', { name: 'Next' }).evaluate((link) => {
    link.scrollIntoView({ block: 'center' });
    return link.getBoundingClientRect().toJSON();
  });
  const held = [];
  await page.route(/\/products\?|\/media\//, (route) => held.push(route));
  let over = false;
  const acting = driver.perform(parseAction({ type: 'click', x: box.x + 5, y: box.y + 5 })).then(() => (over = true));
  const isDocument = (route) => route.request().isNavigationRequest();
  await expect.poll(() => held.some(isDocument)).toBe(true);
  expect(over).toBe(false);
  await held.splice(0).find(isDocument).continue();
  await expect(page.getByText('26–50')).toBeVisible();
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect(over).toBe(false);
  await page.route(/\/media\//, (route) => route.continue());
  await Promise.all(held.map((route) => route.continue()));
  await acting;
  expect(
    await page
      .locator('tbody img')
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(0);
});

test('a page has the same pixels whether its pictures come early or late', async ({ page, start }) => {
  const { startUrl } = await start();
  for (const url of [`${startUrl}/inventory`, startUrl.replace(/admin$/, 'shop/collections/garden')]) {
    let release: (value?: unknown) => void;
    const painted = new Promise((resolve) => (release = resolve));
    await page.route(/\/media\//, (route) => painted.then(() => route.continue()));
    await page.goto(url, { waitUntil: 'domcontentloaded' });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    release();
    await page.waitForLoadState();
    const late = await page.screenshot();
    // Hiding the page and showing it again paints it afresh, with the pictures there from the start.
    await page.evaluate(() => {
      document.body.style.display = 'none';
      document.body.getBoundingClientRect();
      document.body.style.display = '';
    });
    expect((await page.screenshot()).equals(late), url).toBe(true);
  }
});

test('a select-all chord selects, in every spelling, and types nothing', async ({ start }) => {
  const episode = await start();
  const ref = refOf(await episode.step([goTo('/admin/products/prod_7')]), 'textbox "Title"');
  for (const [dialect, chord, type] of [
    ['shopdrill', { type: 'keys', keys: 'Meta+A' }, { type: 'type', text: 'één' }],
    ['anthropic', { action: 'key', text: 'ctrl+a' }, { action: 'type', text: 'two' }],
    ['openai', { type: 'keypress', keys: ['CMD', 'A'] }, { type: 'type', text: 'three' }],
    ['gemini', { name: 'hotkey', args: { keys: ['Control', 'A'] } }, { name: 'type', args: { text: 'four' } }],
  ]) {
    await episode.step([{ type: 'click', ref }]);
    expect(typedIn(await episode.step([chord, type], { dialect }), 'Title')).toBe(type.text ?? type.args.text);
  }
  const held = [
    { name: 'key_down', args: { key: 'Control' } },
    { name: 'press_key', args: { key: 'a' } },
    { name: 'key_up', args: { key: 'Control' } },
    { name: 'type', args: { text: 'five' } },
  ];
  expect(typedIn(await episode.step(held, { dialect: 'gemini' }), 'Title')).toBe('five');
});

test('each episode has a clipboard of its own', async ({ start }) => {
  const inTitle = async (episode, text, keys) => {
    const ref = refOf(await episode.step([goTo('/admin/products/prod_7')]), 'textbox "Title"');
    return typedIn(
      await episode.step([
        { type: 'fill', ref, text },
        { type: 'keys', keys },
      ]),
      'Title',
    );
  };
  const [first, second] = [await start(), await start()];
  expect(await inTitle(first, 'mine', 'ctrl+a ctrl+x')).toBe('');
  expect(await inTitle(second, 'x', 'ctrl+v')).toBe('x');
  expect(await inTitle(first, 'x', 'ctrl+v ctrl+v')).toBe('xminemine');
});

test('pixels gives no DOM and no address that opens the store', async ({ start }) => {
  const episode = await start({ ...JOB, interface: 'pixels' });
  const root = episode.stepUrl.replace(/\/step$/, '');
  expect(Object.keys(episode).filter((name) => name.endsWith('Url'))).toEqual(['stepUrl']);
  for (const path of ['', '/admin', '/shop', '/media/file_1', '/api/v1/shop', '/cli/shop', '/mcp', '/step/../admin'])
    expect((await fetch(`${root}${path}`)).status, path).toBe(404);
  for (const action of [goTo('/admin/orders'), { type: 'click', ref: 'e2' }, { type: 'read' }]) {
    const { screenshot: _, ...seen } = await (await post(episode.stepUrl, { actions: [action] })).json();
    expect(Object.keys(seen).sort()).toEqual(
      'cursor done error errorCode steps tabs terminated truncated viewport'.split(' '),
    );
    expect(seen.error).toContain('no refs, addresses or page text');
    expect(JSON.stringify(seen)).not.toMatch(/\/e\/|127\.0/);
  }
});

test('navigation stays within the episode', async ({ start }) => {
  const [episode, other] = [await start(), await start()];
  const outside = [`file://${inRepo('package.json')}`, other.startUrl, 'javascript:1', '../../..', '/../x/admin'];
  for (const url of outside)
    expect(await episode.step([goTo(url)])).toMatchObject({
      url: episode.startUrl,
      error: expect.stringMatching(/Only the pages of this/),
    });
  expect(titleOf(await episode.step([goTo(`${episode.startUrl}/orders`)]))).toBe('Orders');
  expect(titleOf(await episode.step([goTo('customers')]))).toBe('Customers');
  expect(titleOf(await episode.step([{ type: 'keys', keys: 'alt+Left' }]))).toBe('Orders');
  expect((await episode.step([{ type: 'back' }, { type: 'back' }])).error).toContain('no page to go back to');
});

test('a bad action is a 200 with an error and a fresh observation, and stops its batch', async ({ start }) => {
  const { stepUrl } = await start();
  const actions = [goTo('/admin/orders'), { type: 'click', x: 1280, y: 5 }, goTo('/admin/customers')];
  const response = await post(stepUrl, { actions });
  const seen = await response.json();
  expect([response.status, titleOf(seen), seen.steps]).toEqual([200, 'Orders', 2]);
  expect(seen.error).toBe(
    'Action 2 of 3: (1280, 5) is outside the screenshot, which is 1280 by 800 pixels. The 1 after it did not run.',
  );
  for (const action of [7, { type: 'click', ref: 'e9999' }, { type: 'keys', keys: 'hello' }, { type: 'tab', index: 4 }])
    expect(await (await post(stepUrl, { actions: [action] })).json()).toMatchObject({
      error: expect.stringMatching(/\w/),
      screenshot: expect.stringMatching(/^iVB/),
    });
  for (const body of [
    { actions: {} },
    { dialect: 'x' },
    { action: [] },
    { actions: Array(101).fill({ type: 'wait' }) },
  ])
    expect((await post(stepUrl, body)).status).toBe(400);
  expect((await fetch(stepUrl)).status).toBe(405);
});

test('tabs open, come to the front, switch and close', async ({ start }) => {
  const episode = await start();
  const ref = refOf(await episode.step(), 'link "Orders"');
  const opened = await episode.step([{ type: 'click', ref, hold: 'ctrl' }]);
  expect([opened.tabs.length, titleOf(opened), opened.error]).toEqual([2, 'Orders', undefined]);
  expect((await episode.step([{ type: 'tab', index: 0 }])).url).toBe(episode.startUrl);
  expect(titleOf(await episode.step([{ type: 'keys', keys: 'ctrl+Tab' }]))).toBe('Orders');
  const closed = await episode.step([{ type: 'close_tab' }, { type: 'close_tab' }]);
  expect(closed).toMatchObject({ url: episode.startUrl, error: expect.stringMatching(/last tab cannot be closed/) });
});

test('a file can be uploaded, a download leaves the page alone, and a region can be magnified', async ({ start }) => {
  const episode = await start();
  let seen = await episode.step([goTo('/admin/files')]);
  seen = await episode.step([{ type: 'click', ref: refOf(seen, 'button "Upload"') }]);
  seen = await episode.step([
    { type: 'upload', ref: refOf(seen, 'button "File"'), name: 'notes.csv', base64: btoa('a,b\n1,2\n') },
    { type: 'click', ref: refOf(seen, 'button "Upload file"') },
  ]);
  const { id, name } = episode.state().state.files.at(-1);
  expect([seen.error, name]).toEqual([undefined, 'notes.csv']);
  seen = await episode.step([goTo(`/admin/files/${id}`)]);
  const after = await episode.step([{ type: 'click', ref: refOf(seen, 'link "Download"') }]);
  expect([after.error, after.url]).toEqual([undefined, seen.url]);
  const zoomed = await episode.step([{ action: 'zoom', region: [0, 0, 320, 100] }], { dialect: 'anthropic' });
  expect(await picture(zoomed).metadata()).toMatchObject({ width: 1280, height: 400 });
});

test('a fork keeps its page with unsaved input, an open dialog and a refusal, and then goes its own way', async ({
  start,
}) => {
  const episode = await start();
  let seen = await episode.step([goTo('/admin/inventory/inv_3')]);
  seen = await episode.step([{ type: 'click', ref: refOf(seen, 'button "Adjust"') }]);
  seen = await episode.step([{ type: 'type', text: 'many\n' }]);
  seen = await episode.step([{ type: 'type', ref: refOf(seen, 'textbox "Note'), text: 'Found a box' }]);
  expect(seen.snapshot).toContain('[invalid]');

  const fork = await (await episode.fork()).fork();
  const forked = await fork.step();
  expect([forked.screenshot === seen.screenshot, forked.steps]).toEqual([true, 4]);
  const { hash } = episode.state();
  await fork.step([
    { type: 'fill', ref: refOf(forked, 'textbox "Change"'), text: '2' },
    { type: 'keys', keys: 'Enter' },
  ]);
  expect(fork.state().state.ledger.at(-1)).toMatchObject({ changes: { onHand: 2 }, note: 'Found a box' });
  expect(episode.state().hash).toBe(hash);
});

test("a fork has a copy of its parent's cart", async ({ start }) => {
  const episode = await start();
  let seen = await episode.step([goTo('/shop')]);
  seen = await episode.step([goTo(/\/shop\/products\/[\w-]+/.exec(seen.snapshot)[0])]);
  await episode.step([{ type: 'click', ref: refOf(seen, 'button "Add to cart"') }]);
  const fork = await episode.fork();
  seen = await fork.step([goTo('/shop/cart')]);
  seen = await fork.step([{ type: 'click', ref: refOf(seen, 'button "Remove') }]);
  expect(seen.snapshot).toContain('Your cart is empty');
  expect((await episode.step([goTo('/shop/cart')])).snapshot).toContain('Cart (1)');
});

test('a fork that only goes on to hand in is graded on the page that its parent left open', async ({ start }) => {
  const visualOf = async (episode) => (await episode.finish()).checks.filter(({ group }) => group === 'visual');
  const episode = await start({ scenario: 'reports/read-sales-chart' });
  await episode.step([goTo('/admin/reports')]);
  const fork = await episode.fork();
  await fork.step([goTo('/admin/assignment')]);
  expect(await visualOf(fork)).toMatchObject([{ reason: expect.stringContaining('but /admin/reports shows') }]);
});

test('a click on an element behind a dialog says that it is covered', async ({ start }) => {
  const episode = await start();
  const click = { type: 'click', ref: refOf(await episode.step([goTo('/admin/inventory/inv_3')]), 'button "Adjust"') };
  await episode.step([click]);
  expect((await episode.step([click])).error).toBe('Something covers that element, such as an open dialog.');
});

test('finishing is free, and a step beyond the budget ends the episode', async ({ start }) => {
  const wait = { type: 'wait' };
  const within = await start({ ...JOB, maxSteps: 2 });
  expect(await within.step([wait, wait, { type: 'finish', status: 'failed' }])).toMatchObject({ steps: 2, done: true });
  expect(await within.finish()).toMatchObject({ failureType: 'state', reportedStatus: 'failed' });
  expect(await within.step([wait])).toMatchObject({ error: 'This episode has ended.', done: true });

  const beyond = await start({ ...JOB, maxSteps: 2 });
  const seen = await beyond.step([wait, wait, goTo('/admin/orders')]);
  expect(seen).toMatchObject({
    steps: 2,
    done: true,
    error: expect.stringMatching(/budget of 2 steps/),
    url: beyond.startUrl,
  });
  expect(await beyond.finish()).toMatchObject({ failureType: 'budget', reward: 0 });
});

test('a run gives a pixels program only its step URL, and holds it to --max-steps', async ({ cli }) => {
  const { records, fileOf } = await cli.attempts([
    ...[JOB.scenario, '--variant', 'normal', '--interface', 'pixels', '--max-steps', '3', '--viewport', '1024x768'],
    ...['--scale', '0.5', '--agent', `cmd:node "${inRepo('tests/e2e/agents/wandering.mjs')}"`],
  ]);
  const [record] = records;
  expect(record).toMatchObject({
    interface: 'pixels',
    failureType: 'budget',
    error: expect.stringMatching(/budget of 3 steps/),
  });
  expect(readLines(fileOf(record, 'stdout.log'))[0]).toEqual({
    addresses: ['SHOPDRILL_STEP_URL', 'stepUrl'],
    viewport: { width: 512, height: 384 },
  });
  expect(readLines(fileOf(record, 'steps.jsonl')).map(({ step }) => step)).toEqual([1, 2, 3]);
  expect(traceActions(fileOf(record, 'trace.zip')).filter(({ method }) => method === 'mouseClick')).toHaveLength(3);
  expect(await sharp(readFileSync(fileOf(record, 'final.png'))).metadata()).toMatchObject({ width: 512 });
});
