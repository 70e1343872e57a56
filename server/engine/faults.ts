import type { Kind } from '../store/state.ts';
import type { Step } from './command.ts';
import type { StoreEvent } from './events.ts';

/** A colleague gets in just before the first otherwise valid command that would change `target`. */
export interface ColleagueFault {
  type: 'colleague';
  /** A record's id. */
  target: string;
  actor: string;
  steps: Step[];
}

/** The first committed write to `target` takes effect, but its reply never arrives. */
export interface LostReplyFault {
  type: 'lost_reply';
  /** A record's id, or a kind of record where the write creates one. */
  target: Kind | (string & {});
}

/** The two events that a variant may bring, as scenarios write them. */
export type Fault = ColleagueFault | LostReplyFault;

export const eventOf = (fault: Fault): StoreEvent =>
  fault.type === 'colleague'
    ? {
        on: { type: 'before', target: fault.target },
        steps: fault.steps.map((step) => ({ ...step, actor: { type: 'colleague', id: fault.actor } })),
      }
    : { on: { type: 'after', target: fault.target }, losesReply: true };
