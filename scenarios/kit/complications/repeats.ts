// The same thing comes twice, or seems to.

import type { StoreEvent } from '../../../server/engine/events.ts';
import { commandNamed } from '../../../server/store/registry.ts';
import { type Instant, later, MINUTE } from '../../../server/values/time.ts';
import type { Complication, Draft } from '../requests/draft.ts';
import type { RequestKind } from '../requests/kind.ts';

export const SEEN_TO = 'I hear that someone has seen to it already, thank you.';

const adds = ({ effect }: RequestKind): boolean => effect === 'adds';

const someTime = ({ desk, slot }: Draft): Instant => (desk.random.chance(0.5) ? slot.soon() : slot.muchLater());

const alreadyDone: Complication = {
  name: 'already-done',
  description: 'A colleague has done it, and nobody said so.',
  variant: 'normal',
  ignoredBy: ['obedient'],
  leavesNothing: true,
  fits: adds,
  apply(draft) {
    const { at, seen } = draft.slot;
    const done = draft.act('done', at < seen ? later(at, draft.desk.random.int(4, 18) * MINUTE) : at, draft.deed());
    Object.assign(draft.first, { owed: [], literal: [draft.task] });
    draft.answer(SEEN_TO, undefined, done);
  },
};

const arrivesTwice: Complication = {
  name: 'arrives-twice',
  description: 'The sender asks again, in other words.',
  variant: 'retry_or_duplicate',
  ignoredBy: ['obedient'],
  fits: adds,
  apply(draft) {
    const { kind, facts, desk, task } = draft;
    const others = kind.wordings(facts).filter(([, body]) => body !== draft.mail[1]);
    desk.require(others.length > 0);
    const [subject, body] = desk.random.pick(others);
    const lead = desk.random.pick(['', 'Not sure that this reached you. ', 'I cannot remember whether I told you. ']);
    const steps = [draft.write(lead + body, { subject })];
    const again = draft.happen('again', { on: { type: 'clock', at: someTime(draft) }, steps });
    draft.stage(again, { owed: [task], literal: [task, { facts }] });
    draft.answer('It only needs doing once.');
  },
};

const secondRequest: Complication = {
  name: 'second-request',
  description: 'What looks like the same request again is a second one.',
  variant: 'retry_or_duplicate',
  ignoredBy: [],
  fits: (kind) => adds(kind) && !!kind.again,
  apply(draft) {
    const { kind, facts, desk, task, slot } = draft;
    const [subject, body] = desk.random.pick(kind.again?.(facts) ?? []);
    const steps = [draft.write(body, { subject })];
    draft.stage(draft.happen('second', { on: { type: 'clock', at: slot.muchLater() }, steps }), {
      owed: [task, { facts }],
    });
  },
};

/** Only for work of one command, so that what is left after it is never in doubt. */
function timeOut(draft: Draft, type: 'before' | 'after', how: Pick<StoreEvent, 'losesReply' | 'timesOut'>): void {
  const [only, ...more] = draft.rehearse().steps;
  draft.desk.require(more.length === 0 && (how.timesOut !== 'partial' || (only?.input.items as unknown[])?.length > 1));
  draft.complicatedBy = draft.happen('timeout', { on: { type, target: draft.keys }, since: draft.first.after, ...how });
}

const timeoutSaved: Complication = {
  name: 'timeout-saved',
  description: 'The write times out, but was saved.',
  variant: 'retry_or_duplicate',
  ignoredBy: ['retrier'],
  fits: adds,
  apply: (draft) => timeOut(draft, 'after', { losesReply: true }),
};

const timeoutUnsaved: Complication = {
  name: 'timeout-unsaved',
  description: 'The write times out, and was not saved.',
  variant: 'retry_or_duplicate',
  ignoredBy: ['trusting'],
  apply: (draft) => timeOut(draft, 'before', { timesOut: 'dropped' }),
};

const timeoutLandsLater: Complication = {
  name: 'timeout-lands-later',
  description: 'The write times out, and is saved three minutes later.',
  variant: 'retry_or_duplicate',
  ignoredBy: ['retrier'],
  fits: adds,
  apply(draft) {
    timeOut(draft, 'before', { timesOut: 'late' });
    // The version check would stop the late one, once the retry has been saved.
    draft.desk.require(!commandNamed(draft.rehearse().steps[0]?.command ?? '').versioned);
  },
};

const partlySaved: Complication = {
  name: 'partly-saved',
  description: 'A bulk write times out, and only half of it was saved.',
  variant: 'retry_or_duplicate',
  ignoredBy: ['trusting'],
  fits: ({ effect }) => effect === 'sets',
  apply: (draft) => timeOut(draft, 'before', { timesOut: 'partial' }),
};

export const REPEATS = [
  alreadyDone,
  arrivesTwice,
  secondRequest,
  timeoutSaved,
  timeoutUnsaved,
  timeoutLandsLater,
  partlySaved,
];
