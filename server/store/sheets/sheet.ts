import type { Cents } from '../../values/money.ts';
import { plural } from '../../values/text.ts';
import type { ProductStatus } from '../catalog/records.ts';
import { MAX_QUANTITY } from '../inventory/records.ts';

// What a merchant's file says. A field is undefined where the file has no column for it, or leaves blank a value that
// cannot be empty, such as a price. Every value that is there fits the store's records.

export const SHEET_FORMATS = ['shopify-products', 'shopify-inventory', 'woocommerce'] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

export const FORMAT_NAMES: Readonly<Record<SheetFormat, string>> = {
  'shopify-products': 'Shopify product file',
  'shopify-inventory': 'Shopify inventory file',
  woocommerce: 'WooCommerce product file',
};

export interface Note {
  /** As a spreadsheet numbers it. */
  row: number;
  /** As the file spells it. Null if the note is about the whole row. */
  column: string | null;
  message: string;
  /** How many further rows the same warning holds for. */
  more?: number;
}

export interface SheetStock {
  row: number;
  column: string;
  /** Undefined in a product file, which names no location. */
  location?: string;
  /** The cell's own figure, which the store may hold differently: see `unitsOf`. Null for "not stocked". */
  quantity: number | null;
  counts: 'onHand' | 'available';
  /** What was on hand when the file was exported, in a layout that has a current and a new quantity. */
  current?: number | null;
  /** The new quantity was left blank, so `quantity` is the current one and asks for no change. */
  unchanged?: boolean;
  /** The file says that shoppers cannot buy it, whatever its quantity. */
  soldOut?: boolean;
  /** Figures that the file only reports. */
  reported?: { column: string; figure: Figure; units: number }[];
}

export const FIGURES = ['incoming', 'unavailable', 'committed', 'available'] as const;
export type Figure = (typeof FIGURES)[number];

/** What the store holds for a quantity in a file. Null for "not stocked". */
export function unitsOf({ quantity, soldOut }: SheetStock): number | null {
  if (soldOut) return 0;
  return quantity === null ? null : Math.min(Math.max(0, Math.floor(quantity)), MAX_QUANTITY);
}

export interface SheetVariant {
  row: number;
  /** Undefined, too, where an earlier variant has the same one. */
  sku?: string;
  options?: string[];
  price?: Cents;
  compareAt?: Cents | null;
  cost?: Cents | null;
  weightGrams?: number;
  offered?: boolean;
  tracked?: boolean;
  stock: SheetStock[];
}

export interface SheetProduct {
  row: number;
  handle?: string;
  title?: string;
  /** Plain text. */
  description?: string;
  vendor?: string;
  productType?: string;
  tags?: string[];
  status?: ProductStatus;
  /** It is a draft only since the file keeps it from shoppers, so an archived product stays archived. */
  unpublished?: boolean;
  seoTitle?: string;
  seoDescription?: string;
  optionNames?: string[];
  /** Empty for a product that is not sold by itself, or in a file that says nothing of variants. */
  variants: SheetVariant[];
}

export interface Sheet {
  format: SheetFormat;
  products: SheetProduct[];
  /** The sum of the quantity cells, or null with none. */
  quantity: number | null;
  /** The file's name for each field that it has a column for. */
  columns: Readonly<Record<string, string>>;
  warnings: Note[];
  /** With any of these, `products` is incomplete and must not be used. */
  errors: Note[];
}

/** Collects notes. A warning that many rows share is kept once. */
export class Notes {
  readonly errors: Note[] = [];
  readonly #warnings = new Map<string, Note>();

  error(row: number, column: string | null | undefined, message: string): void {
    this.errors.push({ row, column: column ?? null, message });
  }

  warn(row: number, column: string | null | undefined, message: string): void {
    const first = this.#warnings.get(`${column}\n${message}`);
    if (first) first.more = (first.more ?? 0) + 1;
    else this.#warnings.set(`${column}\n${message}`, { row, column: column ?? null, message });
  }

  get inOrder(): Pick<Sheet, 'warnings' | 'errors'> {
    const byRow = (a: Note, b: Note): number => a.row - b.row;
    return { warnings: [...this.#warnings.values()].sort(byRow), errors: this.errors.toSorted(byRow) };
  }
}

export const rowsOf = ({ row, more }: Note): string => `${row}${more ? ` and ${plural(more, 'other')}` : ''}`;

/** `Row 7, Variant Price: ...` */
export const describeNote = (note: Note): string =>
  `Row ${rowsOf(note)}${note.column ? `, ${note.column}` : ''}: ${note.message}`;

/** A cell's text, short enough for a message. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${cut(text, 59)}…` : text}"`;

/** The start of a text, without half a character at its end. */
export const cut = (text: string, length: number): string => text.slice(0, length).replace(/\p{Cs}$/u, '');
