import type { z } from 'zod';
import type { DecimalMark } from '../../values/decimal.ts';
import { type Cents, formatMoney, MAX_AMOUNT } from '../../values/money.ts';
import { distinctTags, listOf } from '../../values/text.ts';
import { Mistyped } from '../../values/typed.ts';
import { MAX_GRAMS, MAX_NAME, MAX_TAGS, product, tag, variant } from '../catalog/records.ts';
import { MAX_QUANTITY } from '../inventory/records.ts';
import { unguardCode, unguardText } from './formula-guard.ts';
import type { GridRow } from './grid.ts';
import { htmlToText, MAX_HTML_TAGS, readablePart } from './html.ts';
import type { Layout } from './layouts.ts';
import { foreignCurrencyIn, readNumber, soleMarkIn } from './numbers.ts';
import { cut, type Notes, quoted } from './sheet.ts';

/** What the rows of one file share. */
export interface Reading {
  layout: Layout;
  separator: string;
  /** The decimal mark that the file's figures show. WooCommerce writes only prices with the shop's own, so there they alone count. */
  mark: DecimalMark | undefined;
  /** The one that the weights show. */
  weightMark: DecimalMark | undefined;
  notes: Notes;
}

export const tidyLine = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

export const tidyParagraphs = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[^\P{Cc}\n\t]|\u00a0/gu, ' ')
    .trim();

const isWhole = (number: number): boolean => Math.abs(number - Math.round(number)) < 1e-6;

const NOT_STOCKED = /^'?not[\s_-]stocked$/i;

const figure = (number: number): string => number.toLocaleString('en-US');

/**
 * Reads a row's cells by field. A cell that cannot be read is noted as an error, and comes back undefined. One that a
 * platform may export and the store cannot hold is mended or left out, with a warning.
 */
export class Row {
  readonly number: number;
  readonly #cells: readonly string[];

  constructor(
    { number, cells }: GridRow,
    readonly reading: Reading,
  ) {
    this.number = number;
    this.#cells = cells;
  }

