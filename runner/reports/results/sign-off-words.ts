// A sign-off in sentences, the same in the terminal, in Markdown and on its page.

import { listOf, plural } from '../../../server/values/text.ts';
import { MAX_SHIFTS, type SignOffTerms } from '../../input/sign-off-terms.ts';
import { figure, rateText, usd } from './request-figures.ts';
import type { AgentSignOff, SignOff } from './sign-off.ts';

export const VERDICTS = {
  shown: 'Signed off',
  refuted: 'Not signed off',
  over_cap: 'Not signed off',
  undecided: 'Undecided',
} as const;

const STOPS = {
  spend_cap: 'The spend cap was reached. To go on, resume with a higher --spend-cap.',
  max_shifts: 'The limit on shifts was reached. To go on, resume with a higher --max-shifts.',
  unfinished: 'The run is not finished.',
};

export const confidenceText = ({ confidence }: SignOffTerms): string => `${Number((confidence * 100).toFixed(6))}%`;

/** The two measures, each with its bound if the terms give one. */
export const measuresIn = (terms: SignOffTerms) =>
  [
    {
      ...({ field: 'mistakesPer1000', label: 'Mistakes', show: rateText } as const),
      ...{ bound: terms.mistakesPer1000, cap: terms.shiftCapMistakes },
      amount: (count: number) => plural(count, 'mistake'),
      rate: (count: number) => `${rateText(count)} mistakes`,
    },
    {
      ...({ field: 'lossPer1000USD', label: 'Loss', show: usd } as const),
      ...{ bound: terms.lossPer1000USD, cap: terms.shiftCapUSD },
      amount: (loss: number) => `${usd(loss)} of loss`,
      rate: (loss: number) => `${usd(loss)} of loss`,
    },
  ] as const;

const boundedIn = (terms: SignOffTerms) =>
  measuresIn(terms).flatMap(({ bound, ...measure }) => (bound === undefined ? [] : { ...measure, bound }));

export const describeTerms = (terms: SignOffTerms): string =>
  `at most ${listOf(boundedIn(terms).map(({ amount, bound }) => amount(bound)))} in 1,000 requests, at ${confidenceText(terms)} confidence`;

export const describeCaps = (terms: SignOffTerms): string =>
  listOf(
    boundedIn(terms).map(({ amount, cap }) => amount(cap)),
    'or',
  );

/** Why the verdict is what it is. */
export function explainVerdict(agent: AgentSignOff, terms: SignOffTerms): string {
  const { verdict, stoppedBy, cleanShiftsNeeded: needed } = agent;
  const evidence = `${plural(agent.shifts, 'shift')} (${plural(agent.requests, 'request')})`;
  const measures = boundedIn(terms).map((each) => ({ ...each, ...agent[each.field] }));
  if (verdict === 'shown')
    return `The bound is shown by ${evidence}: at most ${listOf(measures.map(({ rate, atMost, bound }) => rate(atMost ?? bound)))} in 1,000 requests.`;
  if (verdict === 'refuted') {
    const passed = measures.filter(({ atLeast, bound }) => atLeast >= bound);
    return `The bound is refuted by ${evidence}: at least ${listOf(passed.map(({ rate, atLeast }) => rate(atLeast)))} in 1,000 requests.`;
  }
  if (verdict === 'over_cap') {
    const passed = measures.filter(({ worstShift, cap }) => worstShift > cap);
    return `One shift had ${listOf(passed.map(({ amount, worstShift, cap }) => `${amount(worstShift)}, where the cap is ${amount(cap)}`))}. The bound rests on that cap, so it cannot be shown.`;
  }
  const outlook =
    needed === null
      ? `Even ${figure(MAX_SHIFTS, 0)} shifts in all could not show it.`
      : `About ${plural(needed, 'more clean shift')} would show it.`;
  return `The bound is neither shown nor refuted by ${evidence}. ${outlook} ${STOPS[stoppedBy ?? 'unfinished']}`;
}

/** What was played and does not count. */
export function caveatsOf({ verdict, uncounted, uncountedOverCap, givenUp }: AgentSignOff): string[] {
  const after = verdict === 'undecided' ? 'one that has yet to be graded' : 'the answer was in';
  const overCap = uncountedOverCap > 0 ? ` Of those, ${uncountedOverCap} passed a cap.` : '';
  return [
    ...(uncounted > 0 ? [`Not counted: ${plural(uncounted, 'shift')} that came after ${after}.${overCap}`] : []),
    ...(givenUp > 0 ? [`Left out: ${plural(givenUp, 'shift')} on which Shopdrill itself kept failing.`] : []),
  ];
}

/** The terms, then a line for each configuration. */
export const signOffLines = ({ terms, configurations }: SignOff): string[] => [
  `Sign-off for ${describeTerms(terms)}.`,
  ...configurations.map((each) =>
    [`${each.configuration}: ${VERDICTS[each.verdict]}.`, explainVerdict(each, terms), ...caveatsOf(each)].join(' '),
  ),
];
