import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { openVisitor } from '../visitor.ts';

test('a product shows its price and stock, and hides variants that are not offered', async () => {
  const { text } = await openVisitor().open('/shop/products/mug?variant=var_1');
  expect(text).toMatch(/\$12\.50 .*Blue Only 5 left/);
  expect(text).not.toContain('Red');
});

test('committed units cannot be bought, and an untracked product never sells out', async () => {
  const { open, must } = openVisitor();
  must('inventory.set', { id: 'inv_3', onHand: 2, reason: 'correction' });
  expect((await open('/shop/products/bowl')).text).toContain('Sold out');
  expect((await open('/shop/products/poster')).text).toContain('In stock');
});

test('an automatic sale shows on the product and in its collection', async () => {
  const { open, must } = openVisitor();
  must('promotions.create', { title: 'Staff title', type: 'products', percentOff: 20, collectionIds: ['col_1'] });
  expect((await open('/shop/products/mug')).text).toContain('$10.00 was $12.50');
  expect((await open('/shop/collections/kitchen')).text).toContain('$10.00 was $12.50 Blue Sale');
  expect((await open('/shop/products/bowl')).text).not.toContain('was');
});

test.each([{ code: 'SECRET' }, { startsAt: '2027-04-01T00:00:00Z' }, { customerTag: 'vip' }, { minimumQuantity: 2 }])(
  'a promotion with %j leaves the shelf price alone',
  async (terms) => {
    const { open, must } = openVisitor();
    must('promotions.create', { title: 'Sale', type: 'products', percentOff: 20, ...terms });
    expect((await open('/shop/products/mug')).text).not.toContain('$10.00');
  },
);

test('a compare-at price is struck through', async () => {
  const { open, must } = openVisitor();
  must('variants.update', { id: 'var_3', compareAt: '25.00' });
  expect((await open('/shop/products/bowl')).text).toContain('$20.00 was $25.00');
});

test('a draft is not in the shop', async () => {
  expect((await openVisitor().open('/shop/products/vase')).status).toBe(404);
});

test('a product opens on a variant that can be bought, unless the address names another', async () => {
  const { open, must } = openVisitor();
  must('variants.update', { id: 'var_1', offered: true });
  expect((await open('/shop/products/mug')).form('add').values.variantId).toEqual(['var_2']);
  expect((await open('/shop/products/mug?variant=var_1')).form('add')).toBeUndefined();
});

test("the gallery opens on the variant's photo, and each thumbnail shows its own without changing the variant", async () => {
  const { open, load, must, store } = openVisitor({ state: seedStore(1) });
  const [first, second, third] = rows(store.state.products).flatMap(({ imageIds }) => imageIds);
  const variants = [
    { options: ['Red'], price: '5.00', tracked: false },
    { options: ['Blue'], price: '5.00', tracked: false, imageId: second },
  ];
  const imageIds = [first, second, third];
  must('products.create', { title: 'Jug', status: 'active', optionNames: ['Color'], imageIds, variants });
  const blue = rows(store.state.variants).at(-1).id;
  const shown = ({ html }) => /class="gallery"><img[^>]*media\/(\w+)/.exec(html)[1];
  expect(shown(await open('/shop/products/jug'))).toBe(first);
  const page = await open(`/shop/products/jug?variant=${blue}`);
  expect(shown(page)).toBe(second);
  const [, link] = /href="([^"]*photo=3)"/.exec(page.html);
  const next = await load(new URL(link.replaceAll('&amp;', '&'), page.url).href);
  expect([shown(next), next.form('add').values.variantId]).toEqual([third, [blue]]);
});

const titlesOn = ({ html }) => [...html.matchAll(/<h3>(.*?)<\/h3>/g)].map(([, title]) => title);

test.each([
  ['', ['Bowl', 'Mug', 'Poster']],
  ['MUG', ['Mug', 'Bowl']],
  ['blue kitchen', ['Mug']],
  ['mug-b', ['Mug']],
  ['vase', []],
  ['red', []],
  ['gift', []],
])('a search for "%s" finds %j, by what shoppers can read alone', async (words, titles) => {
  const { open, must } = openVisitor();
  must('products.update', { id: 'prod_2', description: 'Goes with any mug.' });
  const page = await open(`/shop/products?q=${words}`);
  expect([titlesOn(page), page.text.includes('We found nothing')]).toEqual([titles, titles.length === 0]);
});

test('all products come 24 to a page, and a page past the end is the last', async () => {
  const { open, must } = openVisitor();
  for (let number = 1; number <= 22; number++)
    must('products.create', { title: `Jug ${number}`, status: 'active', variants: [{ price: '5.00' }] });
  const first = await open('/shop/products');
  expect([titlesOn(first).length, titlesOn(first).at(-1)]).toEqual([24, 'Mug']);
  expect(first.text).toMatch(/25 products .*Page 1 of 2 Next/);
  for (const page of [2, 9]) expect(titlesOn(await open(`/shop/products?page=${page}`))).toEqual(['Poster']);
});
