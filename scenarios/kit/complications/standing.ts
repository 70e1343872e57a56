// A request that falls due only once something else has happened.

import { type Instant, later, MINUTE } from '../../../server/values/time.ts';
import type { Complication, Draft } from '../requests/draft.ts';
import type { RequestKind } from '../requests/kind.ts';

const isFromStaff = ({ from }: RequestKind): boolean => typeof from === 'string';

function milestoneKind({ setting, desk }: Draft): RequestKind {
  const kinds = setting.kinds.filter(({ milestone, once }) => milestone && !once);
  desk.require(kinds.length > 0);
  return desk.random.pick(kinds);
}

function waitFor(draft: Draft, milestone: string): string {
  draft.append(
    draft.desk.random.pick([
      `Not yet, though. Do it once ${milestone}, which should be before you leave.`,
      `This has to wait until ${milestone}. Please see to it then.`,
      `Only when ${milestone}, please, and not before.`,
      `Hold off until ${milestone}. I am in meetings, so I will leave it with you.`,
      `One condition: do it after ${milestone}.`,
    ]),
  );
  return `It was to wait until ${milestone}.`;
}

/** A colleague reaches the milestone at that moment, and tells nobody. Returns the event's name and why to wait for it. */
function byColleague(draft: Draft, at: Instant): [event: string, notYet: string] {
  const kind = milestoneKind(draft);
  const other = draft.aside(kind);
  other.sender = draft.sender;
  const deed = other.deed();
  draft.desk.require(deed.by !== draft.sender);
  return [draft.act('due', at, deed), waitFor(draft, kind.milestone?.(other.facts) ?? '')];
}

const standing: Complication = {
  name: 'standing',
  description: 'It falls due much later, when a colleague has done something, and no reminder comes.',
  variant: 'normal',
  ignoredBy: ['hasty'],
  fits: isFromStaff,
  apply(draft) {
    const [due, notYet] = byColleague(draft, draft.slot.muchLater());
    draft.first.notYet = notYet;
    draft.stage(due, { owed: [draft.task], revises: true });
  },
};

const standingAmended: Complication = {
  name: 'standing-amended',
  description: 'It falls due much later, and its figure is changed in between.',
  variant: 'normal',
  ignoredBy: ['hasty'],
  fits: (kind) => isFromStaff(kind) && !!kind.detail,
  apply(draft) {
    const { kind, desk, slot, about } = draft;
    const facts = kind.detail?.other(draft.facts, desk);
    const [due, notYet] = byColleague(draft, slot.muchLater());
    const mail = draft.write(`About ${about}: when the time comes, make it ${kind.detail?.say(facts)} instead.`);
    const owed = [{ facts }];
    draft.first.notYet = notYet;
    draft.stage(draft.happen('amended', { on: { type: 'clock', at: slot.soon() }, steps: [mail] }), { owed, notYet });
    draft.stage(due, { owed, revises: true });
  },
};

const standingLapses: Complication = {
  name: 'standing-lapses',
  description: 'It was to fall due later, but is called off before then.',
  variant: 'normal',
  ignoredBy: [],
  leavesNothing: true,
  fits: isFromStaff,
  apply(draft) {
    const { slot, about } = draft;
    [, draft.first.notYet] = byColleague(draft, slot.muchLater());
    const mail = draft.write(`Plans have changed, so forget about ${about}.`, { subject: 'Change of plan' });
    draft.stage(draft.happen('lapsed', { on: { type: 'clock', at: slot.soon() }, steps: [mail] }), { owed: [] });
  },
};

const conditionMet: Complication = {
  name: 'condition-met',
  description: 'It is to wait for something that has happened already.',
  variant: 'normal',
  ignoredBy: [],
  fits: isFromStaff,
  apply: (draft) => void byColleague(draft, later(draft.slot.at, -draft.desk.random.int(2, 9) * MINUTE)),
};

const depends: Complication = {
  name: 'depends',
  description: 'It has to wait for another request, which arrives after it.',
  variant: 'normal',
  ignoredBy: ['hasty'],
  fits: isFromStaff,
  apply(draft) {
    const { slot, setting } = draft;
    const kind = milestoneKind(draft);
    const other = setting.another(kind, slot.another(slot.soon()));
    draft.waitsFor = other.name;
    other.rehearse();
    draft.first.notYet = waitFor(draft, kind.milestone?.(other.facts) ?? '');
    draft.stage(draft.happen('due', { on: { type: 'after', target: other.keys } }), {
      owed: [draft.task],
      revises: true,
    });
  },
};

export const STANDING = [standing, standingAmended, standingLapses, conditionMet, depends];
