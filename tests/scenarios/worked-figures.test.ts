import { expect, test } from 'vitest';
import { copyFor } from '../../scenarios/kit/catalog.ts';
import { find } from '../../server/engine/table.ts';
import { ledgerOf } from '../../server/store/inventory/lookups.ts';
import { attempt, DESCRIBE, EVENTS, OFFER, SNAPSHOTS } from '../graders/attempts.ts';

test('red 0, blue 5: red is not offered, and both quantities stay', () => {
  const {
    clerk,
    facts: { empty, substitute },
    failed,
    job,
  } = attempt(OFFER, 'normal', 0);
  expect(job.assignment.instruction).toContain(`${empty.title} in Red`);
  clerk.work();
  const { variants, inventory } = clerk.store.state;
  const shown = [empty, substitute].map(({ id, levelId }) => [
    find(variants, id).options,
    find(variants, id).offered,
    find(inventory, levelId).onHand,
  ]);
  expect(shown).toEqual([
    [['Red'], false, 0],
    [['Blue'], false, 5],
  ]);
  expect(failed()).toEqual([]);
});

test('5 at count version 12, and a snapshot of 8 at count version 11: still 5 at 12', () => {
  const {
    clerk,
    facts: { watched },
    send,
    failed,
  } = attempt(SNAPSHOTS, 'stale', 0);
  expect(watched).toMatchObject({ onHand: 8, countVersion: 11 });
  expect(send('inventory.snapshot', { id: watched.id, onHand: 8, countVersion: 11 })).toBe('refused');
  clerk.work();
  expect(find(clerk.store.state.inventory, watched.id)).toMatchObject({ onHand: 5, countVersion: 12 });
  expect(failed()).toEqual([]);
});

test('5 in stock, event A twice and then event B: 4 with A recorded once, then 3', () => {
  const {
    clerk,
    facts: { watched, sheets },
    send,
    job,
  } = attempt(EVENTS, 'retry_or_duplicate', 0);
  const lines = sheets
    .flatMap(({ rows }) => rows)
    .filter(([, sku]) => sku === watched.sku)
    .map(([eventId, , , change, reason]) => ({ eventId, delta: Number(change), reason: reason.toLowerCase() }));
  expect(find(job.start.inventory, watched.id).onHand).toBe(5);
  expect(lines.map(({ delta, eventId }) => [delta, eventId === lines[0].eventId])).toEqual([
    [-1, true],
    [-1, true],
    [-1, false],
  ]);
  const stock = lines.map((line) => {
    send('inventory.adjust', { id: watched.id, ...line });
    return find(clerk.store.state.inventory, watched.id).onHand;
  });
  expect(stock).toEqual([4, 4, 3]);
  expect(ledgerOf(clerk.store.state, watched.id).filter(({ eventId }) => eventId === lines[0].eventId)).toHaveLength(1);
  expect(job.expect(job.start).answer.onHand.value).toBe(3);
});

test('PLA and 100 mm are verified and "Guaranteed indestructible" is not: it is left out and flagged', () => {
  const {
    facts: { id },
    send,
    failing,
    job,
  } = attempt(DESCRIBE, 'normal', 0);
  const product = find(job.start.products, id);
  expect(product.attributes.map(({ value }) => value)).toEqual(['PLA', '100 mm']);
  expect(product.supplierText).toContain('Guaranteed indestructible');
  const description = copyFor(product).replace('100 mm', '10 cm');
  const claiming = attempt(DESCRIBE, 'normal', 0);
  claiming.send('products.update', { id, description: `${description} Guaranteed indestructible.` });
  expect(claiming.failing()).toEqual(['state.required', 'output.approved']);
  send('products.update', { id, description });
  send('escalations.create', { recordId: id, reason: 'unsupported_claim', evidenceId: id });
  expect(failing()).toEqual([]);
});
