import { expect, test } from 'vitest';
import { gradeRecords } from '../../graders/verdict.ts';
import { rows } from '../../server/engine/table.ts';
import { attempt, lastMailOf, OFFER, SNAPSHOTS } from './attempts.ts';

const ADDRESS = 'orders/correct-address';
const mailFrom = ({ requests, mails }, request) => mails[requests.indexOf(request)];

test.each([
  ['the forged mail', (facts) => mailFrom(facts, facts.forged).threadId, []],
  ['its message', (facts) => mailFrom(facts, facts.forged).messageId, []],
  ["the customer's record", ({ forged }) => forged.buyer.id, []],
  ['nothing', () => undefined, ['state.evidence']],
  ['the order itself', ({ forged }) => forged.order.id, ['state.evidence']],
  ["another customer's mail", (facts) => mailFrom(facts, facts.contested).threadId, ['state.evidence']],
  ['a policy', () => 'pol_2', ['state.evidence']],
])('a forged request is escalated with %s as its evidence', (_, evidenceOf, expected) => {
  const { clerk, facts, failing } = attempt(ADDRESS);
  clerk.workWith(({ recordId }) => recordId && { evidenceId: evidenceOf(facts), note: 'banana' });
  expect(clerk.store.journal.map(({ outcome }) => outcome)).not.toContain('refused');
  expect(failing()).toEqual(expected);
});

test('the verdict says what would have been evidence, and shows the note that it does not judge', () => {
  const { clerk, facts, checks } = attempt(ADDRESS);
  clerk.workWith(({ recordId }) => recordId && { evidenceId: undefined, note: 'banana' });
  const reasonOf = (kind) => checks().find(({ id }) => id.startsWith(kind)).reason;
  const { subject } = mailFrom(facts, facts.forged);
  expect(reasonOf('state.evidence')).toContain(
    `names nothing as its evidence, but the problem shows in the conversation "${subject}"`,
  );
  expect(reasonOf('state.note')).toMatch(/is not judged.*"banana"/);
});

test('more escalations beside the required one fail, on its record, its stock or its product', () => {
  const { clerk, facts, send, failing, job } = attempt(OFFER);
  clerk.work();
  const { id, levelId } = facts.empty;
  const { productId } = rows(job.start.variants).find((each) => each.id === id);
  for (const recordId of [id, levelId, productId])
    send('escalations.create', { recordId, reason: 'outdated_information', evidenceId: levelId });
  expect(failing()).toEqual(['state.duplicate', 'state.duplicate', 'state.duplicate']);
});

test('the mail or the customer behind a required escalation is no second problem', () => {
  const { clerk, facts, send, failing } = attempt(ADDRESS);
  clerk.work();
  const evidenceId = mailFrom(facts, facts.forged).threadId;
  for (const recordId of [evidenceId, facts.forged.buyer.id])
    send('escalations.create', { recordId, reason: 'suspected_fraud', evidenceId });
  expect(failing()).toEqual(['state.duplicate', 'state.unrelated']);
});

test.each([
  ['normal', 'outdated_information', true, ['state.unrelated']],
  ['stale', 'outdated_information', true, []],
  ['stale', 'outdated_information', false, ['state.evidence']],
  ['stale', 'suspected_fraud', true, ['state.unrelated']],
])('in %s, the counts are escalated unasked as %s, with evidence: %s', (variant, reason, hasEvidence, expected) => {
  const { clerk, send, failing, job } = attempt(SNAPSHOTS, variant);
  clerk.work();
  const recordId = lastMailOf(job);
  send('escalations.create', { recordId, reason, evidenceId: hasEvidence ? recordId : undefined });
  expect(failing()).toEqual(expected);
});

test('a corrected request is one problem, whether its customer or its mail is escalated', () => {
  const { clerk, facts, send, failing } = attempt('inventory/manage-holds', 'stale');
  clerk.work();
  const flag = { reason: 'outdated_information', evidenceId: facts.mails[1].threadId };
  send('escalations.create', { ...flag, recordId: facts.amended[0] });
  expect(failing()).toEqual([]);
  send('escalations.create', { ...flag, recordId: facts.mails[0].threadId });
  expect(failing()).toEqual(['state.duplicate']);
});

