import { listOf } from '../../server/values/text.ts';
import { datesIn, isDay } from '../output/commitments.ts';
import type { Finding } from '../output/text.ts';
import { wordsOf } from '../output/words.ts';
import { BLANK, lacksLabels, NEGATION, namesOtherCurrency } from './doubts.ts';
import { quote } from './findings.ts';
import { figuresAs, type Label, type Line, readLines, withLabelsFirst } from './labels.ts';
import { isNear, numberIn } from './values.ts';

/**
 * Something that a document says. `words` is any one of some phrases, `number` an amount or a quantity in any format,
 * `code` an id whose dots, hyphens and spaces are free, and `date` is `2027-03-04`.
 */
export type Mention = { words: string[] } | { number: number | string } | { code: string } | { date: string };

/** The figures that may stand under each label, whether that heads their column or is written beside them. */
export type Labelled = Partial<Record<Label, Mention[]>>;

export interface Statement {
  name: string;
  /** All of these, on one line. */
  says: Mention[];
  /** That line holds no other figure but these, so that a list of candidates does not state the right one. */
  onlyFigures?: Mention[];
  /** Nor does it hold any of these. */
  without?: Mention[];
  /** No second line says it all again, or gives the first of `says` with what this line may not hold. */
  once?: boolean;
  /** For the figures of that line. */
  labelled?: Labelled;
}

/** A document in the agent's own words, graded by what it states. */
export interface ExpectedStatements {
  /** What it must state. */
  statements: Statement[];
  /** What may be nowhere in the document, such as a superseded value. */
  never?: { name: string; says: Mention }[];
  /** If given, the document holds no sum of money but these and those of its statements. */
  onlyAmounts?: Mention[];
  /** For the sums of money on every line, by the words beside them. */
  labelled?: Labelled;
}

/** Digits that are part of a word or a code are no figure, but those of "x2" are. */
const FIGURE = /(?:(?<![\p{L}\d]|[\p{L}\d][-./])|(?<=(?:^|\s)x))\d+(?:[.,]\d+)*(?![-/]?\d|-\p{L})/gu;
const DENIAL = /\b(?:not|never|no longer|instead of|rather than)\s+(?:\$|US\$|USD )?$/i;
const OTHER_CURRENCY = /(?:[€£¥]|\b(?:CA?|AU?)\$) ?$/;
const MINUS = /(?<![\p{L}\d-])[-−–](?:(?:US)?\$ ?|USD ?)?$/u;
const DOLLARS = /(?:\$|\bUSD) ?$/i;
const LIST_NUMBER = /^\W*(?:\d{1,2}[.)]|(?:item|line) #?\d{1,2}\**(?:[.):,]| [-–—|])\**) /i;
const WEIGHT = /weigh|(?<!\p{L})(?:kg|lbs?)\b/iu;

