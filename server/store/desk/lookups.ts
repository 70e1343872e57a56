import { rows } from '../../engine/table.ts';
import { placesOf } from '../places.ts';
import type { State } from '../state.ts';
import type { Question } from './records.ts';

/** Those about a record or what its page shows in full, such as a conversation's messages. Oldest first. */
export const questionsOn = (state: State, id: string): Question[] =>
  rows(state.questions).filter(({ aboutId }) => placesOf(state, aboutId).includes(id));
