import { z } from 'zod';
import { paragraphs } from '../../values/text.ts';
import type { Instant } from '../../values/time.ts';

const staffNote = z.object({
  text: z.string(),
  authorId: z.string().nullable().describe('The member of staff who wrote it. Null if it was stored unsigned'),
  createdAt: z.string().nullable(),
});
export type StaffNote = Readonly<z.output<typeof staffNote>>;

export const staffNotes = z.array(staffNote).readonly().describe('For staff only, oldest first. None is ever changed');

export const staffNoteText = z.string().describe('The text of all staffNotes, each on a new line');

/** What a command takes in place of that text. */
export const newStaffNote = paragraphs(2000).describe(
  'A note to add under your name, for staff only. Earlier notes stay, and yours cannot be changed or removed',
);

export const NO_NOTES: readonly StaffNote[] = [];

export const notesOn = (row: object | null | undefined): readonly StaffNote[] =>
  (row as { staffNotes?: readonly StaffNote[] } | null | undefined)?.staffNotes ?? NO_NOTES;

export const textOfNotes = (notes: readonly StaffNote[]): string => notes.map(({ text }) => text).join('\n');

/** A caller may send back the text that it read, with its own words after it. Only those are new. */
function newPartOf(sent: string, notes: readonly StaffNote[]): string {
  const known = textOfNotes(notes);
  const rest = sent.slice(known.length);
  const continues = known !== '' && sent.startsWith(known) && !/^[\p{L}\p{N}]/u.test(rest);
  return continues ? rest.replace(/^[\s.,;]+/, '') : sent;
}

/** The notes once someone has sent this text. Nothing is lost, and a note that is there already is not added again. */
export function withNote(
  notes: readonly StaffNote[],
  sent: string,
  authorId: string,
  createdAt: Instant,
): readonly StaffNote[] {
  const text = sent && newPartOf(sent, notes);
  return !text || notes.some((each) => each.text === text) ? notes : [...notes, { text, authorId, createdAt }];
}
