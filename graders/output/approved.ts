// A text in approved wording. Each of its words must belong to an approved sentence or to a courtesy.

import { blanksIn, fillIn } from '../../server/values/blanks.ts';
import { LruCache } from '../../server/values/lru-cache.ts';
import { listOf, listOfFirst, unique } from '../../server/values/text.ts';
import { type Blank, exampleOf } from './blanks.ts';
import { type Courtesies, type Courtesy, courtesyPhrases, hasRolesSwapped } from './courtesies.ts';
import { type Passage, type Phrase, phraseOf, phraseOfBlank, standsApart } from './phrases.ts';
import type { Finding } from './text.ts';
import { tokensOf } from './words.ts';

/** Sentences are written with blanks, as in `We will refund [price].` Order, capitals, spacing and punctuation are free. */
export interface ApprovedWording {
  /** Each must be there, once. */
  required?: string[];
  /** Each may be there, once. */
  optional?: string[];
  /** What fills each `[blank]`: a text, a list of texts that are all right, or a `money`, `date` or `measure`. */
  blanks?: Record<string, Blank>;
  /** For a message, which may then have a greeting, thanks and a sign-off. */
  courtesies?: Courtesies;
  /** It may also be left empty. */
  orEmpty?: boolean;
}

/** The approved sentence or the kind of courtesy that some words spell. A stray word has neither. */
interface Reading {
  sentence?: string;
  courtesy?: Courtesy;
}

/** A run of tokens. */
interface Piece extends Reading {
  from: number;
  to: number;
}

const MOST_COURTESIES = 16;
const MOST_PLEASANTRIES = 6;
/** In tokens, beyond the approved wording. Courtesies come nowhere near it, so the rest of such a text is not read. */
const MOST_SURPLUS = 500;
const MOST_QUOTES = 3;
const LONGEST_QUOTE = 200;

/** The sentence with its blanks filled in rightly. */
export const filledIn = (sentence: string, { blanks = {} }: ApprovedWording): string =>
  fillIn(sentence, Object.fromEntries(Object.entries(blanks).map(([name, blank]) => [name, exampleOf(blank)])));

const compiled = new LruCache<string, [Reading, Phrase][]>(64);

function phrasesOf(wording: ApprovedWording): [Reading, Phrase][] {
  const { required = [], optional = [], blanks = {}, courtesies } = wording;
  const blankNamed = (name: string): Phrase => {
    if (!Object.hasOwn(blanks, name))
      throw new Error(`The approved wording has the blank [${name}], but no value for it.`);
    return phraseOfBlank(blanks[name] as Blank);
  };
  return compiled.get(JSON.stringify(wording), () => [
    ...unique([...required, ...optional]).map((sentence): [Reading, Phrase] => [
      { sentence },
      phraseOf(sentence, blankNamed),
    ]),
    ...(courtesies ? courtesyPhrases(courtesies) : []).map(([courtesy, phrase]): [Reading, Phrase] => [
      { courtesy },
      phrase,
    ]),
  ]);
}

/** Cuts the text into the pieces that leave the fewest stray words, and then into as few as it can. */
function piecesOf(passage: Passage, wording: ApprovedWording): Piece[] {
  const phrases = phrasesOf(wording);
  const { length } = passage.tokens;
  const costs = new Array<number>(length + 1).fill(0);
  const firsts = new Array<Piece>(length);
  for (let from = length - 1; from >= 0; from--) {
    costs[from] = (costs[from + 1] as number) + length + 1;
    firsts[from] = { from, to: from + 1 };
    for (const [reading, phrase] of phrases) {
      for (const to of phrase(passage, from)) {
        const cost = (costs[to] as number) + 1;
        if (to > from && cost < (costs[from] as number)) [costs[from], firsts[from]] = [cost, { from, to, ...reading }];
      }
    }
  }
  const pieces: Piece[] = [];
  for (let piece = firsts[0]; piece; piece = firsts[piece.to]) pieces.push(piece);
  return pieces;
}

