// Which figure a document gives as what: by the heading of its column, or by the words beside it.

import { rowsOf, SEPARATORS } from '../../server/values/csv.ts';
import { wordsOf } from '../output/words.ts';

const NET = '(?: (?:after|less|net of|before) discounts?)?';
const ADJECTIVES = '(?:(?:line|item|net|gross|customs|declared|extended|discounted|total) )*';

/** Each must match a whole label, so that one in other words counts as no label and is never misread. */
const LABELS = {
  quantity: '(?:total |no of |number of )?(?:qty|quantity|units|pcs|pieces)(?: (?:units|pcs|shipped|ordered))?',
  'unit price': `(?:list |net |gross )?(?:unit (?:price|value|cost)|(?:price|value|cost) (?:each|(?:per )?unit|per (?:item|piece)))${NET}`,
  // Either for one unit or for all.
  price: 'price|item value',
  discount: '(?:line |item |unit |total )?(?:discounts?|disc)(?: amount| per unit)?',
  // A table may have both: "Value" for one unit, and "Total" for all.
  value: `(?!item value$)${ADJECTIVES}(?:value|total)${NET}(?: for the whole quantity)?`,
  'line total': `${ADJECTIVES}(?:total(?: value| price| amount)?|(?:line|extended) (?:value|price|amount))${NET}`,
  amount: 'amount',
  'HS code': '(?:hs|hts|tariff|commodity)(?: code| no| number)?',
  subtotal: '(?:order )?sub ?total',
  shipping: '(?:order )?shipping(?: costs?| charges?)?',
  tax: '(?:order |sales )?tax(?:es)?',
  'order total': 'order total',
};
export type Label = keyof typeof LABELS;
export const LABEL_NAMES = Object.keys(LABELS) as Label[];

/** A currency or a rate is no part of a label, as in "Value (USD)" and "Discount (10%)". */
const labelIn = (text: string): string => wordsOf(text.replace(/\b(?:in )?(?:usd|us|dollars)\b|(?<!\d)\d+ ?%/gi, ''));

const PATTERNS = new Map(LABEL_NAMES.map((label) => [label, new RegExp(`^(?:${LABELS[label]})$`)]));

/** The labels that these words may be. */
function labelsFor(text: string): Label[] {
  const words = labelIn(text);
  return LABEL_NAMES.filter((label) => PATTERNS.get(label)?.test(words));
}

const isAnyLabel = (text: string): boolean => labelsFor(text).length > 0;

const ROW_NUMBER = /^(?:(?:line|item|row|pos|position|ln|s n|s|sl|sr|serial)(?: (?:item|no|nr|number))?|no|nr)$/;

const isRowNumber = (heading: string, text: string): boolean =>
  /^\d\d?$/.test(text) && ROW_NUMBER.test(wordsOf(heading.replace('#', ' no ')));

/** A longer line is no row of a table. */
const LONGEST_ROW = 1000;

interface Cell {
  text: string;
  /** Only where spaces line the columns up. */
  start?: number;
}

const SPACES = ' ';

function cellsOf(line: string, separator: string): Cell[] {
  if (line.length > LONGEST_ROW) return [];
  if (separator === SPACES)
    return [...line.matchAll(/(?:\$ +)?\S+(?: \S+)*/g)].map(({ 0: text, index }) => ({ text, start: index }));
  const cells = rowsOf(line, separator)?.[0] ?? [];
  // Several tabs may only be there to line a column up.
  return cells.filter((text) => text || separator !== '\t').map((text) => ({ text }));
}

/** Cells that ran together in one line and not in the other would put the rest under the wrong headings. */
const linesUp = (header: readonly Cell[], row: readonly Cell[]): boolean =>
  header.length === row.length &&
  row.every(({ text, start }, at) => {
    const [left, right] = [header[at - 1], header[at + 1]];
    if (start === undefined) return true;
    return start >= (left?.start ?? 0) + (left?.text.length ?? 0) && start + text.length <= (right?.start ?? Infinity);
  });

/** A line of a document, with the heading of each cell where it is a row of a table. */
export interface Line {
  text: string;
  cells: { heading: string; text: string }[];
}

interface Table {
  separator: string;
  header: Cell[];
  /** The cells are set apart, but their headings cannot be relied on. */
  isInDoubt: boolean;
  /** The line of the header. */
  at: number;
  /** Which cells of the first row hold figures, and whether other lines have come since. */
  first?: { shape: string; isInterrupted: boolean };
}

