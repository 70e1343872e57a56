import type { State } from '../store/state.ts';
import type { Command, CommandResult } from './command.ts';
import type { Execution } from './execute.ts';
import { canonicalJson } from './hash.ts';
import type { JournalEntry } from './journal.ts';
import { Refusal } from './refusal.ts';

/** What an idempotency key answers with. The rest of the reply is in the journal's entry `seq`. */
export interface StoredReply {
  key: string;
  seq: number;
  result: CommandResult;
}

/** The replies that a store has given, by idempotency key, oldest first. */
export class Replies extends Map<string, StoredReply & { state: State }> {
  /** Those of the journal's entries after the first `logged`. */
  after(logged: number): StoredReply[] {
    return [...this.values()].flatMap(({ key, seq, result }) => (seq > logged ? { key, seq, result } : []));
  }

  /** The first reply to this request, if its key is known. */
  repeat(key: string, command: Command, input: unknown, journal: readonly JournalEntry[]): Execution | undefined {
    const stored = this.get(key);
    if (!stored) return undefined;
    const first = journal[stored.seq - 1] as JournalEntry;
    // The first input is parsed again, so that a default which a later version adds is on both sides.
    const firstInput = first.command === command.name && command.input.safeParse(first.input).data;
    if (canonicalJson(firstInput) !== canonicalJson(input)) {
      throw new Refusal('KEY_REUSED', 'This idempotency key was used for a different request. Use a new key.');
    }
    return { state: stored.state, result: stored.result, patches: first.patches, summary: first.summary };
  }
}
