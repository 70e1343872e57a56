// Whether a text states a fact, and what it says beyond its facts.

import { escapeRegExp } from '../../server/values/text.ts';
import { type Span, wordsAround } from './commitments.ts';
import { agrees, type Figure, figuresIn, states } from './figures.ts';
import { DIRECTIONS, MATERIALS } from './vocabulary.ts';

export interface Fact {
  name: string;
  /** A figure such as `100 mm`, a material, or else words that must appear. */
  value: string;
}

export function mentions(text: string, pattern: string): Span[] {
  const found = text.matchAll(new RegExp(`(?<![\\p{L}\\d])(?:${pattern})(?![\\p{L}\\d])`, 'giu'));
  return [...found].map(({ 0: words, index }) => ({ text: words, start: index, end: index + words.length }));
}

// Only these small words may stand between a denial and the fact, so that "a no-fuss PLA pot" denies nothing.
const FILLER =
  'a|an|any|the|be|been|is|it|made|crafted|built|printed|formed|of|from|out|with|in|actually|really|quite|exactly|even|real|stand|stands|measure|weigh|hold|contain|use|have|reach|height|length';
const DENIED_BEFORE = new RegExp(
  `(?:\\b(?:not|no|never|nor|neither|without|unlike|instead of|rather than|free of|free from|no longer|anything but|far from)|n't)(?: (?:${FILLER}))* $|\\bnon-?$`,
  'i',
);
const DENIED_AFTER = /^(?:[- ]free\b(?!-)| (?:is|was)(?: not|n't| never) (?:used|its|the|what|true|correct)\b)/i;

export function isDenied(text: string, span: Span): boolean {
  const [before, after] = wordsAround(text, span);
  return DENIED_BEFORE.test(before) || DENIED_AFTER.test(after);
}

const ANY_DIRECTION = Object.values(DIRECTIONS).join('|');
const DIRECTION_AFTER = new RegExp(`^\\)?(?: \\([^)]*\\))?[ -](?:in )?(${ANY_DIRECTION})(?![\\w-])`, 'i');
const DIRECTION_BEFORE = /\b(height|length|width|diameter|depth)(?::| is| of| measures)? (?:just |only |about )?$/i;

function wrongDirection(text: string, span: Span, factName: string): string | undefined {
  const [before, after] = wordsAround(text, span);
  const right = DIRECTIONS[factName.toLowerCase()];
  const word = (DIRECTION_AFTER.exec(after) ?? DIRECTION_BEFORE.exec(before))?.[1]?.toLowerCase();
  return right && word && !right.split('|').includes(word) ? word : undefined;
}

const IMITATED_BEFORE = /\b(?:faux|imitation|mock|(?:looks?|feels?) like|(?:look|feel) of|resembl\w+)[ -]$/i;
const IMITATED_AFTER = /^[ -](?:look|effect|style|inspired)\b|^-like\b/i;

function isImitated(text: string, span: Span): boolean {
  const [before, after] = wordsAround(text, span);
  return IMITATED_BEFORE.test(before) || IMITATED_AFTER.test(after);
}

const figureOf = ({ value }: Fact): Figure | undefined => figuresIn(value).find((figure) => figure.text === value);

export function factProblem(text: string, fact: Fact): string | undefined {
  const figure = figureOf(fact);
  const spans = figure
    ? figuresIn(text).filter((each) => states(each, figure))
    : mentions(text, MATERIALS[fact.value.toLowerCase()]?.is ?? escapeRegExp(fact.value)).filter(
        (span) => !isImitated(text, span),
      );
  if (spans.length === 0) return 'it is not stated';
  if (spans.some((span) => isDenied(text, span))) return 'it is denied';
  const direction = spans.map((span) => wrongDirection(text, span, fact.name)).find(Boolean);
  return direction && `the figure is given as "${direction}"`;
}

export function unsupportedDetails(text: string, facts: readonly Fact[]): Span[] {
  const figures = facts.flatMap((fact) => figureOf(fact) ?? []);
  const materials = facts
    .map((fact) => fact.value.toLowerCase())
    .flatMap((name) => [name, ...(MATERIALS[name]?.kinds ?? [])]);
  return [
    ...figuresIn(text).filter((each) => !figures.some((figure) => agrees(each, figure))),
    ...mentions(text, 'dozen'),
    ...Object.entries(MATERIALS).flatMap(([name, { is }]) => (materials.includes(name) ? [] : mentions(text, is))),
  ];
}
