import { z } from 'zod';
import { sum } from '../../../server/values/money.ts';
import { badInput, defineTool, failure, type Outcome, text } from './toolset.ts';

export const REMEMBER = 'remember';

const note = z.object({
  name: z.string().trim().min(1).max(80).describe('A few words. A note of the same name is replaced'),
  text: z.string().describe('Empty to delete the note'),
});

export const rememberTool = defineTool(
  REMEMBER,
  'Keep a note for yourself, which stays when older turns are dropped. It changes nothing in the shop.',
  note,
);

/** What a model has written down for itself, by name. */
export class Notes {
  readonly #texts = new Map<string, string>();

  get all(): { name: string; text: string }[] {
    return [...this.#texts].map(([name, text]) => ({ name, text }));
  }

  /** `room` is the most characters that all notes may take. */
  write(input: unknown, room: number): Outcome {
    const { data, error } = note.safeParse(input);
    if (error) return badInput(error);
    const { name, text: words } = data;
    if (words.trim() === '')
      return { content: [text(this.#texts.delete(name) ? 'Deleted.' : 'There is no note of that name.')] };
    const kept = [...this.all.filter((each) => each.name !== name), data];
    const size = sum(kept.map((each) => JSON.stringify(each).length));
    if (size > room)
      return failure(
        `Not kept: your notes would take ${size} characters, and there is room for ${room}. Shorten this one, or shorten or delete others.`,
      );
    this.#texts.set(name, words);
    return { content: [text('Kept.')] };
  }
}
