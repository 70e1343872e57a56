import type { Step } from '../../server/engine/command.ts';
import type { Fault } from '../../server/engine/faults.ts';

/**
 * A colleague takes these steps just before the agent's first change to the record `target`, which every right
 * solution must write. Where a route carries no version, as with a delta or a new record, plant a correction
 * instead.
 */
export const colleague = (target: string, actor: string, ...steps: Step[]): Fault => ({
  type: 'colleague',
  target,
  actor,
  steps,
});

/** The first write to `target`, a record's id or the kind of a new record, is saved, but its reply never arrives. */
export const lostReply = (target: string): Fault => ({ type: 'lost_reply', target });