  /** A field's name, or the position of a column that has none. */
  #position(field: string | number): number {
    return typeof field === 'number' ? field : (this.reading.layout.positions.get(field) ?? -1);
  }

  cell(field: string | number): string | undefined {
    const position = this.#position(field);
    return position < 0 ? undefined : this.#cells[position];
  }

  /** The positions of its cells that hold anything, in columns that the layout does not have. */
  get unknown(): number[] {
    return this.#cells.flatMap((cell, position) => (cell && this.reading.layout.unknown.has(position) ? position : []));
  }

  column(field: string | number): string | undefined {
    return this.reading.layout.header[this.#position(field)];
  }

  error(field: string | number, message: string): undefined {
    this.reading.notes.error(this.number, this.column(field), message);
    return undefined;
  }

  warn(field: string | number, message: string): undefined {
    this.reading.notes.warn(this.number, this.column(field), message);
    return undefined;
  }

  #cutTo(field: string, text: string, { maxLength }: z.ZodString): string {
    if (maxLength === null || text.length <= maxLength) return text;
    this.warn(field, `The text is cut, as the store keeps ${figure(maxLength)} characters.`);
    return cut(text, maxLength).trim();
  }

  fitted(field: string, text: string, schema: z.ZodString): string | undefined {
    if (text === '') return text;
    const { data, error } = schema.safeParse(this.#cutTo(field, text, schema));
    return error ? this.error(field, error.issues[0]?.message ?? '') : data;
  }

  line(field: string, schema: z.ZodString): string | undefined {
    const cell = this.cell(field);
    return cell && this.fitted(field, tidyLine(unguardText(cell)), schema);
  }

  /** Text that is cut to the length that the store keeps. */
  prose(field: string, schema: z.ZodString, clean: (text: string) => string = tidyParagraphs): string | undefined {
    const cell = this.cell(field);
    return cell && this.#cutTo(field, clean(unguardText(cell)), schema);
  }

  html(field: string, prepare = (html: string): string => html): string | undefined {
    const cell = this.cell(field) ?? '';
    if (readablePart(cell) !== cell) this.warn(field, `The text is cut after ${figure(MAX_HTML_TAGS)} HTML tags.`);
    return this.prose(field, product.shape.description, (html) => tidyParagraphs(htmlToText(prepare(html))));
  }

  sku(): string | undefined {
    const cell = this.cell('sku');
    if (cell && /^\d([.,]\d+)?E\+\d+$/i.test(cell)) {
      return this.warn(
        'sku',
        'A spreadsheet has shortened this SKU to the form 1.2E+11, so it is left out. Format the column as text and enter it again.',
      );
    }
    return cell && this.fitted('sku', tidyLine(unguardCode(cell)), variant.shape.sku);
  }

  tags(split: (cell: string) => string[]): string[] | undefined {
    const cell = this.cell('tags');
    if (cell === undefined) return undefined;
    const written = split(unguardText(cell)).map(tidyLine).filter(Boolean);
    const kept = written.slice(0, MAX_TAGS).filter((each) => tag.safeParse(each).success);
    if (kept.length < written.length) {
      this.warn(
        'tags',
        `Some tags are left out: the store keeps ${MAX_TAGS}, of up to ${MAX_NAME} characters and without commas.`,
      );
    }
    return distinctTags(kept);
  }

  /** What a keyword stands for. */
  choice<T>(field: string, meanings: Readonly<Record<string, T>>): T | undefined {
    const word = unguardCode(this.cell(field) ?? '')
      .toLowerCase()
      .replace(/(?<=\d)[.,]0+$/, '');
    if (word === '') return undefined;
    if (Object.hasOwn(meanings, word)) return meanings[word];
    return this.error(field, `${quoted(this.cell(field) ?? '')} is none of ${listOf(Object.keys(meanings))}.`);
  }

  /** `mark` settles a cell that can be read in two ways. */
  #number(field: string | number, mark: DecimalMark | undefined): number | undefined {
    const cell = this.cell(field);
    if (!cell) return undefined;
    try {
      return readNumber(cell, mark);
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      return this.error(field, error.message);
    }
  }

  get #isWooCommerce(): boolean {
    return this.reading.layout.format === 'woocommerce';
  }

  #markOfAmount(field: string, cell: string): DecimalMark | undefined {
    const { mark, separator } = this.reading;
    const own = this.#isWooCommerce ? soleMarkIn(cell) : undefined;
    if (!own) return mark ?? (separator === ',' && cell.includes(',') ? '.' : undefined);
    if (field === 'cost' && own === '.' && separator === ',') return own;
    // WooCommerce writes no thousands sign, but a spreadsheet that has saved the file with semicolons may.
    const taken = mark ?? (own === '.' && separator === ';' ? undefined : own);
    if (taken && mark !== own) {
      const meaning =
        taken === own
          ? 'the decimal mark, as WooCommerce writes it'
          : 'a thousands sign, as other prices have another decimal mark';
      this.warn(field, `In an amount such as 1${own}250, "${own}" is read as ${meaning}.`);
    }
    return taken;
  }

  #markOfWeight(cell: string, gramsInUnit: number): DecimalMark | undefined {
    const { mark, weightMark, separator } = this.reading;
    if (!this.#isWooCommerce) return mark ?? (separator === ',' ? '.' : undefined);
    // WooCommerce writes every weight with a point. A spreadsheet may group digits with one, above all in grams.
    const mayGroup = weightMark === ',' || (separator === ';' && gramsInUnit === 1 && !weightMark);
    if (cell.includes('.')) return mayGroup ? undefined : '.';
    return weightMark ?? mark;
  }

  /** Null for a blank cell. */
  amount(field: string): Cents | null | undefined {
    const cell = this.cell(field);
    if (!cell) return cell === '' ? null : undefined;
    const number = this.#number(field, this.#markOfAmount(field, cell));
    if (number === undefined) return undefined;
    if (number < 0) return this.error(field, `${quoted(cell)} is not an amount, as it is below zero.`);
    // A platform keeps more decimals than it shows, as for a price before tax.
    const cents = Math.round(Number((number * 100).toFixed(6)));
    if (cents > MAX_AMOUNT) return this.warn(field, `An amount above ${formatMoney(MAX_AMOUNT)} is left out.`);
    const currency = foreignCurrencyIn(cell);
    if (currency) this.warn(field, `The store counts in dollars. An amount in ${currency} keeps its figure.`);
    if (cents / 100 !== number) this.warn(field, 'An amount with more than two decimals is rounded to the cent.');
    return cents;
  }

  grams(field: string, gramsInUnit = 1): number | undefined {
    const number = this.#number(field, this.#markOfWeight(this.cell(field) ?? '', gramsInUnit));
    if (number === undefined) return undefined;
    const grams = Math.round(number * gramsInUnit);
    if (number >= 0 && grams <= MAX_GRAMS) return grams;
    return this.warn(field, `A weight that is not from 0 to ${figure(MAX_GRAMS / 1000)} kg is left out.`);
  }

  #markOfQuantity(cell: string): DecimalMark | undefined {
    // Units are whole, so the sign that groups digits where this separator is used is no decimal mark.
    const [grouping, mark] = this.reading.separator === ';' ? (['.', ','] as const) : ([',', '.'] as const);
    return this.reading.mark ?? (cell.includes(grouping) ? mark : undefined);
  }

  /** Null for "not stocked". */
  quantity(field: string | number): number | null | undefined {
    const cell = this.cell(field) ?? '';
    if (NOT_STOCKED.test(cell)) return null;
    const number = this.#number(field, this.#markOfQuantity(cell));
    if (number === undefined) return undefined;
    // A WooCommerce shop may sell by the metre or the kilogram.
    if (!(isWhole(number) || this.#isWooCommerce) || /\p{Sc}/u.test(cell)) {
      return this.error(field, `${quoted(cell)} is not a whole number of units.`);
    }
    if (number < 0) this.warn(field, 'The store has no negative stock, so a negative quantity is stocked as 0.');
    if (number > MAX_QUANTITY) this.warn(field, `The store stocks ${figure(MAX_QUANTITY)} units at most.`);
    if (isWhole(number)) return Math.round(number) + 0;
    this.warn(field, 'The store counts whole units, so a fraction is rounded down.');
    return number;
  }

  /** A quantity that is only compared, so that one which cannot be read is no error. It is then NaN. */
  reported(field: string): number | undefined {
    const cell = this.cell(field);
    if (!cell) return undefined;
    try {
      return NOT_STOCKED.test(cell) ? 0 : readNumber(cell, this.#markOfQuantity(cell));
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      return Number.NaN;
    }
  }
}
