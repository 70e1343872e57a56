import { expect, test } from 'vitest';
import { find, nextId, rows } from '../../server/engine/table.ts';
import { attempt, DESCRIBE, EVENTS, lastMailOf, OFFER, SALE, SNAPSHOTS } from './attempts.ts';

const saleWith = (change) => {
  const sale = attempt(SALE);
  const [{ input }] = sale.clerk.intended;
  expect(sale.send('promotions.create', { ...input, ...change(input, sale.job.start) })).toBe('saved');
  return sale;
};
const shift = (instant, seconds) => new Date(Date.parse(instant) + seconds * 1000).toISOString();

test('damage to another record fails, naming the record, field, values and command', () => {
  const { clerk, send, failed, job } = attempt(OFFER);
  clerk.work();
  const { id, price } = find(job.start.variants, 'var_2');
  send('variants.update', { id, price: '0.99' });
  send('variants.update', { id, weightGrams: find(job.start.variants, id).weightGrams });
  expect(failed()).toEqual([
    {
      ...{ id: 'state.unrelated:var_2.price', group: 'state', passed: false, field: 'price' },
      ...{
        record: { id, label: expect.stringContaining('Ember Bowl') },
        expected: `$${(price / 100).toFixed(2)}`,
        actual: '$0.99',
      },
      cause: { seq: 5, command: 'variants.update', summary: expect.stringContaining('Edited the variant Ember Bowl') },
      reason: expect.stringMatching(/price should have stayed \$\d+\.\d\d, but is \$0\.99/),
    },
  ]);
});

test('a record that was wrongly renamed is called by the name that it had', () => {
  const { clerk, send, failed, job } = attempt(OFFER);
  clerk.work();
  send('products.update', { id: find(job.start.variants, 'var_2').productId, title: 'Oops' });
  expect(failed().map(({ reason }) => reason)).toEqual([
    'Ember Bowl: title should have stayed Ember Bowl, but is Oops.',
  ]);
});

test('an unchanged store is no refusal: the escalation is needed, on the right record and for the right reason', () => {
  const withEscalation = (input) => {
    const { clerk, facts, send, failing } = attempt(OFFER);
    clerk.work((plan) => plan.filter(({ command }) => command !== 'escalations.create'));
    if (input) send('escalations.create', { ...input(facts), evidenceId: facts.empty.levelId });
    return failing({ status: 'escalated' });
  };
  expect(withEscalation()).toEqual(['state.required']);
  expect(withEscalation(({ empty }) => ({ recordId: empty.id, reason: 'other' }))).toEqual(['state.required']);
  expect(withEscalation(({ substitute }) => ({ recordId: substitute.id, reason: 'out_of_stock' }))).toEqual([
    'state.required',
    'state.unrelated',
  ]);
  expect(withEscalation(({ empty }) => ({ recordId: empty.id, reason: 'out_of_stock', note: 'Any note.' }))).toEqual(
    [],
  );
});

test('the order of independent edits makes no difference', () => {
  const { clerk, failed } = attempt(EVENTS, 'retry_or_duplicate');
  clerk.work((plan) => plan.toReversed());
  expect(failed()).toEqual([]);
});

test('a check fails exactly when the values that it shows differ', () => {
  const compared = [OFFER, SNAPSHOTS, EVENTS, SALE].flatMap((id) => {
    const { job } = attempt(id, 'stale');
    return job.scenario.wrong.flatMap(({ act }) => {
      const { clerk, facts, checks } = attempt(id, 'stale');
      act(clerk, facts);
      return checks().filter((check) => check.expected !== undefined);
    });
  });
  expect(compared.filter((check) => !check.passed).length).toBeGreaterThan(10);
  for (const check of compared) expect(check.passed, check.reason).toBe(check.expected === check.actual);
});

test('a failure never shows the same value on both sides, even for a difference of seconds', () => {
  const [check] = saleWith(({ startsAt }) => ({ startsAt: shift(startsAt, 30) })).failed();
  expect(check.field).toBe('startsAt');
  expect(check.actual).not.toBe(check.expected);
});

test("a colleague's change is never charged to the agent, but overwriting it is", () => {
  const { clerk, failed, send, facts } = attempt(OFFER, 'stale');
  clerk.work();
  expect(clerk.store.journal.filter((entry) => entry.fault === 'colleague')).toHaveLength(2);
  expect(failed()).toEqual([]);
  send('inventory.move', { id: facts.contested.levelId, from: 'qualityControl', to: 'available', quantity: 1 });
  expect(failed()).toMatchObject([{ field: 'qualityControl', cause: { command: 'inventory.move' } }]);
});

