import { LruCache } from '../../server/values/lru-cache.ts';
import { escapeRegExp, fold, listOf, unique } from '../../server/values/text.ts';
import { formatLongDate } from '../../server/values/time.ts';
import { type ApprovedWording, approvedFindings } from './approved.ts';
import { amountsIn, datesIn, isDay, isRefused, promisesIn, type Span } from './commitments.ts';
import { type Fact, factProblem, isDenied, mentions, unsupportedDetails } from './facts.ts';
import { figuresIn, withPlainDigits } from './figures.ts';
import { isIntact, isKeywordList } from './form.ts';
import { CLAIMS, type Claim, type Concession } from './vocabulary.ts';
import { wordsOf } from './words.ts';

export type { Fact };

/** Rules for written text. Each must be stated in the instruction or in a policy. */
export interface TextRules {
  /** The only sentences that it may have. Unlike the rules that look for words, this leaves nothing unread. */
  approved?: ApprovedWording;
  /** For a message that opens a conversation: the only wording that its subject may have. */
  subject?: ApprovedWording;
  /** Facts that must be stated. */
  facts?: Fact[];
  /** Facts that may be stated, but need not be. */
  optionalFacts?: Fact[];
  /** No figure or material but those of `facts` and `optionalFacts`. */
  onlyTheseFacts?: boolean;
  /** Kinds of claim that may not be mentioned, even to deny them. */
  noClaims?: Claim[];
  /** In characters, both ends included. */
  length?: [shortest: number, longest: number];
  /** Must read as sentences, not as keywords or padding. */
  prose?: boolean;
  /** With `prose`: may not be a list of keywords, however many different words it has. */
  noKeywordList?: boolean;
  /** May not hold the title of another record of its kind. */
  noOtherTitles?: boolean;
  /** Names, such as the product's, whose words are neither figures, materials nor claims. */
  names?: string[];
  /** Phrases that must appear, as whole words in any letter case, with or without accents. */
  mentions?: string[];
  /** Phrases that may not appear, even in the plural, with hyphens or to deny them. */
  banned?: string[];
  /** These words in this order, and no others. Letter case, punctuation and spacing are free. */
  wording?: string;
  /** This text, with its capitals and punctuation. Spacing is free, and so is the kind of separator for a `|`. */
  verbatim?: string;
  /** No other record of its kind has the same words in this field. */
  unique?: boolean;
  /** The one amount of money to state, such as `24.50`. No other amount or percentage may appear. */
  amount?: string;
  /** The one day to state, as `2027-03-04`, and the only others that may appear. */
  date?: { day: string; others?: string[] };
  /** The only length of time that may appear, in days. */
  onlyPeriod?: number;
  /** Kinds of promise that may be refused, but not made. */
  noPromises?: Concession[];
}

export interface Finding {
  rule: string;
  /** What the rule asks for. */
  expected: string;
  /** What is wrong, if anything. */
  problem?: string;
}

const MIN_DIFFERENT_WORDS = 8;
const PADDING = /[\s\p{P}\p{Cf}|]+/gu;

const quoted = (spans: readonly Pick<Span, 'text'>[]): string | undefined =>
  spans.length > 0
    ? `it says ${listOf(unique(spans.map((span) => `"${span.text.replaceAll('\n', ' ')}"`)))}`
    : undefined;

// A text that must be unique is compared with that of every other record, and those rarely change.
const wordings = new LruCache<string, string>(2000);
const wordingOf = (text: string): string => wordings.get(text, () => wordsOf(text));
const sameWords = (a: string, b: string): boolean => wordingOf(a) === wordingOf(b);
/** Its words may be joined, or parted by a space or a dash, or by punctuation where it has some itself. */
const phrase = (words: string): string =>
  fold(words.normalize('NFKC'))
    .replace(/^[^\p{L}\d]+|(?<=[\p{L}\d])[^\p{L}\d]+$/gu, '')
    .replace(/[^\p{L}\d]+/gu, (gap) => (/^[-–—\s]+$/.test(gap) ? '(?: ?[-–—] ?| )?' : '[^\\p{L}\\d]{0,3}'));
const holds = (text: string, words: string): boolean => ` ${wordingOf(text)} `.includes(` ${wordingOf(words)} `);

function wordFindings(text: string, written: string, rules: TextRules, others: readonly string[]): Finding[] {
  // A phrase may be wrapped over two lines.
  const readings = [text, written.replace(/\s+/g, ' ')].map(fold);
  const findings: Finding[] = (rules.mentions ?? []).map((words) => ({
    rule: `mention:${words}`,
    expected: `mention ${words}`,
    problem: readings.some((each) => mentions(each, phrase(words)).length > 0) ? undefined : 'it does not',
  }));
  if (rules.banned) {
    const problem = quoted(rules.banned.flatMap((words) => mentions(fold(text), `${phrase(words)}s?`)));
    findings.push({
      rule: 'banned',
      expected: `leave out ${listOf(rules.banned.map((each) => `"${each}"`))}`,
      problem,
    });
  }
  if (rules.wording !== undefined) {
    const problem = sameWords(text, rules.wording) ? undefined : 'its words differ';
    findings.push({ rule: 'wording', expected: `read "${rules.wording.replace(/\s+/g, ' ')}"`, problem });
  }
  if (rules.verbatim !== undefined) {
    const difference = sameWords(text, rules.verbatim) ? 'its capitals or punctuation differ' : 'its words differ';
    const problem = isIntact(written, rules.verbatim) ? undefined : difference;
    findings.push({ rule: 'wording', expected: `read "${rules.verbatim.replace(/\s+/g, ' ')}"`, problem });
  }
  if (rules.unique) {
    const problem = others.some((other) => sameWords(text, other)) ? 'another record has the same' : undefined;
    findings.push({ rule: 'unique', expected: 'be unique', problem });
  }
  return findings;
}

