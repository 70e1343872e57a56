import { find } from '../../server/engine/table.ts';
import { placesOf } from '../../server/store/places.ts';
import { kindOf, type State } from '../../server/store/state.ts';

export const isMail = (id: string): boolean => ['threads', 'messages', 'files'].includes(kindOf(id) ?? '');

/** Whether `id` is one of the `sound` pieces of evidence, a part of one, or the conversation that holds one. */
export function isEvidence(state: State, sound: readonly string[], id: string): boolean {
  const places = placesOf(state, id);
  return sound.some((each) => places.includes(each) || find(state.messages, each)?.threadId === id);
}
