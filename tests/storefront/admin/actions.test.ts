import { expect, test } from 'vitest';
import { find, rows } from '../../../server/engine/table.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { findAny } from '../../../server/store/state.ts';
import { openStore } from '../../server/small-store.ts';
import { openVisitor, PAGES, RAW } from '../visitor.ts';
import { AREAS } from './areas.ts';

const setUp = openStore();
setUp.must('messages.saveDraft', { subject: 'Hello', to: 'a@b.example', body: 'One\nTwo', attachmentIds: ['file_1'] });
setUp.must('threads.update', { id: 'thr_2', archived: true });
setUp.must('escalations.create', { recordId: 'prod_1', reason: 'other' });
setUp.must('promotions.create', { title: 'Unused', type: 'order', percentOff: 12.5, endsAt: '2027-11-07T07:30:15Z' });
const { state } = setUp.store;
setUp.must('themes.update', { id: 'theme_2', announcement: 'Soon' });

const withSheet = openStore();
withSheet.must('files.create', { name: 'prices.csv', text: 'Variant SKU,Variant Price\nBOWL,21' });

const MAIL = { to: 'A@b.example', subject: 'Hi', body: 'Hello' };
const TWO = ['prod_1:1', 'prod_2:1'];

/** The page, the action, what is typed, and a record with what it must then hold. Null: it is gone. */
// biome-ignore format: one action to a line reads as a table
const ACTIONS = [
  ['products', 'status', { selected: TWO, status: 'archived' }, 'prod_2', { status: 'archived' }],
  ['products', 'tags', { selected: TWO, tags: 'a, b' }, 'prod_1', { tags: ['gift', 'a', 'b'] }],
  ['products', 'tags', { selected: TWO, change: 'remove', tags: 'GIFT' }, 'prod_1', { tags: [] }],
  ['products', 'collection', { selected: TWO, collectionId: 'col_2' }, 'prod_1', { collectionIds: ['col_1', 'col_2'] }],
  ['products/new', 'create', { title: 'Jug', price: '$9', sku: 'J', optionName1: 'Size', optionValues1: 'S, L' }, 'var_7', { sku: 'J-L', price: 900 }],
  ['products/new', 'create', { title: 'Jug', price: '9', sku: 'J', optionName1: 'Color', optionValues1: '赤, 青' }, 'var_7', { sku: 'J-青' }],
  ['products/new', 'create', { title: 'Jug', price: '9', sku: 'J', optionName1: 'Grade', optionValues1: 'A, A+' }, 'var_7', { options: ['A+'] }],
  ['products/prod_1', 'save', { title: 'Cup', collectionIds: [] }, 'prod_1', { title: 'Cup', collectionIds: [], imageIds: ['file_1'] }],
  ['products/prod_1', 'verify', { name: 'Height', value: '9 cm', evidence: 'Ruler' }, 'prod_1', { attributes: [{ value: '9 cm' }] }],
  ['products/prod_3', 'remove', {}, 'prod_3', null],
  ['variants/new?product=prod_1', 'create', { 'options.0': 'Teal', price: '3,50' }, 'var_6', { options: ['Teal'], price: 350 }],
  ['variants/var_2', 'save', { offered: [], compareAt: '15' }, 'var_2', { offered: false, compareAt: 1500 }],
  ['variants/var_2', 'stock', { onHand: '7' }, 'inv_4', { locationId: 'loc_2', onHand: 7 }],
  ['variants/var_1', 'remove', {}, 'var_1', null],
  ['bulk-edit?selected=prod_1', 'save', { 'items.1.price': '11' }, 'var_2', { price: 1100, offered: true }],
  ['collections', 'create', { title: 'Big Sale' }, 'col_3', { handle: 'big-sale' }],
  ['collections/col_1', 'save', { title: 'Cooking' }, 'col_1', { title: 'Cooking', handle: 'kitchen' }],
  ['collections/col_2', 'remove', {}, 'col_2', null],
  ['inventory/inv_2', 'adjust', { delta: '-2', eventId: 'A' }, 'inv_2', { onHand: 3 }],
  ['inventory/inv_2', 'count', { onHand: '8', countVersion: '13' }, 'inv_2', { onHand: 8, countVersion: 13 }],
  ['inventory/inv_2', 'set', { onHand: '1,000' }, 'inv_2', { onHand: 1000 }],
  ['inventory/inv_2', 'move', { quantity: '2' }, 'inv_2', { onHand: 5, damaged: 2 }],
  ['inventory/inv_1', 'remove', {}, 'inv_1', null],
  ['promotions/new', 'create', { title: 'Spring', code: 'spring', percentOff: '20%', endsAt: '2027-03-14', endsAtTime: '24:00' }, 'promo_3', { code: 'SPRING', percentOff: 20, endsAt: '2027-03-15T05:00:00.000Z' }],
  ['promotions/promo_2', 'save', { valueKind: 'fixed', amountOff: '5', scope: 'some', productIds: 'prod_2' }, 'promo_2', { percentOff: null, amountOff: 500, productIds: ['prod_2'] }],
  ['promotions/promo_1', 'end', {}, 'promo_1', { endsAt: '2027-03-02T14:00:05.000Z' }],
  ['promotions/promo_2', 'remove', {}, 'promo_2', null],
  ['theme', 'save', { accentColor: 'a0c', sections: ['story', 'hero'] }, 'theme_2', { accentColor: '#AA00CC', sections: ['story', 'hero'] }],
  ['theme', 'publish', { logoId: 'file_1', 'heroCrop.x': '20%' }, 'theme_1', { logoId: 'file_1', heroCrop: { x: 20, y: 50 } }],
  ['theme', 'discard', {}, 'theme_2', { announcement: '' }, setUp.store.state],
  ['inbox/new', 'send', MAIL, 'msg_3', { status: 'sent', to: 'a@b.example' }],
  ['inbox/new', 'saveDraft', MAIL, 'msg_3', { status: 'draft' }],
  ['inbox/thr_1', 'send', { body: 'Soon', attachmentIds: 'file_2' }, 'msg_3', { status: 'sent', to: 'zoe@mail.example', attachmentIds: ['file_2'] }],
  ['inbox/thr_1', 'saveDraft', { body: 'Soon' }, 'msg_3', { status: 'draft', threadId: 'thr_1' }],
  ['inbox/thr_2', 'sendDraft', {}, 'msg_2', { status: 'sent', body: 'One\nTwo' }],
  ['inbox/thr_2', 'updateDraft', { body: 'Three' }, 'msg_2', { status: 'draft', body: 'Three' }],
  ['inbox/thr_2', 'discard', {}, 'msg_2', null],
  ['inbox/thr_1', 'archive', {}, 'thr_1', { archived: true }],
  ['inbox/thr_2', 'unarchive', {}, 'thr_2', { archived: false }],
  ['files/new', 'save', { name: 'a.csv', text: 'a,b\r\n1,2' }, 'file_3', { content: { text: 'a,b\n1,2' } }],
  ['files/file_2/edit', 'save', { name: 'b.csv', text: 'c,d' }, 'file_2', { mediaType: 'text/csv', content: { text: 'c,d' } }],
  ['files/file_2/copy', 'save', { name: 'c.csv', text: 'e,f' }, 'file_3', { name: 'c.csv', content: { text: 'e,f' } }],
  ['files', 'upload', { base64: new File(['hi'], 'é.txt') }, 'file_3', { name: 'é.txt', content: { text: 'hi' } }],
  ['import/preview?file=file_3', 'import', {}, 'var_3', { price: 2100 }, withSheet.store.state],
  ['files/file_2', 'remove', {}, 'file_2', null],
  ['policies/pol_1', 'save', { body: 'Never.' }, 'pol_1', { body: 'Never.' }],
  ['escalations/new?record=var_1', 'raise', { reason: 'out_of_stock', evidenceId: 'inv_1' }, 'esc_2', { recordId: 'var_1', reason: 'out_of_stock', evidenceId: 'inv_1' }],
  ['escalations/esc_1', 'withdraw', {}, 'esc_1', null],
  ['escalations/esc_1', 'resolve', { resolution: 'Go on.' }, 'esc_1', { status: 'resolved' }],
  ...AREAS.flatMap((area) => area.FORMS),
];

