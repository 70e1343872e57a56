import { expect, test } from 'vitest';
import { caseFor } from '../../graders/case.ts';
import { gradeRecords } from '../../graders/verdict.ts';
import { firstCaused } from '../../runner/episodes/listed-checks.ts';
import { SCENARIOS } from '../../scenarios/index.ts';
import { rows } from '../../server/engine/table.ts';
import { attempt, DESCRIBE, EVENTS, SALE } from './attempts.ts';

const causesOf = (checks, field) =>
  checks.filter((check) => check.field === field).map(({ cause }) => cause?.seq ?? null);

test('damage is blamed on the step that did it, and not on a later one or on one that was undone', () => {
  const { job, send, failed } = attempt(SALE);
  const [{ id, price }] = rows(job.start.variants);
  for (const input of [
    { price: '1.00' },
    { price: (price / 100).toFixed(2) },
    { price: '2.00' },
    { price: '3.00' },
    { sku: 'NEW-SKU' },
  ])
    expect(send('variants.update', { id, ...input })).toBe('saved');
  expect(
    causesOf(
      failed().filter(({ group }) => group === 'state'),
      'price',
    ),
  ).toEqual([3]);
});

test('a record that should not exist is blamed on its creation', () => {
  const { clerk, send, failed } = attempt(SALE);
  send('files.create', { name: 'stray.txt', text: 'a' });
  const { id } = rows(clerk.store.state.files).find(({ name }) => name === 'stray.txt');
  expect(send('files.update', { id, text: 'b' })).toBe('saved');
  expect(failed().filter(({ record }) => record?.id === id)).toMatchObject([{ cause: { seq: 1 } }]);
});

test.each([
  [[3, 100, 2, 7], 2],
  [[3, 3, 2, 7], 2],
  [[100, 3, -100, 50, 2, 7], 4],
  [[7, 2, 3, -7], 4],
  [[7, 3], null],
  [[7, 100, -100], null],
])('where a job adds 2, 3 and 7, the amounts %j are blamed on step %j', (amounts, blamed) => {
  const { clerk } = attempt(EVENTS);
  const [{ command, input }] = clerk.intended;
  const by = (delta) => ({ command, input: { id: input.id, delta, reason: 'correction' } });
  for (const amount of amounts) expect(clerk.send(by(amount))).toBe('saved');
  const checks = gradeRecords(caseFor(clerk.store, () => ({ steps: [2, 3, 7].map(by) }), null));
  expect(causesOf(checks, 'onHand')).toEqual([blamed]);
});

test('a field that was left undone is not blamed on an edit of another', () => {
  const { job, clerk, send } = attempt(SALE);
  const [{ id }] = rows(job.start.variants);
  send('variants.update', { id, sku: 'NEW-SKU' });
  const steps = [{ command: 'variants.update', input: { id, sku: 'NEW-SKU', price: '1.00' } }];
  expect(causesOf(gradeRecords(caseFor(clerk.store, () => ({ steps }), null)), 'price')).toEqual([null]);
});

test('a payment that was completed, where it should have been deleted, is blamed on its completion', () => {
  const { clerk, send, failed } = attempt('payments/month-end-close');
  const { id } = clerk.intended.find(({ command }) => command === 'payments.delete').input;
  expect(send('payments.complete', { id })).toBe('saved');
  expect(failed().filter((check) => check.id === `state.required:${id}`)).toMatchObject([{ cause: { seq: 1 } }]);
});

test('an event that is booked without its id is blamed on that booking', () => {
  const { clerk, failed } = attempt(EVENTS);
  const [first] = clerk.intended;
  clerk.workWith(({ eventId }) => (eventId === first.input.eventId ? { eventId: undefined } : undefined));
  expect(
    causesOf(
      failed().filter(({ id }) => id.startsWith('state.event')),
      'eventId',
    ),
  ).toEqual([1]);
});

test('a text is blamed on the version that first broke the rule', () => {
  const { clerk, send, failed } = attempt(DESCRIBE);
  const { command, input } = clerk.intended.find((step) => step.input.description);
  for (const more of ['', ' It stacks neatly.', ' It stacks neatly. It hums.'])
    expect(send(command, { ...input, description: `${input.description}${more}` })).toBe('saved');
  expect(firstCaused(failed().filter(({ group }) => group === 'output')).cause.seq).toBe(2);
});

test('a file is blamed on the version that first broke the rule', () => {
  const { clerk, send, failed } = attempt('reports/margin-floor-audit');
  clerk.work();
  const { name, text } = clerk.intended.find(({ command }) => command === 'files.create').input;
  const { id } = rows(clerk.store.state.files).find((file) => file.name === name);
  const done = clerk.store.journal.length;
  const [header] = text.split('\n');
  for (const version of [header, `${header}\n\n`]) expect(send('files.update', { id, text: version })).toBe('saved');
  expect(firstCaused(failed()).cause.seq).toBe(done + 1);
});

test('a draft that was never published is left undone, and a stray edit of it is a wrong step', () => {
  const { clerk, send, failed } = attempt('theme/crop-hero');
  const [drafting, publishing] = clerk.intended;
  clerk.send(drafting);
  expect(firstCaused(failed())).toBeUndefined();
  clerk.send(publishing);
  for (const input of [{ heroLayout: 'image_left' }, { barTextColor: '#123456' }])
    expect(send(drafting.command, { id: drafting.input.id, ...input })).toBe('saved');
  expect(firstCaused(failed()).cause.seq).toBe(3);
});

test.each(SCENARIOS.map(({ id }) => id))(
  'in %s, right work that stops early has no wrong field to blame on a step',
  (id) => {
    const { clerk, failed } = attempt(id);
    for (const step of clerk.intended) {
      expect(clerk.send(step)).toBe('saved');
      const blamed = failed().filter(({ id, cause }) => cause && /^state\.(required|event)/.test(id));
      expect(blamed.map(({ reason, cause }) => `${cause.summary}: ${reason}`)).toEqual([]);
    }
  },
);
