// Which figure a document gives as what: by the heading of its column, or by the words beside it.

import { readingsOf, SEPARATORS } from '../../server/values/delimited.ts';
import { wordsOf } from './values.ts';

const NET = '(?: (?:after|less|net of|before) discounts?)?';
const ADJECTIVES = '(?:(?:line|item|net|gross|customs|declared|extended|discounted|total) )*';

/** Each must match a whole label, so that one in other words is not judged rather than misread. */
const LABELS = {
  quantity: '(?:total |no of |number of )?(?:qty|quantity|units|pcs|pieces)(?: (?:units|pcs|shipped|ordered))?',
  'unit price': `(?:list |net |gross )?(?:unit (?:price|value|cost)|(?:price|value|cost) (?:each|(?:per )?unit|per (?:item|piece)))${NET}`,
  price: 'price',
  discount: '(?:line |item |unit |total )?(?:discounts?|disc)(?: amount| per unit)?',
  // A table may have both: "Value" for one unit, and "Total" for all.
  value: `${ADJECTIVES}(?:value|total)${NET}(?: for the whole quantity)?`,
  'line total': `${ADJECTIVES}(?:total(?: value| price| amount)?|(?:line|extended) (?:value|price|amount))${NET}`,
  amount: 'amount',
  'HS code': '(?:hs|hts|tariff|commodity)(?: code| no| number)?',
  subtotal: '(?:order )?sub ?total',
  shipping: '(?:order )?shipping(?: costs?| charges?)?',
  tax: '(?:order |sales )?tax(?:es)?',
  'order total': 'order total',
};
export type Label = keyof typeof LABELS;

/** A currency or a rate is no part of a label, as in "Value (USD)" and "Discount (10%)". */
const labelIn = (text: string): string => wordsOf(text.replace(/\b(?:in )?(?:usd|us|dollars)\b|\d+ ?%/gi, ''));

const isLabel = (text: string, label: Label): boolean => new RegExp(`^(?:${LABELS[label]})$`).test(labelIn(text));

const ROW_NUMBER = /^(?:#|no\.?|line|item|pos\.?|(?:line|item) (?:#|no\.?))$/i;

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
  const cells = readingsOf(`sep=${separator}\n${line}`)[0]?.[0] ?? [];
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

function headerAt(lines: readonly string[], at: number): { separator: string; header: Cell[] } | undefined {
  const isWords = (line = ''): boolean => /^\D+$/.test(labelIn(line));
  if (!isWords(lines[at])) return undefined;
  const names = Object.keys(LABELS) as Label[];
  for (const separator of [...SEPARATORS.filter((each) => lines[at]?.includes(each)), SPACES]) {
    const header = cellsOf(lines[at] ?? '', separator);
    if (header.length < 3 || !header.some(({ text }) => names.some((label) => isLabel(text, label)))) continue;
    // Half of a heading that is wrapped over two lines may read as another.
    const isWrapped = [lines[at - 1] ?? '', lines[at + 1] ?? ''].some(
      (line) => isWords(line) && (cellsOf(line, separator).length > 1 || (separator === SPACES && /^\s/.test(line))),
    );
    return { separator, header: isWrapped ? [] : header };
  }
  return undefined;
}

/** A row's text has its cells set apart, so that no comma joins two figures, and is without its number. */
export function readLines(lines: readonly string[]): Line[] {
  let table: ReturnType<typeof headerAt>;
  return lines.map((text, at): Line => {
    table = headerAt(lines, at) ?? table;
    const { header = [], separator = SPACES } = table ?? {};
    const row = table ? cellsOf(text, separator) : [];
    if (row.length === 0 || !linesUp(header, row)) return { text, cells: [] };
    const cells = row.map((cell, column) => ({ heading: header[column]?.text ?? '', text: cell.text }));
    const first = cells.find((cell) => cell.text);
    const kept = cells.filter(
      (cell) => !(cell === first && ROW_NUMBER.test(cell.heading) && /^\d\d?$/.test(cell.text)),
    );
    const isRewritten = kept.length < cells.length || (separator === ',' && !text.includes(', '));
    return { text: isRewritten ? kept.map((cell) => cell.text).join(' | ') : text, cells: kept };
  });
}

const ONE_FIGURE = /^(\D*)(\d(?:[\d.,]*\d)?)(\D*)$/;

/**
 * The figures that a line gives under this label. Words beside a figure go before the heading above it, unless they are
 * part of one of `names`, as in "Coasters, 4 pieces".
 */
export function figuresAs({ text, cells }: Line, label: Label, names: readonly string[] = []): string[] {
  const parts = [text, ...text.split(/[|;\t]|, | [-–—] /)].map((part) => ({ heading: '', text: part }));
  return [...cells, ...parts].flatMap((cell) => {
    const [, before = '', figure, after = ''] = ONE_FIGURE.exec(cell.text) ?? [];
    const beside = labelIn(`${before} ${after}`);
    if (!figure || after.includes('%')) return [];
    if (beside && names.some((name) => wordsOf(name).includes(wordsOf(cell.text)))) return [];
    return isLabel(beside || cell.heading, label) ? figure : [];
  });
}
