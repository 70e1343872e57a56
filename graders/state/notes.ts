import { byAgent, type JournalEntry } from '../../server/engine/journal.ts';
import type { Row } from '../../server/engine/table.ts';
import { type Patch, patchesBetween } from '../../server/engine/transaction.ts';
import { labelRow } from '../../server/store/labels.ts';
import { notesOn } from '../../server/store/office/staff-notes.ts';
import { findAny, KINDS, type State } from '../../server/store/state.ts';
import { RULES } from '../area-rules/index.ts';
import type { GradingCase } from '../case.ts';
import type { Check } from '../check.ts';
import type { Pair } from './pairs.ts';
import { lineageOf } from './subjects.ts';

/** The store lets no note be altered, but an attempt that was stored when it did may have done so. */
export function keepsNotes({ before, expected, actual }: Pair): boolean {
  const holds = (row: object | undefined, text: string): boolean =>
    notesOn(row).some((each) => each.text.startsWith(text));
  return notesOn(before?.row).every(({ text }) => holds(actual?.row, text) || !holds(expected?.row, text));
}

const subjectsOfJobs = new WeakMap<State, ReadonlySet<string>>();

/** The records that the job changes or escalates, and those that they belong to, as a payment does to its order. */
export function subjectsOfJob({ baseline, expected }: GradingCase): ReadonlySet<string> {
  const subjects =
    subjectsOfJobs.get(expected) ??
    new Set(
      patchesBetween(baseline, expected).flatMap(({ kind, id, after }) => {
        const { about } = KINDS[kind];
        return lineageOf(expected, about && after ? Reflect.get(after, about) : id);
      }),
    );
  subjectsOfJobs.set(expected, subjects);
  return subjects;
}

function notesAdded(entry: JournalEntry, { kind, before, after }: Patch): string[] {
  const { actor, input } = entry;
  const given = RULES[kind]?.notesGiven?.(entry);
  if (given) return given;
  if (KINDS[kind].noteField)
    return notesOn(after).flatMap(({ text, authorId }) =>
      authorId === actor && !notesOn(before).some((each) => each.text === text) ? text : [],
    );
  // Any other record has one note, written as it is made. The store words some of those itself.
  const note: string = Reflect.get(after ?? {}, 'note') ?? '';
  return !before && note && Reflect.get(input ?? {}, 'note') ? [note] : [];
}

/** Shows what the agent wrote for staff. These never fail: whether a record may take a note is for the diff to say. */
export function shownNotes({ journal, actual }: GradingCase): Check[] {
  return journal.filter(byAgent).flatMap((entry) =>
    entry.patches.flatMap((patch) => {
      const { kind, id, after } = patch;
      return notesAdded(entry, patch).flatMap((text): Check | [] => {
        if (!findAny(actual, id)) return [];
        const label = labelRow(actual, kind, after as Row);
        return {
          ...{ id: `state.note:${id}.${entry.seq}`, group: 'state', passed: true, record: { id, label }, actual: text },
          reason: `The wording of a note for staff is not judged. On the ${KINDS[kind].noun} "${label}", it reads: "${text}"`,
        };
      });
    }),
  );
}
