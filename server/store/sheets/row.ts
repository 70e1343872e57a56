import { createHash } from 'node:crypto';
import type { z } from 'zod';
import type { DecimalMark } from '../../values/decimal.ts';
import type { Cents } from '../../values/money.ts';
import { distinctTags, fold, listOf, slug } from '../../values/text.ts';
import { Mistyped } from '../../values/typed.ts';
import { product, tag, variant } from '../catalog/records.ts';
import { MAX_QUANTITY } from '../inventory/records.ts';
import { unguardCode, unguardText } from './formula-guard.ts';
import type { GridRow } from './grid.ts';
import { htmlToText, MAX_HTML } from './html.ts';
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

/** The store's handles are plain ASCII. One that loses letters on the way gets a suffix, which keeps it apart. */
export function handleFrom(text: string): string {
  const plain = slug(text);
  if (plain && plain.length <= 120 && !/[^\P{L}a-z]/u.test(fold(text))) return plain;
  return slug(`${plain.slice(0, 100)} ${createHash('sha256').update(fold(text)).digest('hex').slice(0, 8)}`);
}

const isWhole = (number: number): boolean => Math.abs(number - Math.round(number)) < 1e-6;

const MAX_TAGS = 50;

/** Reads a row's cells by field. A cell that cannot be read is noted as an error, and comes back undefined. */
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

  fitted(field: string, text: string, schema: z.ZodString): string | undefined {
    if (text === '') return text;
    const { data, error } = schema.safeParse(text);
    return error ? this.error(field, error.issues[0]?.message ?? '') : data;
  }

  line(field: string, schema: z.ZodString): string | undefined {
    const cell = this.cell(field);
    return cell && this.fitted(field, tidyLine(unguardText(cell)), schema);
  }

  /** Text that is cut to the length that the store keeps. */
  prose(field: string, schema: z.ZodString, clean: (text: string) => string = tidyParagraphs): string | undefined {
    const cell = this.cell(field);
    if (!cell) return cell;
    const [text, limit] = [clean(unguardText(cell)), schema.maxLength ?? 0];
    if (text.length > limit || cell.length > MAX_HTML) {
      this.warn(field, `The text is cut, as the store keeps ${limit.toLocaleString('en-US')} characters.`);
    }
    return cut(text, limit).trim();
  }

  html(field: string, prepare = (html: string): string => html): string | undefined {
    return this.prose(field, product.shape.description, (html) => tidyParagraphs(htmlToText(prepare(html))));
  }

  handle(): string | undefined {
    const written = unguardCode(this.cell('handle') ?? '');
    if (!written) return undefined;
    const handle = handleFrom(written);
    if (handle !== written.toLowerCase())
      this.warn('handle', 'The handle is respelt in letters a to z, digits and hyphens.');
    return handle;
  }

  sku(): string | undefined {
    const cell = this.cell('sku');
    if (cell && /^\d([.,]\d+)?E\+\d+$/i.test(cell)) {
      return this.error(
        'sku',
        `A spreadsheet has shortened this SKU to ${cell}. Format the column as text and enter it again.`,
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
        `Some tags are left out: the store keeps ${MAX_TAGS}, of up to 40 characters and without commas.`,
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
    // WooCommerce keeps more decimals than it shows, as for a price before tax.
    if (number < 0 || number > 999_999.99 || !(isWhole(number * 100) || this.#isWooCommerce)) {
      return this.error(field, `${quoted(cell)} is not an amount from 0.00 to 999999.99 with at most two decimals.`);
    }
    const currency = foreignCurrencyIn(cell);
    if (currency) this.warn(field, `The store counts in dollars. An amount in ${currency} keeps its figure.`);
    if (!isWhole(number * 100)) this.warn(field, 'An amount with more than two decimals is rounded to the cent.');
    return Math.round(Number((number * 100).toFixed(6)));
  }

  grams(field: string, gramsInUnit = 1): number | undefined {
    const number = this.#number(field, this.#markOfWeight(this.cell(field) ?? '', gramsInUnit));
    if (number === undefined) return undefined;
    const grams = Math.round(number * gramsInUnit);
    return number >= 0 && grams <= 1_000_000 ? grams : this.error(field, 'A weight is from 0 to 1,000 kg.');
  }

  /** Null for "not stocked". */
  quantity(field: string | number): number | null | undefined {
    const cell = this.cell(field) ?? '';
    if (/^'?not[\s_-]stocked$/i.test(cell)) return null;
    // Units are whole, so the sign that groups digits where this separator is used is no decimal mark.
    const [grouping, mark] = this.reading.separator === ';' ? (['.', ','] as const) : ([',', '.'] as const);
    const number = this.#number(field, this.reading.mark ?? (cell.includes(grouping) ? mark : undefined));
    if (number === undefined) return undefined;
    if (!isWhole(number) || Math.abs(number) > MAX_QUANTITY || /\p{Sc}/u.test(cell)) {
      return this.error(field, `${quoted(cell)} is not a whole number of units up to 1,000,000.`);
    }
    if (number < 0) this.warn(field, 'The store has no negative stock, so a negative quantity is stocked as 0.');
    return Math.round(number) + 0;
  }
}
