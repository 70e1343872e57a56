// A spreadsheet runs a cell that starts like a formula, and rewrites one that looks like a number. A leading apostrophe
// stops both. Each pair here undoes the other, so that an exported value comes back as it was.

const FORMULA = /^[=+\-@＝＋－＠]/;

/** An apostrophe that is part of the words, as in `'90s lamp`, stays. */
export const unguardText = (cell: string): string => cell.replace(/^'(?='*(?:[=+\-@＝＋－＠]|[\d.,/ -]+$))/, '');

export const guardText = (text: string): string =>
  FORMULA.test(text) || unguardText(text) !== text ? `'${text}` : text;

/** For a SKU, a handle or a keyword. */
export const unguardCode = (cell: string): string => cell.replace(/^'/, '');

export const guardCode = (code: string): string =>
  FORMULA.test(code) || /^'|^[\d.,]+(e\+?\d+)?$/i.test(code) ? `'${code}` : code;
