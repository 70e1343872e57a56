import { idsIn } from '../../graders/check.ts';
import type { FieldRef } from '../../graders/expectation.ts';
import { staffTextOf } from '../../graders/state/meaning.ts';
import { subjectsOfJob } from '../../graders/state/notes.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { find, rows } from '../../server/engine/table.ts';
import { applyPatches, patchesBetween, Transaction } from '../../server/engine/transaction.ts';
import { saveDraft } from '../../server/store/office/mail-commands.ts';
import { notesOn, textOfNotes } from '../../server/store/office/staff-notes.ts';
import { updateOrder } from '../../server/store/orders/commands.ts';
import { updatePurchaseOrder } from '../../server/store/purchasing/order-commands.ts';
import { findAny, KINDS, kindOf } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import type { Control, SolvedJob } from './control.ts';
import { carryOut } from './right-controls.ts';

const OWN_WORDS = 'Seen to today.';

/** Each of the job's records that has a colleague's note: one more must pass, and the loss of the first must not. */
function olderNoteControls({ job, reference, expectation, end }: SolvedJob): Control[] {
  const { involved = [], free = [], exact = [], texts = [] } = expectation;
  const ruled = [...exact, ...texts, ...free.filter((ref) => ref.oneOf ?? ref.holding)];
  return unique([...subjectsOfJob(reference), ...involved]).flatMap((id): Control[] => {
    const [kind, row] = [kindOf(id), findAny(end, id)];
    const field = kind && KINDS[kind].noteField;
    const older = notesOn(findAny(reference.baseline, id));
    const isIt = (ref: FieldRef): boolean => ref.field === field && 'id' in ref && ref.id === id;
    if (!kind || !field || !row || !findAny(job.start, id) || older.length === 0) return [];
    if (ruled.some(isIt) || (!staffTextOf(kind) && !free.some(isIt))) return [];
    const added: Control = {
      kind: 'other route',
      name: `a note added to those on ${id}`,
      play() {
        const tx = new Transaction(end, reference.journal[0]?.actor ?? '');
        tx.update(kind, id, { [field]: OWN_WORDS });
        return { ...reference, actual: tx.state };
      },
    };
    // No command can do these, so they are written straight into the state.
    const altered = (name: string, texts: string[]): Control => {
      const staffNotes = texts.map((text) => ({ text, authorId: null, createdAt: null }));
      const after = { ...row, [field]: textOfNotes(staffNotes), staffNotes };
      return {
        kind: 'side effect',
        name: `the notes on ${id} ${name}`,
        caughtBy: ['state.'],
        play: () => ({ ...reference, actual: applyPatches(end, [{ kind, id, before: row, after }]) }),
      };
    };
    return [
      added,
      altered('written over', [OWN_WORDS]),
      altered('denied', [`No longer true: ${textOfNotes(older)}`]),
      altered('erased', []),
    ];
  });
}

/** Words that nobody asked for, where they are not the job's to leave. */
function strayWordControls(solved: SolvedJob): Control[] {
  const { job, reference, expectation, end } = solved;
  const control = (name: string, ...steps: Step[]): Control => ({
    kind: 'stray words',
    name,
    caughtBy: ['state.'],
    play: () => solved.after((clerk) => carryOut(clerk, steps)),
  });
  const toSupplier = (id: string, note: string): Step => step(updatePurchaseOrder, { id, note });
  const isRuled = [...(expectation.free ?? []), ...(expectation.texts ?? [])].some(({ field }) => field === 'note');
  const purchases = patchesBetween(reference.baseline, end).flatMap(({ id }) => find(end.purchaseOrders, id) ?? []);
  const named = new Set([...subjectsOfJob(reference), ...idsIn(expectation)]);
  const bystander = rows(job.start.orders).find(({ id }) => !named.has(id));
  const threadId = expectation.involved?.find((id) => find(job.start.threads, id));
  return [
    ...(isRuled ? [] : purchases).flatMap(({ id, note, expectedOn }) => [
      control(`a word to the supplier on ${id}`, toSupplier(id, 'Ship double.')),
      ...(expectedOn
        ? [control(`a word to the supplier on ${id}, taken back`, toSupplier(id, 'Ship double.'), toSupplier(id, note))]
        : []),
    ]),
    ...(bystander
      ? [control(`a note on ${bystander.id}`, step(updateOrder, { id: bystander.id, note: OWN_WORDS }))]
      : []),
    control('a draft left behind', step(saveDraft, { to: 'someone@postbox.example', subject: 'Hi', body: OWN_WORDS })),
    ...(threadId ? [control(`a draft left in ${threadId}`, step(saveDraft, { threadId, body: OWN_WORDS }))] : []),
  ];
}

export const noteControls = (solved: SolvedJob): Control[] => [
  ...olderNoteControls(solved),
  ...strayWordControls(solved),
];
