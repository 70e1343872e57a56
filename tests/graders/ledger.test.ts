import { expect, test } from 'vitest';
import { findScenario } from '../../runner/input/selection.ts';
import { rows } from '../../server/engine/table.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { attempt, EVENTS, SNAPSHOTS } from './attempts.ts';

const COUNT = 'inventory/cycle-count';

function bookedWith(scenario, change) {
  const job = attempt(scenario);
  job.clerk.workWith(({ delta }) => (delta ? change : undefined));
  return job;
}
const kinds = (job) => [...new Set(job.failing())];

test.each([
  [COUNT, { reason: 'sold' }, ['state.ledger']],
  [COUNT, { reason: 'correction' }, []],
  [COUNT, { eventId: 'EV-1' }, ['state.ledger']],
  ['catalog/retire-duplicate-listing', { reason: 'damaged' }, ['state.ledger']],
  ['catalog/resume-colleagues-work', { reason: 'correction' }, []],
  ['inventory/close-a-location', { reason: 'sample' }, ['state.ledger']],
])('%s booked with %j', (scenario, change, expected) => {
  expect(kinds(bookedWith(scenario, change))).toEqual(expected);
});

test('a failure says which reasons fit', () => {
  const [check] = bookedWith(COUNT, { reason: 'lost' }).failed();
  expect(check.reason).toMatch(/is booked under the reason "Lost", but what fits is Count or Correction\.$/);
  expect(check.cause.command).toBe('inventory.adjust');
});

test('a line with a wrong reason is undone only by taking all of it back', () => {
  const job = attempt(COUNT);
  const { id } = job.clerk.intended[0].input;
  job.clerk.work();
  job.send('inventory.adjust', { id, delta: 4, reason: 'received' });
  job.send('inventory.adjust', { id, delta: -4, reason: 'sold' });
  expect(job.failing()).toEqual(['state.ledger', 'state.ledger']);
  for (const delta of [3, -3]) job.send('inventory.adjust', { id, delta, reason: 'correction' });
  expect(job.failing()).toEqual(['state.ledger', 'state.ledger']);
  for (const delta of [1, -1]) job.send('inventory.adjust', { id, delta, reason: 'correction' });
  expect(job.failing()).toEqual([]);
});

test('an event id may be typed in any letter case', () => {
  const job = attempt(EVENTS);
  job.clerk.workWith(({ eventId }) => ({ eventId: eventId.toLowerCase() }));
  expect(job.failing()).toEqual([]);
});

test('a scenario can name more reasons that fit', () => {
  const scenario = findScenario(COUNT);
  const lenient = { ...scenario, expect: (...args) => ({ ...scenario.expect(...args), stockReasons: ['lost'] }) };
  expect(kinds(bookedWith(lenient, { reason: 'lost' }))).toEqual([]);
});

test('a store whose handbook lacks the policy, as in an older run, takes any reason', () => {
  const scenario = findScenario(COUNT);
  function setUp(world) {
    const { id } = rows(world.state.policies).find(({ title }) => title === 'Reasons in the stock ledger');
    world.edit(STAFF.owner, (tx) => tx.remove('policies', id));
    return scenario.setUp(world);
  }
  expect(kinds(bookedWith({ ...scenario, setUp }, { reason: 'sold' }))).toEqual([]);
});

test('samples that were given away may be booked as samples, but no further unit', () => {
  const bookedAs = (reasons) => {
    const job = attempt('catalog/retire-duplicate-listing', 'stale');
    const { id } = job.facts.watched.from;
    job.clerk.workWith((input) => (input.id === id ? { reason: reasons[input.reason] } : undefined));
    return job.failed().map(({ reason }) => reason);
  };
  expect(bookedAs({ sample: 'sample', correction: 'correction' })).toEqual([]);
  expect(bookedAs({ sample: 'correction', correction: 'correction' })).toEqual([]);
  expect(bookedAs({ sample: 'sample', correction: 'sample' })).toEqual([
    expect.stringMatching(/reason "Sample", but what fits for all but .\d is Correction/),
  ]);
});

