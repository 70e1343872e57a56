import { type DecimalMark, plainDecimal } from '../../values/decimal.ts';
import { Mistyped } from '../../values/typed.ts';
import { quoted } from './sheet.ts';

const CURRENCY = /US\$|[$€£¥₹]|(?<![a-z])(USD|EUR|GBP|CAD|AUD|CHF)(?![a-z])/i;

/** The sign or code of a currency other than the store's. */
export const foreignCurrencyIn = (cell: string): string | undefined =>
  CURRENCY.exec(cell)?.[0].replace(/US\$|\$|USD/i, '') || undefined;

const bare = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/^'/, '')
    .replace(CURRENCY, '')
    .trim()
    .replace(/^[−–]/, '-')
    .replace(/^\((.*)\)$/, '-$1');

const SIGNED = /^([-+]?) ?((?:[\d.,'’][\d.,'’ ]*)?)(e[-+]?\d{1,2})?$/i;

function readings(cell: string): Record<DecimalMark, number | undefined> {
  const [, sign, digits = '', exponent = ''] = SIGNED.exec(cell.length > 40 ? '' : bare(cell)) ?? [];
  const under = (mark: DecimalMark): number | undefined => {
    const plain = plainDecimal(digits, mark, { spaced: true });
    return plain ? Number(`${sign}${plain}${exponent}`) + 0 : undefined;
  };
  return { '.': under('.'), ',': under(',') };
}

/** The mark that these cells use, if those that can be read in one way only agree on it. */
export function decimalMarkOf(cells: Iterable<string>): DecimalMark | undefined {
  const seen = new Set<DecimalMark>();
  for (const cell of cells) {
    if (!/[.,]/.test(cell)) continue;
    const read = readings(cell);
    if ((read['.'] === undefined) !== (read[','] === undefined)) seen.add(read['.'] === undefined ? ',' : '.');
  }
  return seen.size === 1 ? [...seen][0] : undefined;
}

/** The mark in a bare figure such as `1,250`, where it could stand for decimals or for thousands. */
export const soleMarkIn = (cell: string): DecimalMark | undefined =>
  /^'?[1-9]\d{0,2}([.,])\d{3}$/.exec(cell)?.[1] as DecimalMark | undefined;

/** `mark` settles a cell such as `1,250`. Without one, that cell is refused. */
export function readNumber(cell: string, mark: DecimalMark | undefined): number {
  if (/^\d{1,15}(\.\d\d)?$/.test(cell)) return Number(cell);
  const read = readings(cell);
  const [first, second = first] = [read['.'], read[',']].filter((each) => each !== undefined);
  if (first === undefined) throw new Mistyped(`${quoted(cell)} is not a number.`);
  if (first === second) return first;
  if (mark) return read[mark] as number;
  throw new Mistyped(
    `${quoted(cell)} could be ${first} or ${second}. Write it without a thousands separator, and with at most two decimals.`,
  );
}
