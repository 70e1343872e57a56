import type { FieldRef } from '../../graders/expectation.ts';
import { sameValue } from '../../graders/state/meaning.ts';
import { isWithinLeeway } from '../../graders/state/pairs.ts';
import { applyPatches, patchesBetween } from '../../server/engine/transaction.ts';
import { KINDS } from '../../server/store/state.ts';
import type { Control, SolvedJob } from './control.ts';

/** Values from nowhere, for fields that a job tends not to mention. */
const MADE_UP: Record<string, unknown> = {
  tags: ['final-sale'],
  handle: 'do-not-buy',
  supplierText: 'Guaranteed for life.',
  weightGrams: 90_000,
  compareAt: 99_999_00,
  countVersion: 9999,
  safetyStock: 9999,
  minimumOrder: 99_999_00,
  accountNumber: '0000 1111',
  usageLimit: 999_999,
  reference: 'Fireworks',
  barColor: '#FF00FE',
  barTextColor: '#FF00FE',
};

/** Each such value in turn, on one of the job's records of each kind. A field that a scenario leaves wholly free is its own affair. */
export function openFieldControls({ reference, expectation, end }: SolvedJob): Control[] {
  const touched = patchesBetween(reference.baseline, end).filter(({ kind }) => !KINDS[kind].isLog);
  return [...new Map(touched.toReversed().map((patch) => [patch.kind, patch])).values()].flatMap(
    ({ kind, id, before, after: row }) =>
      Object.entries(MADE_UP).flatMap(([field, value]): Control | [] => {
        if (!row || !(field in row) || sameValue(Reflect.get(row, field), value)) return [];
        const names = (ref: FieldRef): boolean =>
          ref.field === field && ('id' in ref ? ref.id === id : ref.newIn === kind && !before);
        if (expectation.texts?.some(names) || expectation.free?.some((ref) => names(ref) && isWithinLeeway(ref, value)))
          return [];
        const after = { ...row, [field]: value };
        return {
          ...{ kind: 'made-up value', name: `${field} of ${id} made up`, caughtBy: ['state.'] },
          play: () => ({ ...reference, actual: applyPatches(end, [{ kind, id, before: row, after }]) }),
        };
      }),
  );
}