function tableAt(lines: readonly string[], at: number): Table | undefined {
  const isWords = (line = ''): boolean => /^\D+$/.test(labelIn(line));
  if (!isWords(lines[at])) return undefined;
  for (const separator of [...SEPARATORS.filter((each) => lines[at]?.includes(each)), SPACES]) {
    const header = cellsOf(lines[at] ?? '', separator);
    if (header.length < 3 || !header.some(({ text }) => isAnyLabel(text))) continue;
    // Half of a heading that is wrapped over two lines may read as another.
    const isWrapped = [lines[at - 1] ?? '', lines[at + 1] ?? ''].some(
      (line) => isWords(line) && (cellsOf(line, separator).length > 1 || (separator === SPACES && /^\s/.test(line))),
    );
    const isSentence = /^and .*\.$/.test(header.at(-1)?.text ?? '');
    return { separator, header, at, isInDoubt: isWrapped || isSentence };
  }
  return undefined;
}

/** After a break, a row with its figures in other columns may belong to another table, one without a known header. */
function continues(table: Table, row: readonly Cell[]): boolean {
  const figures = row.map(({ text }) => /\d/.test(text));
  if (figures.includes(true)) table.first ??= { shape: figures.join(), isInterrupted: false };
  return !table.first?.isInterrupted || table.first.shape === figures.join();
}

/** A row's text has its cells set apart, so that no comma joins two figures, and is without its number. */
export function readLines(lines: readonly string[]): Line[] {
  let table: Table | undefined;
  return lines.map((text, at): Line => {
    const next = tableAt(lines, at);
    const isSecondHalf = table?.isInDoubt && table.at === at - 1 && table.header.length > (next?.header.length ?? 0);
    if (next && !isSecondHalf) table = next;
    if (!table) return { text, cells: [] };
    const { header, separator } = table;
    const row = cellsOf(text, separator);
    if (!linesUp(header, row)) {
      if (table.first) table.first.isInterrupted = true;
      return { text, cells: [] };
    }
    const cells = row.map((cell, column) => ({ heading: header[column]?.text ?? '', text: cell.text }));
    const first = cells.find((cell) => cell.text);
    const kept = cells.filter((cell) => !(cell === first && isRowNumber(cell.heading, cell.text)));
    const isRewritten = kept.length < cells.length || (separator === ',' && !text.includes(', '));
    return {
      text: isRewritten ? kept.map((cell) => cell.text).join(' | ') : text,
      cells: at > table.at && !table.isInDoubt && continues(table, row) ? kept : [],
    };
  });
}

const ONE_FIGURE = /^(\D*)(\d(?:[\d.,]*\d)?)(\D*)$/;

/** After the name of a sum that has no figure yet, a comma or a dash goes on with the label: "Subtotal - discount". */
const OPEN_LABEL =
  '(?:^|[|;\\t]|, )[^\\d|;\\t,]{0,60}(?<!\\b(?:free|no) )\\b(?:subtotal|price|discounts?|shipping|tax)';
const PART_END = new RegExp(`([|;\\t]|(?=, | [-–—] )(?<!${OPEN_LABEL})(?:, | [-–—] ))`, 'i');

/** The only figure in this text, if it is no percentage, and the words around it. */
function figureIn(text: string): { figure: string; before: string; after: string } | undefined {
  const [, before = '', figure, after = ''] = ONE_FIGURE.exec(text) ?? [];
  // "Total (goods, tax)" leaves "tax)", which is only the end of a label.
  if (!figure || after.includes('%') || /^[^(]*\)/.test(before)) return undefined;
  return { figure, before, after: after.replace('+', ' plus ').replace('/', ' per ') };
}

/** Puts a label that follows its figure in front of it, so that it cannot be read with the next figure. */
export const withLabelsFirst = (text: string): string =>
  text
    .split(PART_END)
    .map((part) => {
      const found = figureIn(part);
      return found && !labelIn(found.before) && isAnyLabel(found.after) ? `${found.after} ${found.figure}` : part;
    })
    .join('');

/**
 * The figures that a line gives under this label. Words beside a figure go before the heading above it, unless they are
 * part of one of `names`, as in "Coasters, 4 pieces".
 */
export function figuresAs({ text, cells }: Line, label: Label, names: readonly string[] = []): string[] {
  const parts = [text, ...text.split(PART_END)].map((part) => ({ heading: '', text: part }));
  return [...cells, ...parts].flatMap((cell) => {
    const found = figureIn(cell.text);
    if (!found) return [];
    const beside = labelIn(`${found.before} ${found.after}`);
    if (beside && names.some((name) => wordsOf(name).includes(wordsOf(cell.text)))) return [];
    return labelsFor(beside || cell.heading).includes(label) ? found.figure : [];
  });
}
