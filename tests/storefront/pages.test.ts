import { expect, test } from 'vitest';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import { ADMIN_AREAS, ADMIN_PAGES } from '../../storefront/admin/areas.ts';
import { WITH_RATES, writeFreight } from '../server/freight-store.ts';
import { ASSOCIATE, OWNER, openStore, SMALL } from '../server/small-store.ts';
import { addressesOf } from './addresses.ts';
import { AREAS } from './admin/areas.ts';
import { attributesOf } from './html-forms.ts';
import { ASSIGNMENT, everyAddress, openVisitor, PAGES } from './visitor.ts';

const PARAMETERS =
  'q page sort status saved selected folder type stock locationId collectionId levelId recordId record variant tag'.split(
    ' ',
  );

test.each([ASSOCIATE, OWNER])('every page of a seeded store renders for %s, with no stray values', async (actor) => {
  const { open, store } = openVisitor({ actor, state: seedStore(1) });
  for (const address of everyAddress(store.state)) {
    const { status, text, html } = await open(address);
    expect(status, address).toBe(200);
    expect(text, address).not.toMatch(/undefined|NaN|\[object|\bnull\b/);
    const ids = [...html.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id);
    expect(ids, address).toEqual([...new Set(ids)]);
  }
});

/** The small store with this text in every place where a user can put some. */
function stateSaying(text) {
  const { must, store } = openStore({ state: WITH_RATES });
  const file = must('files.create', { name: text.replaceAll('/', ''), text });
  must('files.create', { name: 'table.csv', text: `a,b\n1,"${text.replaceAll('"', '""')}"` });
  must('products.update', {
    id: 'prod_1',
    title: text,
    description: text,
    vendor: text,
    productType: text,
    tags: [text, 'bestseller'],
    optionNames: [text],
    seoTitle: text,
    seoDescription: text,
    supplierText: text,
  });
  must('products.verifyAttribute', { id: 'prod_1', name: text, value: text, evidence: text });
  must('variants.update', { id: 'var_1', sku: text, options: [text], note: text, offered: true });
  must('collections.update', { id: 'col_1', title: text, description: text });
  must('inventory.adjust', { id: 'inv_1', delta: 1, reason: 'received', eventId: text, note: text });
  must('holds.create', { levelId: 'inv_2', quantity: 1, reference: text, note: text });
  must('transfers.create', {
    originId: 'loc_1',
    destinationId: 'loc_2',
    lines: [{ variantId: 'var_1', quantity: 1 }],
    note: text,
  });
  must('customers.update', { id: 'cus_1', name: text, phone: text, tags: [text], note: text });
  must('promotions.update', { id: 'promo_1', title: text, customerTag: text, productIds: ['prod_1'] });
  must('messages.send', { threadId: 'thr_1', body: text, attachmentIds: [file] });
  must('messages.saveDraft', { subject: text, to: 'a@b.example', body: text, attachmentIds: [file] });
  must('themes.publish', {
    id: 'theme_2',
    announcement: text,
    heroHeading: text,
    heroText: text,
    storyHeading: text,
    storyText: text,
    sections: ['hero', 'story', 'bestsellers', 'collections'],
  });
  must('policies.update', { id: 'pol_1', title: text, body: text });
  must('escalations.create', { recordId: 'prod_1', reason: 'other', note: text });
  const shippingAddress = { street: text, city: text, region: 'NV', postalCode: '89501', country: 'US' };
  const orderId = must('orders.create', {
    customerId: 'cus_1',
    lines: [{ variantId: 'var_1', quantity: 2 }],
    shippingAddress,
    note: text,
    backorder: true,
  });
  must('orders.confirm', { id: orderId });
  must('shipments.create', { orderId, lines: [{ variantId: 'var_1', quantity: 1 }] });
  writeFreight(must, text);
  for (const area of AREAS) area.writeText?.(must, text);
  return store.fork();
}

function visitorSaying(text) {
  const visitor = openVisitor({ state: WITH_RATES, assignment: { ...ASSIGNMENT, instruction: text } });
  for (const { command, input } of stateSaying(text).journal) visitor.must(command, input);
  return visitor;
}

test('every page of the admin has a record for these tests to visit it with', () => {
  const { state } = stateSaying('plain');
  const unvisited = ADMIN_PAGES.filter(({ path }) => [addressesOf(state, path, ADMIN_AREAS)].flat().length === 0);
  const advice = 'If no command creates the kind of record, put one in tests/server/small-store.ts';
  expect(
    unvisited.map(({ path }) => path),
    advice,
  ).toEqual([]);
});

test.each(['-1', '1e999', '__proto__', 'prod_1', '%', '%00"><x'])(
  'every page renders with %s in its query parameters',
  async (junk) => {
    const { open, store } = visitorSaying('plain');
    const query = PARAMETERS.map((name) => `${name}=${junk}`).join('&');
    for (const address of everyAddress(store.state)) {
      expect((await open(`${address}${address.includes('?') ? '&' : '?'}${query}`)).status, address).toBe(200);
    }
  },
);

test.each(['prod_9999', 'staff_1', 'constructor', '%E0%A4%A', 'a%2Fb'])(
  'the unknown id %s gives a page that says so',
  async (id) => {
    const { open } = openVisitor();
    for (const path of [...PAGES.map((page) => page.path), '/media/:id', '/admin/lookup/:id'].filter((each) =>
      each.includes(':id'),
    )) {
      const { status, text } = await open(path.replace(':id', id));
      expect([status, /not found/i.test(text)], path).toEqual([404, true]);
    }
  },
);

test.each(['</title></textarea><img src=x>', `" href="/x" a='b`, "$& $` $' $1 &amp;"])(
  'the text %s stays text on every page',
  async (text) => {
    const [odd, plain] = [visitorSaying(text), visitorSaying('plain')];
    const skeleton = ({ html }) =>
      [...html.matchAll(/<(\/?\w+)([^>]*)>/g)]
        .map(([, tag, rest]) => [tag, ...Object.keys(attributesOf(rest))].join(' '))
        .sort();
    for (const address of [...everyAddress(odd.store.state), '/admin/activity/act_3', '/admin/files/file_3']) {
      expect(skeleton(await odd.open(address)), address).toEqual(skeleton(await plain.open(address)));
    }
    for (const address of ['/admin/products/prod_1', '/shop/products/mug']) {
      const page = await odd.open(address);
      expect(page.text.startsWith(` ${text} `), 'title').toBe(true);
      expect(page.text.split(text).length).toBeGreaterThan(4);
    }
    expect((await odd.open('/admin/products/prod_1')).form('save').values).toMatchObject({
      title: [text],
      description: [text],
    });
  },
);

test("a file's name stays text in its download header", async () => {
  const { must, open } = openVisitor();
  const name = `é"; x='$&' 😀.html`;
  const { headers, html } = await open(`/media/${must('files.create', { name, text: '<b>' })}?download`);
  const [, encoded] = /^attachment; filename\*=UTF-8''([\w.%-]+)$/.exec(headers.get('Content-Disposition'));
  expect([decodeURIComponent(encoded), headers.get('Content-Type'), html]).toEqual([
    name,
    'text/plain; charset=utf-8',
    '<b>',
  ]);
});

test('every link, picture and form leads somewhere from behind a proxy prefix', async () => {
  const { open, load, store } = visitorSaying('plain');
  const targets = new Set();
  for (const address of [...everyAddress(store.state), '/admin/no/such/page']) {
    const { html, url } = await open(address);
    for (const [, target] of html.matchAll(/ (?:href|src|action|data-source)="([^"#]+)"/g))
      targets.add(new URL(target.replaceAll('&amp;', '&'), url).href);
  }
  // The script exists only after a build.
  targets.delete('https://proxy.example/some/prefix/assets/admin.js');
  expect(targets.size).toBeGreaterThan(100);
  for (const target of targets) expect((await load(target)).status, target).toBe(200);
});

test.each([
  ['', '/admin'],
  ['/', '/admin'],
  ['/admin/products/?q=mug', '/admin/products?q=mug'],
])('the address "%s" leads to %s', async (from, to) => {
  expect(await openVisitor().open(from)).toMatchObject({ status: 200, path: to });
});

test("searching within one record's activity stays within that record", async () => {
  const { html } = await openVisitor().open('/admin/activity?recordId=prod_1');
  expect(/<form class="filter-bar".*?<\/form>/s.exec(html)[0]).toContain('name="recordId" value="prod_1"');
});

test('a month with no sales, or none before it, claims no best day and no comparison', async () => {
  const quiet = await openVisitor({ state: { ...SMALL, now: '2028-03-02T14:00:00.000Z' } }).open('/admin');
  expect(quiet.text).toContain('Best day: $0.00');
  expect((await openVisitor().open('/admin')).text).not.toContain('Level with');
});

test("a location's page shows its stock with the quantities, and its open work with the status", async () => {
  const { open } = openVisitor();
  const stock = await open('/admin/locations/loc_1');
  expect(stock.text).toMatch(/Mug – Blue MUG-B 5 0/);
  const work = await open(`/admin/locations/loc_1${/href="[^"]*(\?show=work)"/.exec(stock.html)[1]}`);
  expect(work.text).toMatch(/Open work \(1\).* #1001 Order Pending/);
});
