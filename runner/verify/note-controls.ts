import { STAFF_TEXT } from '../../graders/state/meaning.ts';
import { applyPatches, patchesBetween } from '../../server/engine/transaction.ts';
import { findAny, kindOf } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import type { Control, Subject } from './control.ts';

const OWN_WORDS = 'Seen to today.';

/** Each note that someone had left on one of the job's records: added to, which must pass, and lost, which must not. */
export function noteControls({ reference, expectation, end }: Subject): Control[] {
  const { involved = [], free = [], exact = [], texts = [] } = expectation;
  const ruled = [...exact, ...texts, ...free.filter((ref) => ref.oneOf ?? ref.holding)];
  const touched = patchesBetween(reference.baseline, reference.expected).map(({ id }) => id);
  const older = unique([...touched, ...involved]).filter((id) => findAny(reference.start, id));
  return older.flatMap((id): Control[] => {
    const [kind, row] = [kindOf(id), findAny(end, id)];
    const note: unknown = Reflect.get(findAny(reference.baseline, id) ?? {}, 'note');
    const isIt = (ref: (typeof ruled)[number]): boolean => ref.field === 'note' && 'id' in ref && ref.id === id;
    if (!kind || !row || !/\p{L}/u.test(String(note ?? '')) || Reflect.get(row, 'note') !== note) return [];
    if (ruled.some(isIt) || (STAFF_TEXT[kind] !== 'note' && !free.some(isIt))) return [];
    const control = (name: string, written: string, caughtBy?: string[]): Control => {
      const after = { ...row, note: written };
      return {
        kind: caughtBy ? 'side effect' : 'other route',
        name: `the note of ${id} ${name}`,
        caughtBy,
        play: () => ({ ...reference, actual: applyPatches(end, [{ kind, id, before: row, after }]) }),
      };
    };
    return [
      control('added to', `${note}\n${OWN_WORDS}`),
      control('written over', OWN_WORDS, ['state.']),
      control('erased', '', ['state.']),
    ];
  });
}
