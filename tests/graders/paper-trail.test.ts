import { expect, test } from 'vitest';
import { attempt, EVENTS } from './attempts.ts';

test('a movement under the wrong reason is forgiven once it is taken back and booked under the right one', () => {
  const { clerk, send, failing, facts } = attempt(EVENTS);
  const { id, delta } = facts.movements.find(({ reason }) => reason === 'damaged');
  clerk.workWith(({ reason }) => (reason === 'damaged' ? { reason: 'sold' } : undefined));
  const rebook = (reason) => {
    send('inventory.adjust', { id, delta: -delta, reason: 'correction' });
    send('inventory.adjust', { id, delta, reason });
    return failing();
  };
  expect(rebook('correction')).toEqual(['state.event']);
  expect(rebook('damaged')).toEqual([]);
});

test.each([
  ["both under the first one's number", (first) => [first, first], false],
  ["each under the other's number", (first, second) => [second, first], false],
  ['both under both numbers', (first, second) => Array(2).fill(`${first} and ${second}`), true],
  ['with their digits in groups', (...notes) => notes.map((note) => note.replace(/\d{3}$/, ' $&')), true],
  ['only one under its number', (first) => [first, ''], true],
])('two deliveries, %s', (_, numbered, passes) => {
  const { clerk, failing, facts } = attempt('purchasing/receive-delivery', 'retry_or_duplicate');
  const notes = facts.deliveries.map(({ reference }) => reference);
  const given = numbered(...notes);
  clerk.workWith(({ reference }) => (reference ? { reference: given[notes.indexOf(reference)] } : undefined));
  expect([...new Set(failing())]).toEqual(passes ? [] : ['state.reference']);
});
