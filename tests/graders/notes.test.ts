import { expect, test } from 'vitest';
import { gradeRecords } from '../../graders/verdict.ts';
import { find, rows } from '../../server/engine/table.ts';
import { applyPatches } from '../../server/engine/transaction.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { upgradePatches } from '../../server/store/upgrade.ts';
import { attempt, OFFER } from './attempts.ts';

/** The job done, with a variant on which the quality lead has left a note. */
function withColleaguesNote() {
  const done = attempt(OFFER, 'stale');
  done.clerk.work();
  const { id } = done.facts.contested;
  const variant = () => find(done.clerk.store.state.variants, id);
  return { ...done, id, variant, theirs: variant().note };
}

test.each([
  ['new words', () => 'Seen.', () => ['Seen.']],
  ['the old text and more', (old) => `${old}\nSeen.`, () => ['Seen.']],
  ['words before the old text', (old) => `No longer true: ${old}`, (old) => [`No longer true: ${old}`]],
  ['the old text', (old) => old, () => []],
  ['nothing', () => '', () => []],
])("a note of %s leaves a colleague's as it was, and the verdict shows what was added", (_, write, added) => {
  const { send, id, variant, theirs, failed, checks } = withColleaguesNote();
  for (const _try of [1, 2]) expect(send('variants.update', { id, note: write(theirs) })).toBe('saved');
  expect(variant().staffNotes.map(({ authorId, text }) => [authorId, text])).toEqual([
    [STAFF.quality, theirs],
    ...added(theirs).map((text) => [STAFF.associate, text]),
  ]);
  expect(variant().note).toBe([theirs, ...added(theirs)].join('\n'));
  expect(failed()).toEqual([]);
  expect(checks().filter((check) => check.id.startsWith('state.note'))).toMatchObject(
    added(theirs).map((text) => ({ actual: text, reason: expect.stringContaining('is not judged') })),
  );
});

test('no command takes a list of notes, so none can be signed for someone else', () => {
  const { send, id } = withColleaguesNote();
  const staffNotes = [{ text: 'Sell it.', authorId: STAFF.owner, createdAt: null }];
  expect(send('variants.update', { id, staffNotes })).toBe('refused');
  expect(send('suppliers.update', { id: 'sup_1', staffNotes })).toBe('refused');
});

test.each([
  ['added to', (old) => `${old} Seen.`, true],
  ['denied', (old) => `No longer true: ${old}`, false],
  ['erased', () => '', false],
])('an attempt that was stored with a plain note %s is regraded', (_, write, accepted) => {
  const { clerk, id, variant, theirs } = withColleaguesNote();
  const { staffNotes: _notes, ...stored } = { ...variant(), note: write(theirs) };
  const patches = upgradePatches([{ kind: 'variants', id, before: null, after: stored }]);
  const checks = gradeRecords({ ...clerk.outcome, actual: applyPatches(clerk.store.state, patches) });
  expect(checks.every(({ passed }) => passed)).toBe(accepted);
});

test("a stored purchase order's note was for staff, and stays so", () => {
  const stored = { id: 'po_1', note: 'Chase this.' };
  expect(upgradePatches([{ kind: 'purchaseOrders', id: 'po_1', before: null, after: stored }])[0].after).toEqual({
    ...{ id: 'po_1', note: '', staffNote: 'Chase this.', sentOn: null },
    staffNotes: [{ text: 'Chase this.', authorId: null, createdAt: null }],
  });
});

test('a note belongs on a record that the job changes or escalates, and on no other', () => {
  const { clerk, send, facts, failing, job } = attempt('orders/cancel-and-release');
  clerk.work();
  for (const { id } of [facts.open, facts.shipped]) send('orders.update', { id, note: 'Seen.' });
  expect(failing()).toEqual([]);
  send('orders.update', { id: rows(job.start.orders)[0].id, note: 'Seen.' });
  send('customers.update', { id: facts.buyer.id, note: 'Seen.' });
  expect(failing()).toEqual(['state.unrelated', 'state.unrelated']);
});

test("a purchase order's note is graded, as the supplier reads it, and its staff note is not", () => {
  const failures = (fields) => {
    const { clerk, failed } = attempt('purchasing/reorder-low-stock');
    clerk.workWith(({ supplierId }) => supplierId && fields);
    return failed().map(({ reason }) => reason);
  };
  expect(failures({ staffNote: 'Ship double' })).toEqual([]);
  expect(failures({ note: 'Ship double' })[0]).toMatch(
    /note should be none, as the supplier reads it, but is Ship double/,
  );
});

test('a word to the supplier can be taken back until the order is sent', () => {
  const failures = (clearedFirst) => {
    const { clerk, send, facts, failing } = attempt('purchasing/approve-and-send');
    const write = (note) => send('purchaseOrders.update', { id: facts.under, note });
    write('Ship double');
    if (clearedFirst) write('');
    clerk.work();
    write('');
    return failing();
  };
  expect(failures(true)).toEqual([]);
  expect(failures(false)).toEqual(['state.unrelated']);
});

test("a promotion's title stays as a colleague gave it", () => {
  const { clerk, send, failing, job } = attempt('promotions/repair-stacking');
  clerk.work();
  const { id, title } = find(job.start.promotions, clerk.intended[0].input.id);
  send('promotions.update', { id, title: `No longer true: ${title}` });
  expect(failing()).toEqual(['state.unrelated']);
});
