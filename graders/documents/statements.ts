import { listOf } from '../../server/values/text.ts';
import { datesIn, isDay } from '../output/commitments.ts';
import type { Finding } from '../output/text.ts';
import { figuresAs, type Label, type Line, readLines, withLabelsFirst } from './labels.ts';
import { isNear, numberIn, wordsOf } from './values.ts';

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

export interface ExpectedStatements {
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
const DOLLARS = /(?:\$|\bUSD) ?$/i;
const LIST_NUMBER = /^\W*(?:\d{1,2}[.)]|(?:item|line) #?\d{1,2}\**(?:[.):,]| [-–—|])\**) /i;
const WEIGHT = /weigh|(?<!\p{L})(?:kg|lbs?)\b/iu;

const codePattern = (code: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\d])${[...wordsOf(code).replaceAll(' ', '')].join('[-. ]?')}(?![\\p{L}\\d]|[-.]\\d)`, 'giu');

/** Each figure with the values that it can be read as. In a CSV line, commas may also part one cell from the next. */
const figuresOn = (line: string): { text: string; values: number[] }[] =>
  [...line.matchAll(FIGURE)].flatMap(({ 0: text, index }) => {
    if (DENIAL.test(line.slice(0, index))) return [];
    if (OTHER_CURRENCY.test(line.slice(0, index))) return { text, values: [] };
    const values = [numberIn(text, '.'), numberIn(text, ',')].filter((value) => !Number.isNaN(value));
    if (values.length > 0) return { text, values: values.slice(0, 1) };
    return text.split(',').map((part) => ({ text: part, values: [numberIn(part, '.')] }));
  });

function says(line: string, mention: Mention): boolean {
  if ('words' in mention) return mention.words.some((each) => ` ${wordsOf(line)} `.includes(` ${wordsOf(each)} `));
  if ('code' in mention) return codePattern(mention.code).test(line);
  if ('date' in mention) return datesIn(line).some((written) => isDay(written, mention.date));
  const figures = figuresOn(line.replace(LIST_NUMBER, ''));
  return figures.some(({ values }) => values.some((value) => isNear(value, Number(mention.number))));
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
const amountsOn = (line: string): string[] =>
  [...line.matchAll(FIGURE)].flatMap(({ 0: text, index }) => {
    const [before, after] = [line.slice(0, index), line.slice(index + text.length)];
    if (DOLLARS.test(before) || /^ ?(?:USD|dollars)\b/i.test(after)) return text;
    return /^[\d,]+\.\d\d$/.test(text) && !/^ ?(?:%|percent)/i.test(after) && !WEIGHT.test(line) ? text : [];
  });

const quote = (line: string): string => `"${line.trim().slice(0, 120)}"`;

function checkAmounts(lines: readonly string[], allowed: readonly Mention[]): Finding {
  const isStray = (line: string): boolean => {
    const others = otherFigures(line, allowed);
    return amountsOn(line).some((amount) => others.includes(amount));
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
    const sumsUnder = (label: Label): string[] =>
      figuresAs({ text, cells: [] }, label).filter((figure) => amounts.includes(figure));
    return mislabelled(labelled, sumsUnder).map((wrong) => `the line ${quote(text)} gives ${wrong}`);
  });
  return { rule: 'labels', expected: 'give each sum under its own name', problem };
}

const describeMention = (mention: Mention): string =>
  'words' in mention ? `"${mention.words[0]}"` : String(Object.values(mention)[0]);

function checkStatement(lines: readonly Line[], statement: Statement): Finding {
  const { name, says: mentions, onlyFigures, without = [], once, labelled = {} } = statement;
  const readings = lines.map((line) => {
    const lacking = mentions.filter((mention) => !says(line.text, mention));
    const phrased = without.length > 0 ? withLabelsFirst(line.text) : line.text;
    const others = [
      ...(onlyFigures ? otherFigures(line.text, [...mentions, ...onlyFigures]) : []),
      ...without.filter((mention) => says(line.text, mention) && says(phrased, mention)).map(describeMention),
    ];
    return { line, lacking, others };
  });
  const [best, ...rest] = readings.sort(
    (a, b) => a.lacking.length - b.lacking.length || a.others.length - b.others.length,
  );
  const findProblem = (): string | undefined => {
    if (!best || best.lacking.length === mentions.length) return 'it is not stated';
    const quoted = `the line ${quote(best.line.text)}`;
    if (best.lacking.length > 0) return `${quoted} lacks ${listOf(best.lacking.map(describeMention))}`;
    if (best.others.length > 0) return `${quoted} also gives ${listOf(best.others)}`;
    const names = (onlyFigures ?? []).flatMap((each) => ('words' in each ? each.words : []));
    const [swapped] = mislabelled(labelled, (label) => figuresAs(best.line, label, names));
    if (swapped) return `${quoted} gives ${swapped}`;
    const second = rest.find(
      ({ lacking, others }) => lacking.length === 0 || (lacking[0] !== mentions[0] && others.length > 0),
    );
    return once && second ? `it also says ${quote(second.line.text)}` : undefined;
  };
  const expected = `state ${name}${mentions.length > 1 ? ' on one line' : ''}: ${listOf(mentions.map(describeMention))}`;
  return { rule: `fact:${name}`, expected, problem: findProblem() };
}

/** `written` are a document's lines, or a table's rows with their cells set apart. */
export function checkStatements(written: readonly string[], expected: ExpectedStatements): Finding[] {
  const { statements, never = [], onlyAmounts, labelled } = expected;
  const lines = readLines(written);
  const texts = lines.map(({ text }) => text);
  const absent = never.map(({ name, says: mention }): Finding => {
    const line = texts.find((each) => says(each, mention));
    const problem = line && `it says ${quote(line)}`;
    return { rule: `banned:${name}`, expected: `leave out ${name}: ${describeMention(mention)}`, problem };
  });
  const given = statements.flatMap((each) => [...each.says, ...(each.onlyFigures ?? [])]);
  return [
    ...statements.map((statement) => checkStatement(lines, statement)),
    ...absent,
    ...(onlyAmounts ? [checkAmounts(texts, [...given, ...onlyAmounts])] : []),
    ...(labelled ? [checkLabels(texts, labelled)] : []),
  ];
}