test.each(ACTIONS)(
  'on %s, the form %s with %j acts once, even if it is sent twice',
  async (path, action, typed, id, expected, from = state) => {
    const { open, store } = openVisitor({ state: from });
    const page = await open(`/admin/${path}`);
    expect((await page.submit(action, typed)).status).toBe(200);
    expect({ record: findAny(store.state, id) ?? null }).toMatchObject({ record: expected });
    expect((await page.submit(action, typed)).text).toContain('already saved');
    expect(store.journal.map((entry) => entry.outcome)).toEqual(['committed', 'replayed']);
    expect((await open(`/admin/activity/act_${from.history.slots + 1}`)).text).not.toMatch(RAW);
    expect(page.text).not.toMatch(RAW);
  },
);

test('the table of forms leaves out no action but those that run no command', () => {
  const tried = ACTIONS.map(([path, action]) => `/admin/${path.split('?')[0].replace(/\w+_\d+/, ':id')} ${action}`);
  const all = PAGES.filter(({ path }) => path.startsWith('/admin')).flatMap(({ path, actions = {} }) =>
    Object.keys(actions).map((action) => `${path} ${action}`),
  );
  expect(all.filter((each) => !tried.includes(each)).sort()).toEqual([
    '/admin/assignment handIn',
    '/admin/import preview',
    '/admin/orders/:id/edit preview',
    '/admin/orders/new preview',
  ]);
});

test('handing in records the report, until the store is closed', async () => {
  const { open, episode, store } = openVisitor();
  const page = await (await open('/admin/assignment')).submit('handIn', { status: 'escalated', 'answer.mugs': '5' });
  store.close();
  expect((await page.submit('handIn', { 'answer.mugs': '6' })).status).toBe(409);
  expect(episode.report).toMatchObject({ status: 'escalated', answer: { mugs: '5' } });
});

test('saving any edit form of a seeded store unchanged changes nothing', async () => {
  const seeded = seedStore(1);
  const { open, store } = openVisitor({ state: seeded });
  const paths = ['products', 'variants', 'collections', 'promotions', 'policies', 'suppliers'].flatMap((kind) =>
    rows(seeded[kind])
      .slice(0, 20)
      .map(({ id }) => `${kind}/${id}`),
  );
  for (const path of [
    ...paths,
    ...rows(seeded.purchaseOrders).map(({ id }) => `purchase-orders/${id}/edit`),
    'supplier-items/item_1',
    'theme',
    'bulk-edit?selected=prod_1&selected=prod_2',
  ]) {
    expect((await (await open(`/admin/${path}`)).submit('save')).status, path).toBe(200);
    expect(store.journal.at(-1).patches, path).toEqual([]);
  }
});

test('saving unchanged keeps seconds, the second of a repeated hour, and line breaks', async () => {
  const { open, store } = openVisitor({ state });
  await (await open('/admin/promotions/promo_2')).submit('save');
  await (await open('/admin/inbox/thr_2')).submit('updateDraft');
  expect(store.journal).toMatchObject(Array(2).fill({ outcome: 'committed', patches: [] }));
  expect(find(store.state.promotions, 'promo_2').endsAt).toBe('2027-11-07T07:30:15.000Z');
});
