import type { Message } from '../../server/store/office/records.ts';
import { applyImport } from '../../server/store/sheets/commands.ts';
import type { ImportSource } from '../../server/store/sheets/source.ts';
import type { GradingCase } from '../case.ts';
import { lastChangeTo } from '../cause.ts';
import type { Pair } from '../state/pairs.ts';
import { escalationChecks } from './escalations.ts';
import type { AreaRules } from './rules.ts';

/** Whether a message may open a conversation is for the check of that message's `threadId` to say. */
const holdsRequiredMessage = (thread: Pair, pairs: readonly Pair[]): boolean =>
  pairs.some(
    ({ kind, expected, actual }) =>
      kind === 'messages' && !!expected && (actual?.row as Message | undefined)?.threadId === thread.actual?.row.id,
  );

/**
 * A file that was added in order to be imported is part of that route, unless it was rewritten afterwards. What the
 * import did is graded as usual.
 */
const wasImported = ({ journal }: GradingCase, { actual }: Pair): boolean =>
  journal
    .slice(lastChangeTo(journal, actual?.row.id ?? '')?.seq)
    .some(
      ({ command, outcome, input }) =>
        command === applyImport.name && outcome === 'committed' && (input as ImportSource).fileId === actual?.row.id,
    );

export const officeRules: AreaRules = {
  threads: {
    accountsFor: (_graded, thread, pairs) => holdsRequiredMessage(thread, pairs),
    isFree: (_pair, field, involved) => field === 'archived' && involved,
  },
  files: { accountsFor: wasImported },
  // One that nobody asked for, and the evidence of any new one, have checks of their own.
  escalations: {
    changeChecks: escalationChecks,
    accountsFor: () => true,
    isFree: ({ before }, field) => field === 'evidenceId' && !before,
  },
};
