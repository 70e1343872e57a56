export type DecimalMark = '.' | ',';

const SPELLINGS: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^(?:\d*|\d{1,3}(?:,\d{3})+)(?:\.\d*)?$/,
  ',': /^(?:\d*|\d{1,3}(?:\.\d{3})+)(?:,\d*)?$/,
};

interface Grouping {
  /** Spaces and apostrophes may also set thousands apart. */
  spaced?: boolean;
  /** Grouped digits may start with a zero. Otherwise `0,250` can only be a quarter. */
  padded?: boolean;
}

/** `1250.5`, from `1,250.5` or `1.250,5`. Undefined unless these are the digits of a number with this decimal mark. */
export function plainDecimal(written: string, mark: DecimalMark, grouping: Grouping = {}): string | undefined {
  const thousands = mark === '.' ? ',' : '.';
  const text = grouping.spaced ? written.replace(/['’\s]/g, thousands) : written;
  if (!SPELLINGS[mark].test(text) || !/\d/.test(text)) return undefined;
  if (!grouping.padded && text.startsWith('0') && text.includes(thousands)) return undefined;
  return text.replaceAll(thousands, '').replace(',', '.');
}