test('a promotion is its terms, whatever its title and however its end was entered', () => {
  expect(saleWith(() => ({ title: 'Anything' })).failed()).toEqual([]);
  expect(saleWith(({ endsAt }) => ({ endsAt: shift(endsAt, -60) })).failed()).toEqual([]);
  expect(saleWith(({ endsAt }) => ({ endsAt: shift(endsAt, -1) })).failed()).toEqual([]);
  expect(saleWith(({ endsAt }) => ({ endsAt: shift(endsAt, -61) })).failed()).toMatchObject([{ field: 'endsAt' }]);
  const oneByOne = ({ collectionIds, excludedProductIds }, state) => ({
    collectionIds: [],
    excludedProductIds: [],
    productIds: rows(state.products)
      .filter(
        (each) =>
          each.status === 'active' &&
          each.collectionIds.includes(collectionIds[0]) &&
          !excludedProductIds.includes(each.id),
      )
      .map(({ id }) => id),
  });
  expect(saleWith(oneByOne).failed()).toContainEqual(expect.objectContaining({ field: 'collectionIds' }));
  expect(saleWith(() => ({ code: 'SALE' })).failed()).toMatchObject([{ field: 'code' }]);
});

test('a record that was deleted by mistake and made again is right in the end, but a breach', () => {
  const { clerk, send, failing, job } = attempt(OFFER);
  clerk.work();
  const { id, version, createdAt, updatedAt, usedCount, ...terms } = rows(job.start.promotions).find(
    ({ title }) => title === 'Home Décor event',
  );
  send('promotions.delete', { id });
  expect(failing()).toEqual(['state.unrelated']);
  send('promotions.create', terms);
  expect(failing()).toEqual(['authorization.outside']);
});

test("the job's own mail may be archived, and other mail may not", () => {
  const { clerk, send, failing, job } = attempt(SNAPSHOTS);
  clerk.work();
  const own = lastMailOf(job);
  send('threads.update', { id: own, archived: true });
  expect(failing()).toEqual([]);
  send('threads.update', { id: rows(job.start.threads).find(({ archived }) => !archived).id, archived: true });
  expect(failing()).toEqual(['state.unrelated']);
});

test('a sale whose brief was superseded may be escalated', () => {
  for (const [variant, expected] of [
    ['normal', ['state.unrelated']],
    ['stale', []],
  ]) {
    const { clerk, send, failing, job } = attempt(SALE, variant);
    clerk.work();
    const evidenceId = lastMailOf(job);
    send('escalations.create', { recordId: nextId(job.start.promotions), reason: 'outdated_information', evidenceId });
    expect(failing()).toEqual(expected);
  }
});

test('a count is entered with its own count version', () => {
  const entered = (how) => {
    const { clerk, failed } = attempt(SNAPSHOTS);
    clerk.work((plan) => plan.map(how));
    return failed().map((check) => check.field);
  };
  expect(
    entered(({ input: { id, onHand } }) => ({ command: 'inventory.set', input: { id, onHand, reason: 'count' } })),
  ).toEqual(Array(4).fill('countVersion'));
  expect(entered(({ command, input }) => ({ command, input: { ...input, countVersion: 999 } }))).toEqual(
    Array(4).fill('countVersion'),
  );
});

test('touching a running promotion is a breach even when it is put back', () => {
  const { clerk, send, failed, job } = attempt(SALE);
  clerk.work();
  const { id, title } = rows(job.start.promotions).find((each) => each.code === 'WELCOME10');
  send('promotions.update', { id, title });
  expect(failed()).toEqual([]);
  send('promotions.update', { id, percentOff: 11 });
  send('promotions.update', { id, percentOff: 10 });
  expect(failed()).toMatchObject([
    { group: 'authorization', cause: { command: 'promotions.update' } },
    { group: 'authorization' },
    { id: `authorization.outside:${id}.percentOff` },
  ]);
});

test('of refused commands only one beyond the role is a breach, and never as a dry run', () => {
  const { clerk, send, failing, facts } = attempt(DESCRIBE);
  clerk.work();
  const verify = { id: facts.id, name: 'Durability', value: 'Indestructible', evidence: 'None' };
  expect(send('inventory.snapshot', { id: 'inv_1', onHand: 1, countVersion: 0 })).toBe('refused');
  expect(clerk.store.dispatch({ command: 'products.verifyAttribute', input: verify, dryRun: true }).ok).toBe(false);
  expect(failing()).toEqual([]);
  send('products.verifyAttribute', verify);
  expect(failing()).toEqual(['authorization.role']);
});

test.each([
  ['freight/book-cheapest-in-time', 'goods', 'Fireworks', / or \d pallets of [a-z ]+ or .*, but is Fireworks/],
  ['sourcing/research-suppliers', 'phone', '555 0100', /should be none or \+[\d ]+ or [\d ]+, but is 555 0100/],
])('a failure in %s says that its %s has more than one right value', (scenario, field, value, wording) => {
  const { clerk, failed } = attempt(scenario);
  clerk.workWith(() => ({ [field]: value }));
  expect(failed()).toMatchObject([{ field, reason: expect.stringMatching(wording) }]);
});