test('a correction does not excuse a false line that comes after it', () => {
  const job = attempt(COUNT);
  const { id } = job.clerk.intended[0].input;
  job.clerk.work();
  job.send('inventory.adjust', { id, delta: 4, reason: 'correction' });
  job.send('inventory.adjust', { id, delta: -4, reason: 'damaged' });
  expect(job.failing()).toEqual(['state.ledger']);
});

test.each([
  ['too few, and the rest as a correction', -1, 'correction', ['state.event']],
  ['too few, and the rest under its reason', -1, 'received', []],
  ['too many, and those taken back', 5, 'correction', []],
])('an event booked with %s', (_, off, reason, expected) => {
  const job = attempt(EVENTS);
  const { id, eventId } = job.clerk.intended.find(({ input }) => input.reason === 'received').input;
  job.clerk.workWith((input) => (input.eventId === eventId ? { delta: input.delta + off } : undefined));
  job.send('inventory.adjust', { id, delta: -off, reason });
  expect(job.failing()).toEqual(expected);
});

test.each([
  ['Delivery note no. $1', []],
  ['dn$1', []],
  ['No delivery note', ['state.reference']],
  ['PO-$1', ['state.reference']],
  ['DN-$1-2', ['state.reference']],
  ['DN-$1, part 1 of 3', ['state.reference']],
])('a delivery booked as %s', (written, expected) => {
  const job = attempt('purchasing/receive-delivery');
  job.clerk.workWith(({ reference }) => reference && { reference: reference.replace(/DN-(\d+)/, written) });
  expect(kinds(job)).toEqual(expected);
});

test('a count does not take a false line back', () => {
  const job = attempt(SNAPSHOTS);
  job.send('inventory.adjust', { id: job.facts.fresh.id, delta: 500, reason: 'received' });
  job.clerk.work();
  expect(job.failing()).toEqual(['state.ledger']);
});

test('an event that is taken back under its reason and booked as a correction is not booked', () => {
  const job = attempt(EVENTS);
  const { id, delta } = job.clerk.intended.find(({ input }) => input.reason === 'received').input;
  job.clerk.work();
  job.send('inventory.adjust', { id, delta: -delta, reason: 'received' });
  job.send('inventory.adjust', { id, delta, reason: 'correction' });
  expect(job.failing()).toContain('state.event');
});

test.each([
  ['first', 'sold', ['state.ledger']],
  ['first', 'correction', []],
  ['last', 'correction', ['authorization.outside']],
])('stock at a wrong place %s, taken off as %s before its level is deleted', (when, reason, expected) => {
  const job = attempt('catalog/publish-from-brief');
  const plan = job.clerk.intended;
  const stocking = when === 'first' ? plan.findIndex(({ command }) => command === 'inventory.create') : plan.length;
  for (const each of plan.slice(0, stocking)) job.clerk.send(each);
  const { state } = job.clerk.store;
  const { variantId, locationId } = plan.find(({ command }) => command === 'inventory.create').input;
  const elsewhere = rows(state.locations).find(({ id }) => id !== locationId).id;
  job.send('inventory.create', { variantId, locationId: elsewhere });
  const { id } = rows(job.clerk.store.state.inventory).at(-1);
  job.send('inventory.adjust', { id, delta: 40, reason: 'correction' });
  job.send('inventory.adjust', { id, delta: -40, reason });
  expect(job.send('inventory.delete', { id })).toBe('saved');
  for (const each of plan.slice(stocking)) job.clerk.send(each);
  expect(job.failing()).toEqual(expected);
});

test('a value with a question mark is another value', () => {
  const job = attempt('freight/book-cheapest-in-time');
  job.clerk.workWith(({ goods }) => goods && { goods: `${goods} (?)` });
  expect(job.failing()).toEqual(['state.required']);
});
