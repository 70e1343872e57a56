import { expect, test } from 'vitest';
import { addAfterSales } from '../../server/after-sales-store.ts';
import { SMALL } from '../../server/small-store.ts';
import { openVisitor } from '../visitor.ts';

const { open, must } = openVisitor({ state: addAfterSales(SMALL) });
const supplier = must('suppliers.create', { name: 'Kiln Co', email: 'a@kiln.example', phone: '020 7946 0018' });
const NOTED = {
  variants: 'var_2',
  orders: 'ord_1',
  customers: 'cus_1',
  returns: 'ret_1',
  suppliers: supplier,
};
for (const [kind, id] of Object.entries(NOTED)) must(`${kind}.update`, { id, note: `About marmalade ${kind}` });
must('claims.approve', { id: 'clm_1', note: 'A hairline crack' });
must('customers.update', { id: 'cus_1', phone: '+1 415 555 0132' });
must('customers.merge', {
  id: 'cus_1',
  duplicateId: must('customers.create', { name: 'Zoe', email: 'old@mail.example' }),
});
must('escalations.create', { recordId: 'ord_1', reason: 'other', note: 'Wants a ribbon' });
must('messages.send', { threadId: 'thr_1', body: 'See this.', attachmentIds: ['file_2'] });
must('threads.update', { id: 'thr_1', archived: true });

test.each([
  ...Object.entries(NOTED).map(([kind, id]) => [`search?q=marmalade ${kind}`, id]),
  ...['4155550132', '(415) 555-0132', '001-415.555.0132', '555-0132'].map((phone) => [`customers?q=${phone}`, 'cus_1']),
  ['search?q=%2B44 20 7946 0018', supplier],
  ['search?q=old@mail.example', 'cus_1'],
  ['search?q=hairline', 'clm_1'],
  ['search?q=ribbon', 'esc_1'],
  ['search?q=notes.txt', 'thr_1'],
  ['inbox?q=any news', 'thr_1'],
])('%s finds %s', async (path, id) => {
  expect((await open(`/admin/${path}`)).html).toContain(`/${id}"`);
});

test.each(['customers?q=(415) 555-0133', 'inbox?q=any news&folder=inbox', 'inbox'])(
  '%s finds nothing',
  async (path) => {
    expect((await open(`/admin/${path}`)).text).toMatch(/No \w+ found/);
  },
);
