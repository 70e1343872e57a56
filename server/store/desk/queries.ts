import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { question } from './records.ts';

export const questions = defineResource({
  kind: 'questions',
  description: 'Questions that staff have asked. Their answers are in the inbox.',
  filter: z.object({ aboutId: z.string() }).partial(),
  search: (state, { aboutId }) => rows(state.questions).filter((each) => !aboutId || each.aboutId === aboutId),
  view: question,
  show: (row) => row,
});