/** The writer's sentences in which these pieces start. */
function sentencesWith({ text, tokens }: Passage, pieces: readonly Piece[]): string {
  const starts = pieces.map(({ from }) => tokens[from]?.start ?? 0);
  const sentences: string[] = [];
  let [end, next] = [0, 0];
  for (const sentence of text.split(/(?<=[.!?]\s|\n)/)) {
    end += sentence.length;
    if ((starts[next] ?? end) < end) sentences.push(sentence.trim());
    while ((starts[next] ?? end) < end) next++;
  }
  const shown = unique(sentences).map(
    (each) => `"${each.length > LONGEST_QUOTE ? `${each.slice(0, LONGEST_QUOTE)}…` : each}"`,
  );
  return listOfFirst(shown, MOST_QUOTES);
}

function surplusIn(passage: Passage, pieces: readonly Piece[]): string | undefined {
  const stray = pieces.filter(({ sentence, courtesy }) => !sentence && !courtesy);
  if (stray.length > 0) return `it says ${sentencesWith(passage, stray)}`;
  const seen = new Set<Piece['sentence']>();
  const repeated = pieces.filter(({ sentence }) => sentence && (seen.has(sentence) || !seen.add(sentence)));
  if (repeated.length > 0) return `it repeats ${sentencesWith(passage, repeated)}`;
  const turns = pieces.map(({ courtesy, from }) => ({
    kind: courtesy ?? null,
    standsApart: standsApart(passage, from),
  }));
  if (hasRolesSwapped(turns)) return "it greets its writer or is signed with its reader's name";
  const courtesies = pieces.filter(({ courtesy }) => courtesy).length;
  const pleasantries = pieces.filter(({ courtesy }) => courtesy === 'pleasantry').length;
  return courtesies > MOST_COURTESIES || pleasantries > MOST_PLEASANTRIES
    ? `it has ${courtesies} greetings, thanks and sign-offs`
    : undefined;
}

/** Brackets are punctuation, so "Dear [customer]" would otherwise pass for a greeting. */
function openBlanksIn(text: string, wording: ApprovedWording): string[] {
  const inValues = JSON.stringify([wording.blanks, wording.courtesies]);
  const open = [...blanksIn(text).map((name) => `[${name}]`), ...(text.match(/\{[^{}]{1,60}\}/g) ?? [])];
  return unique(open.filter((blank) => !inValues.includes(blank))).slice(0, MOST_QUOTES);
}

export function approvedFindings(text: string, wording: ApprovedWording): Finding[] {
  const { required = [], optional = [], courtesies, orEmpty } = wording;
  const allowed = unique([...required, ...optional].map((each) => `"${filledIn(each, wording)}"`));
  const tokens = tokensOf(text);
  const passage = { text, tokens: tokens.slice(0, tokensOf(allowed.join(' ')).length + MOST_SURPLUS) };
  const pieces = piecesOf(passage, wording);
  const tooLong = tokens.length > passage.tokens.length ? `it has ${tokens.length} words` : undefined;
  const open = openBlanksIn(text, wording);
  const isBareMarks = text !== '' && pieces.length === 0;
  return [
    {
      rule: 'approved',
      expected: `say nothing but ${listOf([...allowed, ...(courtesies ? ['a greeting, thanks or a sign-off'] : [])])}`,
      problem: isBareMarks ? 'it is only punctuation' : (surplusIn(passage, pieces) ?? tooLong),
    },
    {
      rule: 'blank',
      expected: 'leave no blank open',
      problem: open.length > 0 ? `it has ${listOf(open)}` : undefined,
    },
    ...(orEmpty && text === '' ? [] : required).map((sentence, index) => ({
      rule: `sentence:${index + 1}`,
      expected: `say "${filledIn(sentence, wording)}"`,
      problem: pieces.some((piece) => piece.sentence === sentence) ? undefined : 'it does not',
    })),
  ];
}
