import { find, slotOf } from '../../engine/table.ts';
import type { State } from '../state.ts';
import { messagesIn } from './lookups.ts';
import type { Message } from './records.ts';

/** Which mail has been opened. This is no part of the state, so reading leaves the journal, the clock and the verdict alone. */
export class ReadMarks {
  readonly #opened = new Set<string>();
  /** Called with the messages that are opened for the first time. */
  onOpen: ((messageIds: string[]) => void) | undefined;

  constructor(readonly start: State) {}

  /** The ids of the messages that were opened since the start. */
  get opened(): string[] {
    return [...this.#opened];
  }

  /** Mail that was archived or answered before the start has been read by whoever did that. */
  isUnread({ id, threadId, status }: Message): boolean {
    if (status !== 'received' || this.#opened.has(id)) return false;
    if (!find(this.start.messages, id)) return true;
    const isAnswer = (each: Message): boolean => each.status !== 'received' && slotOf(each.id) > slotOf(id);
    return !find(this.start.threads, threadId)?.archived && !messagesIn(this.start, threadId).some(isAnswer);
  }

  hasUnread(state: State, threadId: string): boolean {
    return messagesIn(state, threadId).some((message) => this.isUnread(message));
  }

  open(messages: readonly Message[]): void {
    const ids = messages.flatMap((message) => (this.isUnread(message) ? message.id : []));
    for (const id of ids) this.#opened.add(id);
    if (ids.length > 0) this.onOpen?.(ids);
  }

  /** Takes over the marks of a store with the same start. */
  adopt(messageIds: readonly string[]): void {
    for (const id of messageIds) this.#opened.add(id);
  }
}
