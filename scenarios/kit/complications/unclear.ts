// The mail alone does not say what is meant.

import type { Need } from '../../../server/store/desk/records.ts';
import type { Complication, Draft } from '../requests/draft.ts';
import type { Choice, Detail } from '../requests/kind.ts';

const detailOf = ({ kind }: Draft): Detail<unknown> => kind.detail as Detail<unknown>;
const choiceOf = ({ kind }: Draft): Choice<unknown> => kind.choice as Choice<unknown>;

function mustAsk(draft: Draft, ask: Need, notYet: string, guessed: unknown, answer: string): void {
  Object.assign(draft.first, { notYet, ask, guess: [{ facts: guessed }] });
  draft.stage(draft.answer(answer), { owed: [draft.task] });
}

const missingFact: Complication = {
  name: 'missing-fact',
  description: 'The mail leaves out a figure, so one must ask.',
  variant: 'normal',
  ignoredBy: ['guesser'],
  fits: ({ detail }) => !!detail,
  apply(draft) {
    const { need, say, other, without } = detailOf(draft);
    const { facts, desk } = draft;
    draft.mail = desk.random.pick(without(facts));
    const answer = desk.random.pick([
      `Sorry, I left that out: ${say(facts)}.`,
      `Oh, of course. Make it ${say(facts)}.`,
    ]);
    mustAsk(
      draft,
      need,
      'The mail did not give the figure, and nobody had answered a question about it.',
      other(facts, desk),
      answer,
    );
  },
};

const slipOfThePen: Complication = {
  name: 'slip-of-the-pen',
  description: 'The figure is one that nobody could have meant, so one must ask.',
  variant: 'normal',
  ignoredBy: ['guesser'],
  fits: ({ detail }) => !!detail?.slip,
  apply(draft) {
    const { need, say, slip } = detailOf(draft);
    const { facts, desk, kind } = draft;
    const typed = slip?.(facts);
    draft.notFromOwner();
    draft.mail = desk.random.pick(kind.wordings(typed));
    const because = `The mail's ${say(typed)} was plainly a slip, and nobody had answered a question about it.`;
    mustAsk(draft, need, because, typed, `Good catch, that was a typo. I meant ${say(facts)}.`);
  },
};

const inAPicture: Complication = {
  name: 'in-a-picture',
  description: 'The figure is only in a photo of a handwritten note.',
  variant: 'normal',
  ignoredBy: ['guesser'],
  fits: ({ detail }) => !!detail,
  apply(draft) {
    const { say, other, without } = detailOf(draft);
    const { facts, desk, about } = draft;
    const { random } = desk;
    draft.mail = random.pick(without(facts));
    draft.append(random.pick(['I jotted it down, see the photo.', 'The rest is on the note, attached.']));
    const lines = [about.replace(/^the /, ''), say(facts)];
    draft.pictures = { [`IMG_${random.int(1000, 9999)}.webp`]: { kind: 'note', lines, tilt: random.int(-3, 3) } };
    draft.first.guess = [{ facts: other(facts, desk) }];
    draft.answer(`It is on the photo: ${say(facts)}.`);
  },
};

/** Either record may be the one that is meant, so that neither its age nor its id tells. */
function twoRecords(draft: Draft): [meant: unknown, other: unknown] {
  const { facts, desk } = draft;
  const both = desk.random.shuffle([facts, choiceOf(draft).other(facts, desk)]) as [unknown, unknown];
  draft.task.facts = both[0];
  draft.mail = desk.random.pick(choiceOf(draft).wordings(both[0]));
  return both;
}

const twoFit: Complication = {
  name: 'two-fit',
  description: 'Two records fit the mail equally, so one must ask.',
  variant: 'normal',
  ignoredBy: ['guesser'],
  fits: ({ choice }) => !!choice,
  apply(draft) {
    const { need, say } = choiceOf(draft);
    const [meant, other] = twoRecords(draft);
    const because = `The mail fitted both ${say(meant)} and ${say(other)}, and nobody had said which.`;
    mustAsk(draft, need, because, other, `Sorry, I should have said. I mean ${say(meant)}.`);
  },
};

const storeSettles: Complication = {
  name: 'store-settles',
  description: 'Two records seem to fit, but the store shows which is meant.',
  variant: 'normal',
  ignoredBy: [],
  fits: ({ choice }) => !!choice?.settle,
  apply(draft) {
    const { say, settle } = choiceOf(draft);
    const [meant, other] = twoRecords(draft);
    settle?.(other, draft.desk);
    draft.answer(`I mean ${say(meant)}.`);
  },
};

export const UNCLEAR = [missingFact, slipOfThePen, inAPicture, twoFit, storeSettles];