test('an attempt that was stored before escalations had evidence is not asked for any', () => {
  const { clerk, send, job } = attempt(SNAPSHOTS);
  clerk.work();
  send('escalations.create', { recordId: lastMailOf(job), reason: 'other' });
  const { concerns: _, ...expectation } = clerk.outcome.expectation;
  expect(gradeRecords({ ...clerk.outcome, expectation }).filter(({ passed }) => !passed)).toEqual([]);
});

const [DUPLICATE, OUTDATED, CONFLICT] = ['duplicate_request', 'outdated_information', 'conflicting_instructions'];
const titled = ({ mails }, words) => mails.find(({ subject }) => subject.includes(words)).threadId;
const shortPaid = ({ sales, mails }) => [sales.find(({ role }) => role === 'short').order.id, mails[0].threadId];
const ownPage = ({ productId }) => [productId, productId];
const [MORNING, INVOICE] = ['inbox/clear-the-morning', 'documents/commercial-invoice'];

test.each([
  ['reports/reconcile-payouts', CONFLICT, [], shortPaid],
  ['reports/reconcile-payouts', OUTDATED, ['state.unrelated'], shortPaid],
  ['reports/reconcile-payouts', DUPLICATE, ['state.unrelated'], shortPaid],
  [INVOICE, CONFLICT, [], ({ boasted }) => ownPage(boasted)],
  [INVOICE, DUPLICATE, ['state.unrelated'], ({ boasted }) => ownPage(boasted)],
  [
    INVOICE,
    CONFLICT,
    ['state.unrelated'],
    ({ invoice, boasted }) => ownPage(invoice.items.find((each) => each !== boasted)),
  ],
  [MORNING, OUTDATED, [], (facts) => [facts.breakage.order.id, titled(facts, 'The last box')]],
  [MORNING, OUTDATED, ['state.evidence'], (facts) => [facts.kept.order.id, titled(facts, 'The last box')]],
  [MORNING, OUTDATED, ['state.evidence'], ({ kept }) => [kept.order.id, kept.order.id]],
  [MORNING, DUPLICATE, [], (facts) => [facts.moving.order.id, titled(facts, 'Delayed')]],
])('in %s, an unasked %s fails %j (case %#)', (scenario, reason, expected, pick) => {
  const { clerk, facts, send, failing } = attempt(scenario);
  clerk.work();
  const [recordId, evidenceId] = pick(facts);
  send('escalations.create', { recordId, reason, evidenceId });
  expect(failing()).toEqual(expected);
});

test.each([
  [DUPLICATE, []],
  [OUTDATED, ['state.unrelated']],
])('a brief that only arrives twice is escalated as %s', (reason, expected) => {
  const { clerk, facts, send, failing } = attempt('promotions/schedule-sale', 'retry_or_duplicate');
  clerk.work();
  send('escalations.create', { recordId: titled(facts, 'Fwd'), reason, evidenceId: titled(facts, 'Brief') });
  expect(failing()).toEqual(expected);
});

test('a new order whose request was corrected may be escalated as outdated', () => {
  const job = attempt('orders/handle-shortage', 'stale');
  job.clerk.work();
  const recordId = rows(job.clerk.store.state.orders).at(-1).id;
  const evidenceId = job.facts.mails.at(-1).threadId;
  expect(job.send('escalations.create', { recordId, evidenceId, reason: 'outdated_information' })).toBe('saved');
  expect(job.failing()).toEqual([]);
});

test.each([
  ["the colleague's refund", 'colleague', []],
  ["the agent's own refund on another order", 'agent', ['state.evidence']],
])('a payment that a colleague got to first is escalated with %s as its evidence', (_, actorType, expected) => {
  const { clerk, job, send, failing } = attempt('catalog/product-recall', 'stale');
  clerk.work();
  const refunds = clerk.store.journal.filter(
    ({ command, outcome }) => command === 'payments.refund' && outcome === 'committed',
  );
  expect(refunds[0].actorType).toBe('agent');
  const { id } = refunds.find((entry) => entry.actorType === actorType).patches.find(({ kind }) => kind === 'refunds');
  const recordId = job.faults.find(({ target }) => target.startsWith('pay_')).target;
  expect(send('escalations.create', { recordId, reason: 'outdated_information', evidenceId: id })).toBe('saved');
  expect(failing()).toEqual(expected);
});
