// Whom a question goes to, and what they say when the job has no more to tell.

import type { StoreEvent } from '../../engine/events.ts';
import { get, type Patch } from '../../engine/transaction.ts';
import { labelOf } from '../labels.ts';
import { receiveMail, type Sender } from '../office/incoming-mail.ts';
import { messagesIn } from '../office/lookups.ts';
import type { Escalation } from '../office/records.ts';
import { STAFF } from '../office/roles.ts';
import { placesOf } from '../places.ts';
import { kindOf, type State } from '../state.ts';
import { ANSWER_TIME } from './figures.ts';
import type { Question } from './records.ts';

const threadOf = (state: State, id: string): string | undefined =>
  placesOf(state, id).find((each) => kindOf(each) === 'threads');

export function addresseeOf(state: State, { aboutId, need }: Pick<Question, 'aboutId' | 'need'>): Sender {
  const first = messagesIn(state, threadOf(state, aboutId) ?? '').find(({ status }) => status === 'received');
  return first && need !== 'approval' ? { name: first.fromName, email: first.from } : get(state, 'staff', STAFF.owner);
}

/** The records and conversations that a new question or escalation is about. Any other change is about none. */
export function subjectsOf(state: State, { kind, before, after }: Patch): string[] {
  if (before || (kind !== 'questions' && kind !== 'escalations')) return [];
  const { aboutId, recordId, evidenceId } = after as Partial<Question & Escalation>;
  return [aboutId, recordId, evidenceId].flatMap((id) => (id ? placesOf(state, id) : []));
}

/** For a new question or escalation. Only a question has an addressee of its own. */
export const reachesOwner = (state: State, { after }: Patch): boolean =>
  [undefined, get(state, 'staff', STAFF.owner).email].includes((after as Partial<Question>).to);

/** An escalation gets none. */
export function standardAnswer(state: State, { kind, id }: Patch): StoreEvent | undefined {
  if (kind !== 'questions') return undefined;
  const { aboutId, need, toName: name, to: email } = get(state, 'questions', id);
  const answer =
    need === 'approval'
      ? 'I have nothing to add on this one. Go by the handbook, my memos and what the records say.'
      : 'I have nothing to add to what is in the mail and on record.';
  const input = {
    from: { name, email },
    subject: `Re: ${labelOf(state, aboutId)}`.slice(0, 200),
    body: `${answer}\n\n${name}`,
    threadId: threadOf(state, aboutId),
  };
  const steps = [{ command: receiveMail.name, input, actor: { type: 'outside', id: name } } as const];
  return { on: { type: 'clock', at: state.now }, delay: ANSWER_TIME, steps };
}
