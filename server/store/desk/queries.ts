import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { type Question, question } from './records.ts';

export const questionFilter = z
  .object({ q: z.string().describe('Words in the question, or in what it is about'), aboutId: z.string() })
  .partial();

export function searchQuestions(state: State, { q, aboutId }: z.output<typeof questionFilter>): Question[] {
  const matches = searchFor(q);
  return rows(state.questions).filter(
    (each) =>
      (!aboutId || each.aboutId === aboutId) && matches(() => [labelOf(state, each.id), each.text, each.toName]),
  );
}

export const questions = defineResource({
  kind: 'questions',
  description: 'Questions that staff have asked. Their answers are in the inbox.',
  filter: questionFilter,
  search: searchQuestions,
  view: question,
  show: (row) => row,
});
