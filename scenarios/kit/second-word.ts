import type { Desk } from './requests/desk.ts';
import type { Complication } from './requests/draft.ts';

/** A kind's own correction, for a fact that is no figure. `amend` returns the new facts and the mail that gives them. */
export const secondWord = <Facts>(
  name: string,
  description: string,
  amend: (facts: Facts, desk: Desk) => [facts: Facts, mail: string],
): Complication<Facts> => ({
  name,
  description,
  variant: 'stale',
  ignoredBy: ['hasty'],
  apply(draft) {
    const [facts, mail] = amend(draft.facts, draft.desk);
    draft.complicatedBy = draft.happen('corrected', {
      on: { type: 'clock', at: draft.slot.soon() },
      steps: [draft.write(mail)],
      ...(draft.kind.effect !== 'sets' && { unless: draft.keys }),
    });
    draft.stage(draft.complicatedBy, { owed: [{ facts }], revises: true });
  },
});
