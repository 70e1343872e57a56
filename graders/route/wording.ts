import type { Row } from '../../server/engine/table.ts';
import { unique } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { textIn } from '../output/grade-output.ts';
import { checkText } from '../output/text.ts';
import { tokenWordsOf } from '../output/words.ts';
import { type Pair, refersTo } from '../state/pairs.ts';

/** The text rules that an unfinished text breaks, by what it lacks and not by what it says. */
const UNFINISHED = /^(sentence|fact|mention|length|prose|unique)\b/;

/** Each mistyped sentence is sought among all the known ones, and a description may have thousands. */
const MAX_MISTYPED = 100;

/** Without punctuation, but with signs such as stars. */
const plainOf = (text: string): string => tokenWordsOf(text).join(' ');

const sentencesOf = (text: string): string[] =>
  text
    .split(/[.!?](?:\s|$)|\s[-–—]\s|[|\n]/)
    .map(plainOf)
    .filter(Boolean);

/** Whether two texts differ by at most one character, or by two that changed places. */
export function isOneKeyOff(a: string, b: string): boolean {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [left, right] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  const isSwap = left.length === 2 && right === `${left[1]}${left[0]}`;
  return isSwap || Math.max(left.length, right.length) <= 1;
}

const measuresIn = (text: string): string => (text.match(/\d+ ?\p{L}*/gu) ?? []).join().replaceAll(' ', '');

/** Another figure is no typing error, and nor is another unit after it. */
const isNearly = (a: string, b: string): boolean => isOneKeyOff(a, b) && measuresIn(a) === measuresIn(b);

const labelsIn = (row: Row | undefined, field: string): string[] =>
  [(row && Reflect.get(row, field)) ?? []].flat().map(plainOf).filter(Boolean);

/** Whether each label in this field is one that the record had, should have or ends up with. */
export function hasKnownLabels(pair: Pair, field: string, row: Row): boolean {
  const known = [pair.before, pair.expected, pair.actual].flatMap((side) => labelsIn(side?.row, field));
  return labelsIn(row, field).every((label) => known.some((each) => isNearly(label, each)));
}

/**
 * Whether shoppers could read this on the way to the job's text: it says nothing but what the old text, the right one
 * or the final one says, or what the job's rules for that text allow.
 */
export function isOnTheWay(graded: GradingCase, pair: Pair, field: string, text: string): boolean {
  const known = [pair.before, pair.expected, pair.actual].flatMap((side) => sentencesOf(textIn(side?.row, field)));
  const exact = new Set(known);
  const others = unique(sentencesOf(text)).filter((sentence) => !exact.has(sentence));
  const isMistyped = (sentence: string): boolean => known.some((each) => isNearly(sentence, each));
  if (others.length <= MAX_MISTYPED && others.every(isMistyped)) return true;
  const ruled = graded.expectation.texts?.filter((ref) => ref.field === field && refersTo(ref, pair)) ?? [];
  const findings = ruled.flatMap(({ rules }) => checkText(text, rules));
  return ruled.length > 0 && findings.every(({ rule, problem }) => !problem || UNFINISHED.test(rule));
}
