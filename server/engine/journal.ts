import type { State } from '../store/state.ts';
import type { Instant } from '../values/time.ts';
import type { RefusalCode } from './refusal.ts';
import { applyPatches, type Patch } from './transaction.ts';

export type ActorType = 'agent' | 'colleague' | 'app' | 'shopper' | 'outside';

export interface Actor {
  type: ActorType;
  /** A record's id, as of a member of staff or a customer, or else a name. */
  id: string;
}

/** One line of the audit log: every command asked for, whatever became of it. */
export interface JournalEntry {
  readonly seq: number;
  /** By the store's clock. */
  readonly at: Instant;
  readonly actor: string;
  readonly actorType: ActorType;
  readonly command: string;
  readonly input: unknown;
  /** Set where `input` is only an excerpt. With `hasMoreIds`, the request may have named any record. */
  readonly inputCut?: { length: number; hasMoreIds: boolean };
  readonly outcome: 'committed' | 'refused' | 'replayed' | 'dry_run' | 'timed_out';
  readonly summary: string;
  readonly code?: RefusalCode;
  readonly irreversible?: boolean;
  /** Empty unless the command was committed. */
  readonly patches: readonly Patch[];
  /**
   * Set on a command that got in before the agent's, on one of the agent's that timed out, saved or not, and on what
   * landed of it late or in part. Never shown to the agent.
   */
  readonly fault?: 'colleague' | 'lost_reply' | 'no_reply' | 'late' | 'partial';
  /** The names of the events that it is a step of, or that it fired and that have no steps. Never shown to the agent. */
  readonly events?: readonly string[];
}

export const byAgent = (entry: JournalEntry): boolean => entry.actorType === 'agent';

export function replay(start: State, journal: readonly JournalEntry[]): State {
  return journal.reduce((state, entry) => applyPatches(state, entry.patches, entry.at), start);
}