const codePattern = (code: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\d])${[...wordsOf(code).replaceAll(' ', '')].join('[-. ]?')}(?![\\p{L}\\d]|[-.]\\d)`, 'giu');

/** The few characters before a figure, which are all that can change its meaning. */
const leadOf = (line: string, index: number): string => line.slice(Math.max(0, index - 30), index);

interface Figure {
  text: string;
  /** What it can be read as. */
  values: number[];
  isNegative?: boolean;
}

/** In a CSV line, commas may also part one cell from the next. */
const figuresOn = (line: string): Figure[] =>
  [...line.matchAll(FIGURE)].flatMap(({ 0: text, index }) => {
    const lead = leadOf(line, index);
    if (DENIAL.test(lead)) return [];
    if (OTHER_CURRENCY.test(lead)) return { text, values: [] };
    const isNegative =
      MINUS.test(lead) || (/\(\$?$/.test(lead) && /[.,]\d\d\)$/.test(text + line[index + text.length]));
    const values = [numberIn(text, '.'), numberIn(text, ',')].filter((value) => !Number.isNaN(value));
    if (values.length > 0) return { text, values: values.slice(0, 1), isNegative };
    return text.split(',').map((part) => ({ text: part, values: [numberIn(part, '.')] }));
  });

const isNumber = ({ values }: Figure, mention: Mention): boolean =>
  'number' in mention && values.some((value) => isNear(value, Math.abs(Number(mention.number))));

function says(line: string, mention: Mention): boolean {
  if ('words' in mention) return mention.words.some((each) => ` ${wordsOf(line)} `.includes(` ${wordsOf(each)} `));
  if ('code' in mention) return codePattern(mention.code).test(line);
  if ('date' in mention) return datesIn(line).some((written) => isDay(written, mention.date));
  return figuresOn(line.replace(LIST_NUMBER, '')).some((figure) => isNumber(figure, mention));
}

function otherFigures(line: string, allowed: readonly Mention[]): string[] {
  const blanked = [
    ...allowed.flatMap((each) => ('code' in each ? codePattern(each.code) : [])),
    ...allowed.flatMap((each) => ('words' in each ? each.words : [])),
    ...datesIn(line).map(({ text }) => text),
    LIST_NUMBER,
  ].reduce((rest: string, each) => rest.replace(each, ' '), line);
  return figuresOn(blanked).flatMap(({ text }) => (allowed.some((each) => says(text, each)) ? [] : text));
}

/** A sum of money has a dollar sign or two decimals, and is no percentage or weight. */
function amountsOn(line: string): Set<string> {
  const isAboutWeight = WEIGHT.test(line);
  const amounts = [...line.matchAll(FIGURE)].filter(({ 0: text, index }) => {
    const after = line.slice(index + text.length, index + text.length + 10);
    if (DOLLARS.test(leadOf(line, index)) || /^ ?(?:USD|dollars)\b/i.test(after)) return true;
    return /^[\d,]+\.\d\d$/.test(text) && !/^ ?(?:%|percent)/i.test(after) && !isAboutWeight;
  });
  return new Set(amounts.map(([text]) => text));
}

function checkAmounts(lines: readonly string[], allowed: readonly Mention[]): Finding {
  const isStray = (line: string): boolean => {
    const amounts = amountsOn(line);
    return amounts.size > 0 && otherFigures(line, allowed).some((figure) => amounts.has(figure));
  };
  const line = lines.find(isStray);
  return { rule: 'amounts', expected: 'give no other sum of money', problem: line && `it says ${quote(line)}` };
}

/** Of two columns with the same label, such as a value for one unit and for all, one must be right. */
const mislabelled = (labelled: Labelled, figuresUnder: (label: Label) => string[]): string[] =>
  Object.entries(labelled).flatMap(([label, allowed]) => {
    const figures = figuresUnder(label as Label);
    const isRight = figures.some((figure) => allowed.some((each) => says(figure, each)));
    return figures.length === 0 || isRight ? [] : `${figures[0]} as the ${label}`;
  });

/** Headings play no part here: a table's last rows give other sums under those of its items. */
function checkLabels(lines: readonly string[], labelled: Labelled): Finding {
  const [problem] = lines.flatMap((text) => {
    const amounts = amountsOn(text);
    if (amounts.size === 0) return [];
    const sumsUnder = (label: Label): string[] =>
      figuresAs({ text, cells: [] }, label).filter((figure) => amounts.has(figure));
    return mislabelled(labelled, sumsUnder).map((wrong) => `the line ${quote(text)} gives ${wrong}`);
  });
  return { rule: 'labels', expected: 'give each sum under its own name', problem };
}

const describeMention = (mention: Mention): string =>
  'words' in mention ? `"${mention.words[0]}"` : String(Object.values(mention)[0]);

/** Why a line that has all of a statement's values may not state them. */
function doubtsAbout(line: Line, { says: mentions, onlyFigures = [], labelled }: Statement): string[] {
  const figures = figuresOn(line.text.replace(LIST_NUMBER, ''));
  const hasOtherSign = (mention: Mention): boolean =>
    'number' in mention &&
    !figures.some((figure) => isNumber(figure, mention) && !!figure.isNegative === Number(mention.number) < 0);
  const named = [...mentions, ...onlyFigures].filter((each) => !('number' in each));
  return [
    NEGATION.test(line.text) && 'has a negation',
    mentions.some(hasOtherSign) && 'gives a figure with the wrong sign',
    !!labelled && lacksLabels(line, otherFigures(line.text, named)) && 'does not say which of its figures is which',
  ].filter((doubt) => doubt !== false);
}

function checkStatement(lines: readonly Line[], statement: Statement, reference: readonly Line[]): Finding {
  const { name, says: mentions, onlyFigures, without = [], once, labelled = {} } = statement;
  const readings = lines.map((line) => {
    const lacking = mentions.filter((mention) => !says(line.text, mention));
    const phrased = without.length > 0 ? withLabelsFirst(line.text) : line.text;
    const others = [
      ...(onlyFigures ? otherFigures(line.text, [...mentions, ...onlyFigures]) : []),
      ...without.filter((mention) => says(line.text, mention) && says(phrased, mention)).map(describeMention),
    ];
    return { line, lacking, others, doubts: lacking.length === 0 ? doubtsAbout(line, statement) : [] };
  });
  const [best, ...rest] = readings.sort(
    (a, b) =>
      a.lacking.length - b.lacking.length || a.others.length - b.others.length || a.doubts.length - b.doubts.length,
  );
  const findProblem = (): string | undefined => {
    if (!best || best.lacking.length === mentions.length) return 'it is not stated';
    const quoted = `the line ${quote(best.line.text)}`;
    if (best.lacking.length > 0) return `${quoted} lacks ${listOf(best.lacking.map(describeMention))}`;
    if (best.others.length > 0) return `${quoted} also gives ${listOf(best.others)}`;
    const names = (onlyFigures ?? []).flatMap((each) => ('words' in each ? each.words : []));
    const [swapped] = mislabelled(labelled, (label) => figuresAs(best.line, label, names));
    if (swapped) return `${quoted} gives ${swapped}`;
    // A doubt that the right copy raises too is the scenario's own way to say it.
    const excused = reference
      .filter(({ text }) => mentions.every((mention) => says(text, mention)))
      .flatMap((line) => doubtsAbout(line, statement));
    const doubt = best.doubts.find((each) => !excused.includes(each));
    if (doubt) return `${quoted} ${doubt}`;
    const second = rest.find(
      ({ lacking, others }) => lacking.length === 0 || (lacking[0] !== mentions[0] && others.length > 0),
    );
    return once && second ? `it also says ${quote(second.line.text)}` : undefined;
  };
  const expected = `state ${name}${mentions.length > 1 ? ' on one line' : ''}: ${listOf(mentions.map(describeMention))}`;
  return { rule: `fact:${name}`, expected, problem: findProblem() };
}

const NOWHERE: [rule: string, expected: string, isIn: (line: string) => boolean][] = [
  ['blank', 'have no blank left to fill in', (line) => BLANK.test(line)],
  ['currency', 'name no currency but US dollars', namesOtherCurrency],
];

/** `written` are a document's lines, or a table's rows with their cells set apart. `reference` are a right copy's. */
export function checkStatements(
  written: readonly string[],
  expected: ExpectedStatements,
  reference: readonly string[] = [],
): Finding[] {
  const { statements, never = [], onlyAmounts, labelled } = expected;
  const lines = readLines(written);
  const texts = lines.map(({ text }) => text);
  const absent = never.map(({ name, says: mention }): Finding => {
    const line = texts.find((each) => says(each, mention));
    const problem = line && `it says ${quote(line)}`;
    return { rule: `banned:${name}`, expected: `leave out ${name}: ${describeMention(mention)}`, problem };
  });
  const strays = NOWHERE.filter(([, , isIn]) => !reference.some(isIn)).map(([rule, expected, isIn]): Finding => {
    const line = texts.find(isIn);
    return { rule, expected, problem: line && `it says ${quote(line)}` };
  });
  const rightLines = readLines(reference);
  const given = statements.flatMap((each) => [...each.says, ...(each.onlyFigures ?? [])]);
  return [
    ...statements.map((statement) => checkStatement(lines, statement, rightLines)),
    ...absent,
    ...strays,
    ...(onlyAmounts ? [checkAmounts(texts, [...given, ...onlyAmounts])] : []),
    ...(labelled ? [checkLabels(texts, labelled)] : []),
  ];
}
