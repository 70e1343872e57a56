import { expect, test } from 'vitest';
import { caseFor } from '../../graders/case.ts';
import { gradeRecords } from '../../graders/verdict.ts';
import { Store } from '../../server/engine/store.ts';
import { attempt } from './attempts.ts';

/** As an older store held it: with no day of sending, and with a sent order's approval never lost. */
const older = (value) =>
  JSON.parse(JSON.stringify(value), (_, each) =>
    each?.sentOn ? { ...each, sentOn: null, approvedBy: each.approvedBy ?? 'staff_1' } : each,
  );

test.each(['approve-and-send', 'supplier-price-rise'])('an older store that passed %s still passes', (name) => {
  const { job, clerk, facts } = attempt(`purchasing/${name}`);
  const isNewStep = ({ command, input }) => command === 'purchaseOrders.approve' && input.id === facts.orders?.late;
  clerk.workWithout(isNewStep);
  const store = Store.restore(older(job.start), clerk.store.actor, older(clerk.store.journal));
  const expectation = job.expect(job.start);
  const steps = expectation.steps.filter((each) => !isNewStep(each));
  const checks = gradeRecords(caseFor(store, () => ({ ...expectation, steps }), clerk.report));
  expect(checks.filter(({ passed }) => !passed)).toEqual([]);
});
