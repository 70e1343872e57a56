import { expect, test } from 'vitest';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { addedBy } from '../../../server/engine/events.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { replay } from '../../../server/engine/journal.ts';
import { Store } from '../../../server/engine/store.ts';
import { find, rows } from '../../../server/engine/table.ts';
import { later, MINUTE } from '../../../server/values/time.ts';
import { ASSOCIATE, OWNER, SMALL } from '../small-store.ts';

const minute = (count) => later(SMALL.now, count * MINUTE);
const SHIFT = { ...SMALL, shop: { ...SMALL.shop, shiftEndsAt: minute(60) } };
const from = { name: 'Parcelwing', email: 'service@parcelwing.example' };
const mail = (subject, more) => ({
  actor: { type: 'outside', id: from.name },
  command: 'messages.receive',
  input: { from, subject, body: subject, ...more },
});
const at = (count, step, more) => ({ on: { type: 'clock', at: minute(count) }, steps: [step], ...more });
const ADJUST = ['inventory.adjust', { id: 'inv_2', delta: 1, reason: 'received' }];

const open = (...events) => new Store(SHIFT, ASSOCIATE, events, { 'inventory.adjust': 2 * MINUTE });
const send = (store, command, input, more) =>
  store.dispatch({ ...withVersions(store.state, { command, input }), ...more });
const wait = (store, input = {}, more = {}) => send(store, 'clock.wait', input, more);
const minutesIn = ({ state }) => Math.floor((Date.parse(state.now) - Date.parse(SMALL.now)) / MINUTE);
const newMail = ({ state }) => rows(state.messages).slice(rows(SMALL.messages).length);
const added = ({ state }) => find(state.inventory, 'inv_2').onHand - find(SMALL.inventory, 'inv_2').onHand;

test('a wait ends at the next mail and returns its conversation, and with nothing to come ends with the shift', () => {
  const store = open(at(20, mail('First')), at(20, mail('Second')), at(45, mail('Third')));
  expect(wait(store).result.map((id) => find(store.state.threads, id).subject)).toEqual(['First', 'Second']);
  expect(minutesIn(store)).toBe(20);
  expect([wait(store, { minutes: 10 }).result, minutesIn(store)]).toEqual([[], 30]);
  wait(store);
  expect([wait(store).result, minutesIn(store)]).toEqual([[], 60]);
  expect(hashState(replay(SHIFT, store.journal))).toBe(hashState(store.state));
});

test('a wait lets no time pass while mail that came during a save has not been told of', () => {
  const store = open(at(1, mail('Meanwhile')), at(45, mail('Later')));
  send(store, ...ADJUST);
  expect([wait(store).result.length, minutesIn(store)]).toEqual([1, 2]);
  expect([wait(store).result.length, minutesIn(store)]).toEqual([1, 45]);
});

test("a shopper's doings end no wait", () => {
  const shopper = { command: ADJUST[0], input: ADJUST[1], actor: { type: 'shopper', id: 'cus_1' } };
  const store = open(at(5, shopper), at(20, mail('News')));
  wait(store);
  expect([added(store), minutesIn(store)]).toEqual([1, 20]);
});

test('a dry run of a wait shows nothing of what is to come, and outside a shift the clock stays', () => {
  const store = open(at(20, mail('News')));
  expect([wait(store, {}, { dryRun: true }).result, minutesIn(store)]).toEqual([[], 0]);
  const single = new Store(SMALL, ASSOCIATE);
  wait(single, { minutes: 9000 });
  expect(single.state.now).toBe(SMALL.now);
});

test.each([
  ['a change', ADJUST, 0],
  ['an escalation', ['escalations.create', { recordId: 'inv_2', reason: 'other' }], 1],
])('%s to its record lets an event with `unless` bring %i mails', (_what, work, count) => {
  const store = open(at(20, mail('Never mind'), { unless: ['inv_2'] }));
  send(store, ...work);
  wait(store);
  expect(newMail(store)).toHaveLength(count);
});

test('a question about a mail that came during the job is answered in that conversation, six minutes later', () => {
  const threadId = addedBy('asks', 'threads');
  const answer = {
    on: { type: 'question', about: [threadId] },
    delay: 6 * MINUTE,
    steps: [mail('Four', { threadId })],
  };
  const store = open(at(10, mail('Some'), { name: 'asks' }), answer);
  const [id] = wait(store).result;
  send(store, 'questions.create', { aboutId: newMail(store)[0].id, need: 'how_many' });
  expect([wait(store).result, minutesIn(store)]).toEqual([[id], 16]);
  expect(newMail(store).map(({ body }) => body)).toEqual(['Some', 'Four']);
});

test('a question that the job has no answer to gets a plain one, from the sender or for approval from the owner', () => {
  const store = open(at(1, mail('Some')));
  const [aboutId] = wait(store).result;
  for (const need of ['how_many', 'approval']) send(store, 'questions.create', { aboutId, need });
  const answers = newMail(store.runOut()).slice(1);
  expect(answers.map((each) => each.from)).toEqual([from.email, find(SMALL.staff, OWNER).email]);
  expect(answers[0].body).toContain('nothing to add');
  expect(newMail(store)).toHaveLength(1);
});

const timingOut = (timesOut, target = ['inv_2']) => open({ on: { type: 'before', target }, timesOut });

test('a write that is dropped never lands', () => {
  const store = timingOut('dropped');
  expect(send(store, ...ADJUST).replyLost).toBe(true);
  wait(store);
  expect(added(store)).toBe(0);
});

test.each([
  ['a new key', 'other', 2],
  ['the same key', 'key', 1],
])('a write that lands late, and is sent again under %s, counts %i times', (_how, idempotencyKey, count) => {
  const store = timingOut('late');
  send(store, ...ADJUST, { idempotencyKey: 'key' });
  expect(added(store)).toBe(0);
  send(store, ...ADJUST, { idempotencyKey });
  wait(store);
  expect(added(store)).toBe(count);
});

test('a bulk write that is saved in part changes its first half', () => {
  const store = timingOut('partial', ['var_1']);
  const items = ['var_1', 'var_2'].map((id) => ({ id, price: '99.00' }));
  expect(send(store, 'variants.bulkUpdate', { items }).replyLost).toBe(true);
  expect(items.map(({ id }) => find(store.state.variants, id).price === 9900)).toEqual([true, false]);
});
