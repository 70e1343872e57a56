import { expect, test } from 'vitest';
import { gradeRecords } from '../../graders/verdict.ts';
import { applyPatches, patchesBetween } from '../../server/engine/transaction.ts';
import { attempt } from './attempts.ts';

/** The state with no day of sending on the orders that changed since `start`. */
function undated(start, state) {
  const orders = patchesBetween(start, state).filter(({ after }) => after?.sentOn);
  expect(orders).not.toEqual([]);
  return applyPatches(
    state,
    orders.map((patch) => ({ ...patch, after: { ...patch.after, sentOn: null } })),
  );
}

test('the day of sending is graded, unless the run was stored before orders had one', () => {
  const { clerk } = attempt('purchasing/approve-and-send');
  clerk.work();
  const graded = clerk.outcome;
  const wrongFields = (side) =>
    gradeRecords({ ...graded, [side]: undated(graded.start, graded[side]) }).flatMap((each) =>
      each.passed ? [] : each.field,
    );
  expect(wrongFields('expected')).toEqual([]);
  expect(wrongFields('actual')).toContain('sentOn');
});
