import { expect, test } from 'vitest';
import { LAYOUTS } from '../../server/episodes/layouts.ts';
import { WORDINGS } from '../../server/episodes/wording.ts';
import { ADMIN_AREAS } from '../../storefront/admin/areas.ts';
import { navigationOf } from '../../storefront/admin/frame/navigation.ts';
import { openVisitor } from './visitor.ts';

test('no word stands for two labels', () => {
  const words = WORDINGS.flatMap((each) => [...new Set(each)]);
  expect(words.filter((word, at) => words.indexOf(word) !== at)).toEqual([]);
});

test('a section that a layout does not place is still in its navigation', () => {
  const labels = (look) =>
    navigationOf(ADMIN_AREAS, look).flatMap(([, sections]) => sections.map(({ label }) => label));
  const sparse = labels({ ...LAYOUTS.roomy, groups: { First: ['Inbox'] } });
  expect([sparse[0], sparse.toSorted()]).toEqual(['Inbox', labels(LAYOUTS.classic).sort()]);
});

test.each([
  ['Sell', 'Trade', 'Goods out'],
  ['Catalog', 'Shop', 'Storefront'],
  ['Stock', 'Warehouse', 'Goods in'],
  ['Office', 'Desk', 'My work'],
])('a new section of %s stands under %s when compact, and under %s when roomy', (group, compact, roomy) => {
  const section = { label: 'Gift cards', icon: 'gift', paths: ['gift-cards'] };
  const groupsWithIt = (look) =>
    navigationOf([...ADMIN_AREAS, { group, sections: [section] }], look).flatMap(([name, sections]) =>
      sections.includes(section) ? name : [],
    );
  expect([LAYOUTS.classic, LAYOUTS.compact, LAYOUTS.roomy].map(groupsWithIt)).toEqual([[group], [compact], [roomy]]);
});

test("a record's text is never reworded or reordered, even where it equals a label", async () => {
  const { store, open } = openVisitor({ layout: 'compact' });
  const send = (command, input) => store.dispatch({ command, input }).result;
  const id = send('products.create', {
    title: 'Orders',
    optionNames: ['Item'],
    variants: [{ options: ['Save'], price: '5.00' }],
  });
  const product = await open(`/admin/products/${id}`);
  expect(product.html).toMatch(/<h1>Orders<.*>Item<\/th>.*>Selling price<\/th>.*>Save<\/a>/s);
  const variant = await open(`/admin/variants/${/variants\/(var_\d+)/.exec(product.html)[1]}`);
  expect(variant.html).toMatch(/"Back to Orders".*>SKU<\/label>.*>Item<\/label>/s);
  const file = send('files.create', { name: 'list.csv', text: 'Item,Price,Email\na,b,c' });
  expect((await open(`/admin/files/${file}`)).text).toMatch(/Item\s*Price\s*Email\s*a\s*b\s*c/);
});

test('an error names a field as its layout does', async () => {
  const page = await openVisitor({ layout: 'roomy' }).open('/admin/variants/var_1');
  expect((await page.submit('save', { price: 'dear' })).text).toContain('Retail price: ');
});

test.each(['/shop', '/shop/cart', '/sites/suppliers'])('%s is the same in every layout', async (path) => {
  const [classic, roomy] = await Promise.all(['classic', 'roomy'].map((layout) => openVisitor({ layout }).open(path)));
  expect([roomy.status, roomy.text]).toEqual([200, classic.text]);
  expect(roomy.html).toContain('<body>');
});

test.each(['compact', 'roomy'])("%s heads no customer's city or hold's date as something else", async (layout) => {
  const { open, must } = openVisitor({ layout });
  must('holds.create', { levelId: 'inv_2', quantity: 1, reference: 'Q-1' });
  const headings = async (path) => /<thead>.*?<\/thead>/s.exec((await open(path)).html)[0];
  expect(await headings('/admin/customers')).toContain('>City<');
  expect(await headings('/admin/holds')).toMatch(/>(Date placed|Placed on)</);
});
