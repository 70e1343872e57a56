import { expect, test } from 'vitest';
import { withVersions } from '../../../scenarios/kit/clerk.ts';
import { WRITTEN } from '../../../server/engine/events.ts';
import { hashState } from '../../../server/engine/hash.ts';
import { replay } from '../../../server/engine/journal.ts';
import { Store } from '../../../server/engine/store.ts';
import { find, rows } from '../../../server/engine/table.ts';
import { later, MINUTE } from '../../../server/values/time.ts';
import { ASSOCIATE, OWNER, SMALL } from '../small-store.ts';

const CARRIER = { type: 'outside', id: 'Parcelwing' };
const from = { name: 'Parcelwing', email: 'service@parcelwing.example' };
const mail = (subject, more) => ({
  actor: CARRIER,
  command: 'messages.receive',
  input: { from, subject, body: 'Hello', ...more },
});
const atMinute = (minutes) => ({ type: 'clock', at: later(SMALL.now, minutes * MINUTE) });
const ADJUST = ['inventory.adjust', { id: 'inv_2', delta: 1, reason: 'received' }];
const DURATIONS = { 'inventory.adjust': 10 * MINUTE };

const open = (...events) => new Store(SMALL, ASSOCIATE, events, DURATIONS);
const send = (store, command, input, more) =>
  store.dispatch({ ...withVersions(store.state, { command, input }), ...more });
const arrived = ({ state }) =>
  rows(state.threads)
    .slice(rows(SMALL.threads).length)
    .map(({ subject }) => subject);

test("only the agent's committed writes move the clock, by the job's table or else by a second", () => {
  const store = open();
  send(store, ...ADJUST, { dryRun: true });
  send(store, 'inventory.adjust', { id: 'inv_999', delta: 1, reason: 'received' });
  expect(store.state.now).toBe(SMALL.now);
  send(store, ...ADJUST);
  send(store, 'products.update', { id: 'prod_1', title: 'Another title' });
  expect(Date.parse(store.state.now) - Date.parse(SMALL.now)).toBe(601_000);
});

test('what has come due has happened by the time of the reply, earliest first', () => {
  const store = open(
    { on: atMinute(25), steps: [mail('Last')] },
    { on: atMinute(18), steps: [mail('Third')] },
    { name: 'first', on: atMinute(5), steps: [mail('First')] },
    { on: { type: 'event', name: 'first' }, delay: 5 * MINUTE, steps: [mail('Second')] },
  );
  send(store, ...ADJUST);
  expect(arrived(store)).toEqual(['First']);
  send(store, ...ADJUST);
  expect(arrived(store)).toEqual(['First', 'Second', 'Third']);
  expect(store.journal.map(({ actorType }) => actorType)).toEqual(['agent', 'outside', 'agent', 'outside', 'outside']);
});

test('an event that a write fires can act on the record that was written, a while later', () => {
  const resolve = { command: 'escalations.resolve', input: { id: WRITTEN, resolution: 'Go ahead.' } };
  const steps = [{ ...resolve, actor: { type: 'colleague', id: OWNER } }];
  const store = open({ on: { type: 'after', target: 'escalations' }, delay: 5 * MINUTE, steps });
  const { result: id } = send(store, 'escalations.create', { recordId: 'prod_1', reason: 'other' });
  expect(find(store.state.escalations, id).status).toBe('open');
  send(store, ...ADJUST);
  expect(find(store.state.escalations, id).status).toBe('resolved');
});

test('a repeat under its key gets the reply of the write, and fires nothing again', () => {
  const store = open({ on: { type: 'after', target: 'inv_2' }, steps: [mail('Once')] });
  send(store, ...ADJUST, { idempotencyKey: 'a' });
  expect(send(store, ...ADJUST, { idempotencyKey: 'a' })).toMatchObject({ replayed: true, result: 'inv_2' });
  expect(arrived(store)).toEqual(['Once']);
});

test('mail that continues a conversation brings it back from the archive', () => {
  const store = open({ on: { type: 'after', target: 'thr_1' }, steps: [mail('Re', { threadId: 'thr_1' })] });
  expect(send(store, 'threads.update', { id: 'thr_1', archived: true }).ok).toBe(true);
  expect(find(store.state.threads, 'thr_1').archived).toBe(false);
  expect(rows(store.state.messages).at(-1)).toMatchObject({ threadId: 'thr_1', status: 'received', from: from.email });
});

test('neither the agent nor a colleague can make mail arrive', () => {
  const forged = mail('Forged');
  const store = open({ on: atMinute(1), steps: [{ ...forged, actor: { type: 'colleague', id: OWNER } }] });
  expect(store.dispatch(forged).refusal.code).toBe('NOT_FOUND');
  send(store, ...ADJUST);
  expect(arrived(store)).toEqual([]);
});

test('a store that is recovered from its changes, or forked, goes on as the original does', () => {
  const events = Array.from({ length: 40 }, (_, n) => ({ on: atMinute(n + 1), steps: [mail(`Mail ${n}`)] }));
  const store = open({ on: { type: 'after', target: 'inv_2' }, delay: 25 * MINUTE, steps: [mail('Late')] }, ...events);
  const changes = [store.history];
  store.keep = (change) => changes.push(change);
  send(store, ...ADJUST);
  send(store, ...ADJUST);
  // A change names the events that fired, and does not repeat those that wait.
  expect(changes.at(-1).events).toEqual({ removed: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], added: [] });
  const copies = [Store.recover(SMALL, ASSOCIATE, JSON.parse(JSON.stringify(changes))), store.fork()];
  for (const each of [store, ...copies]) for (const _ of [1, 2]) send(each, ...ADJUST);
  expect(arrived(store)).toHaveLength(41);
  const ends = [...copies.map(({ state }) => state), replay(SMALL, store.journal)];
  expect(ends.map(hashState)).toEqual(ends.map(() => hashState(store.state)));
});