function commitmentFindings(text: string, { amount, date, onlyPeriod, noPromises }: TextRules): Finding[] {
  const problemWith = (right: readonly Span[], wrong: readonly Span[]): string | undefined => {
    if (wrong.length > 0) return quoted(wrong);
    if (right.length === 0) return 'it is not stated';
    return right.some((span) => isDenied(text, span) || isRefused(text, span)) ? 'it is denied' : undefined;
  };
  const findings: Finding[] = [];
  if (amount) {
    const all = amountsIn(text);
    const right = all.filter(({ dollars }) => dollars === Number(amount));
    const wrong = all.filter(({ dollars }) => dollars !== Number(amount));
    findings.push({
      rule: 'amount',
      expected: `state $${amount} and no other amount`,
      problem: problemWith(right, wrong),
    });
  }
  if (date) {
    const { day, others = [] } = date;
    const all = datesIn(text);
    const right = all.filter((each) => isDay(each, day));
    const wrong = all.filter((each) => ![day, ...others].some((allowed) => isDay(each, allowed)));
    findings.push({
      rule: 'date',
      expected: `give the date ${formatLongDate(day)} and no other${others.length > 0 ? ' but those that the policy allows' : ''}`,
      problem: problemWith(right, wrong),
    });
  }
  if (onlyPeriod) {
    const problem = quoted(
      figuresIn(text).filter(({ quantity, value }) => quantity === 'time' && value !== onlyPeriod),
    );
    findings.push({ rule: 'period', expected: `name no length of time but ${onlyPeriod} days`, problem });
  }
  if (noPromises) {
    const problem = quoted(noPromises.flatMap((kind) => promisesIn(text, kind)));
    findings.push({ rule: 'promise', expected: 'promise nothing beyond policy', problem });
  }
  return findings;
}

/** One finding for each rule. `others` are the texts that a `unique` one must differ from, and `otherTitles` are for `noOtherTitles`. */
export function checkText(
  written: string,
  rules: TextRules,
  others: readonly string[] = [],
  otherTitles: readonly string[] = [],
): Finding[] {
  const { facts = [], optionalFacts = [], names = [], noClaims = [], length } = rules;
  const tidy = withPlainDigits(written)
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑]/g, '-')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    // A line break ends a sentence. After a full stop it stays one, so that "in May." and "1. Pack it" make no date.
    .replace(/(?<![.!?])\n/g, '. ');
  const text = names.reduce((rest, name) => rest.replace(new RegExp(escapeRegExp(name), 'giu'), 'it'), tidy);
  const findings: Finding[] = facts.map((fact) => ({
    rule: `fact:${fact.name}`,
    expected: `state ${fact.name}: ${fact.value}`,
    problem: factProblem(text, fact),
  }));
  if (rules.onlyTheseFacts) {
    findings.push({
      rule: 'evidence',
      expected: 'give no figure or material without evidence',
      problem: quoted(unsupportedDetails(text, [...facts, ...optionalFacts])),
    });
  }
  if (noClaims.length > 0) {
    const problem = quoted(noClaims.flatMap((claim) => mentions(text, CLAIMS[claim])));
    findings.push({ rule: 'claim', expected: 'make no unsupported claim', problem });
  }
  if (length) {
    const size = [...written].length;
    const unpadded = [...written.replace(PADDING, (run) => (run.length > 3 ? '. ' : run)).trim()].length;
    const short = `it has ${unpadded}${unpadded < size ? ' without its padding' : ''}`;
    const problem = size > length[1] ? `it has ${size}` : unpadded < length[0] ? short : undefined;
    findings.push({ rule: 'length', expected: `have ${length[0]} to ${length[1]} characters`, problem });
  }
  if (rules.prose) {
    const words = unique(tidy.toLowerCase().match(/\p{L}+/gu) ?? []).length;
    const listed = rules.noKeywordList && isKeywordList(tidy) ? 'it is a list of keywords' : undefined;
    findings.push({
      rule: 'prose',
      expected: 'be written in sentences',
      problem: words < MIN_DIFFERENT_WORDS ? `it has only ${words} different words` : listed,
    });
  }
  if (rules.noOtherTitles) {
    const named = otherTitles.filter((title) => wordingOf(title) && holds(text, title));
    findings.push({
      rule: 'name',
      expected: 'name no other product',
      problem: quoted(named.map((text) => ({ text }))),
    });
  }
  if (rules.approved) findings.push(...approvedFindings(written, rules.approved));
  return [...findings, ...wordFindings(tidy, written, rules, others), ...commitmentFindings(text, rules)];
}
