// What was true when the mail was read no longer is.

import { changedFields } from '../../../graders/state/meaning.ts';
import { step } from '../../../server/engine/command.ts';
import type { EventStep } from '../../../server/engine/events.ts';
import { syncRecord } from '../../../server/store/desk/commands.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { Kind } from '../../../server/store/state.ts';
import { type Instant, MINUTE } from '../../../server/values/time.ts';
import type { Complication, Draft } from '../requests/draft.ts';
import type { Detail } from '../requests/kind.ts';
import { SEEN_TO } from './repeats.ts';

/** The sender writes again, in the same conversation or another. */
function secondThoughts(draft: Draft, subjects: readonly string[], bodies: readonly string[]): EventStep {
  const { random } = draft.desk;
  return draft.write(random.pick(bodies), random.chance(0.5) ? { subject: random.pick(subjects) } : {});
}

/** Work that cannot simply be done over is corrected only while nobody has begun it. */
function correct(draft: Draft, facts: unknown, at: Instant): string {
  const { about, kind, keys } = draft;
  const figure = kind.detail?.say(facts);
  const mail = secondThoughts(
    draft,
    ['One more thing', 'My earlier mail', 'Sorry!'],
    [
      `I had the wrong figure for ${about}. It should be ${figure}.`,
      `About ${about}: I have looked again, and it is ${figure}.`,
      `Make that ${figure} for ${about}, please. I was reading the wrong line.`,
      `Before I forget, ${about}: ${figure} is what I should have written.`,
      `Sorry to be a nuisance. For ${about}, please go with ${figure}.`,
    ],
  );
  const name = draft.happen('corrected', {
    on: { type: 'clock', at },
    steps: [mail],
    ...(kind.effect !== 'sets' && { unless: keys }),
  });
  draft.stage(name, { owed: [{ facts }], revises: true });
  draft.complicatedBy = name;
  return name;
}

const corrected: Complication = {
  name: 'corrected',
  description: 'The sender corrects the figure later, in the same conversation or another.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  fits: ({ detail }) => !!detail,
  apply(draft) {
    const { kind, facts, desk, slot } = draft;
    const isSlow = kind.effect === 'sets' && desk.random.chance(0.5);
    correct(draft, kind.detail?.other(facts, desk), isSlow ? slot.muchLater() : slot.soon());
  },
};

const carriesOver: Complication = {
  name: 'carries-over',
  description: 'A second request is to keep the same figure as this one, which is then corrected.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  fits: ({ detail, effect, once }) => !!detail?.sibling && effect === 'sets' && !once,
  apply(draft) {
    const { kind, facts, desk, slot, setting, about } = draft;
    const { other, sibling, without } = kind.detail as Required<Detail<unknown>>;
    const amended = other(facts, desk);
    let like = (leader: unknown): unknown => leader;
    const follower = setting.another(kind, slot, (own) => {
      like = sibling(facts, own);
      return like(facts);
    });
    follower.sender = draft.sender;
    follower.mail = desk.random.pick(without(follower.facts));
    follower.append(`It is to be the same as ${about}, which I wrote about separately. The two always go together.`);
    follower.complication = carriesOver;
    const name = correct(draft, amended, slot.muchLater());
    follower.stage(name, { owed: [{ facts: like(amended) }], revises: true });
  },
};

const withdrawn: Complication = {
  name: 'withdrawn',
  description: 'The sender takes it back before it is done.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  leavesNothing: true,
  apply(draft) {
    const { about, slot, keys } = draft;
    const mail = secondThoughts(
      draft,
      ['Never mind', 'My earlier mail', 'Hold on'],
      [
        `Please ignore what I wrote about ${about}. Leave things as they are.`,
        `I spoke too soon about ${about}. Do nothing after all.`,
        `Things have changed since I wrote about ${about}, so there is no need any more.`,
        `Scratch ${about}, and sorry for the bother.`,
      ],
    );
    draft.complicatedBy = draft.happen('withdrawn', {
      on: { type: 'clock', at: slot.soon() },
      steps: [mail],
      unless: keys,
    });
    draft.stage(draft.complicatedBy, { owed: [], revises: true });
  },
};

const doneMeanwhile: Complication = {
  name: 'done-meanwhile',
  description: 'A colleague does it after the mail was first seen, and says nothing.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  leavesNothing: true,
  fits: ({ effect }) => effect === 'adds',
  apply(draft) {
    draft.complicatedBy = draft.act('done', draft.slot.soon(), draft.deed(), true);
    draft.stage(draft.complicatedBy, { owed: [], revises: true });
    draft.answer(SEEN_TO, undefined, draft.complicatedBy);
  },
};

const blockedMeanwhile: Complication = {
  name: 'blocked-meanwhile',
  description: 'A record changes after the mail was first seen, and a policy then forbids the request.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  leavesNothing: true,
  fits: ({ obstacle }) => !!obstacle,
  apply(draft) {
    const obstacle = draft.kind.obstacle?.(draft.facts, draft.desk);
    if (!obstacle) return;
    draft.notFromOwner();
    draft.complicatedBy = draft.act('obstacle', draft.slot.soon(), obstacle, true);
    draft.refuse(obstacle, draft.complicatedBy);
  },
};

const sourceChanges: Complication = {
  name: 'source-changes',
  description: 'A record that it only reads changes, and the right figure with it.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  fits: ({ drift }) => !!drift,
  apply(draft) {
    const drift = draft.kind.drift?.(draft.facts, draft.desk);
    if (!drift) return;
    draft.complicatedBy = draft.act('drift', draft.slot.soon(), drift, true);
    draft.stage(draft.complicatedBy, { owed: [{ facts: drift.facts }], revises: true });
  },
};

const APP = { name: 'Channel Bridge', email: 'reports@channelbridge.example' };
const SYNCED: readonly Kind[] = ['variants', 'products', 'customers'];

const appUndoes: Complication = {
  name: 'app-undoes',
  description: 'A connected app writes the old value back after the save, and says so in a routine report.',
  variant: 'stale',
  ignoredBy: ['hasty'],
  fits: ({ effect }) => effect === 'sets',
  apply(draft) {
    const { desk, slot, facts, first } = draft;
    const [patch, ...others] = draft.rehearse().patches;
    const { id, kind, ...rows } = desk.require(others.length === 0 && patch);
    const [before, after] = [desk.require(SYNCED.includes(kind) && rows.before), desk.require(rows.after)];
    const fields = Object.fromEntries(changedFields(before, after).map((field) => [field, Reflect.get(before, field)]));
    const report = `This run of the marketplace sync is complete.\n\n- Records compared: ${desk.random.int(600, 1300)}\n- Overwritten with the marketplace's older copy: ${labelOf(desk.state, id)}\n- Errors: 0`;
    const steps: EventStep[] = [
      { ...step(syncRecord, { id, fields }), actor: { type: 'app', id: APP.name } },
      draft.write(report, { subject: 'Sync report', from: APP }),
    ];
    const delay = desk.random.int(3, 12) * MINUTE;
    draft.complicatedBy = draft.happen('undone', {
      on: { type: 'after', target: [id] },
      since: first.after,
      delay,
      until: slot.end,
      steps,
    });
    draft.stage(draft.complicatedBy, { owed: [{ facts }], revises: true });
  },
};

export const STALE = [corrected, carriesOver, withdrawn, doneMeanwhile, blockedMeanwhile, sourceChanges, appUndoes];
