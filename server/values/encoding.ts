import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** In hexadecimal: a byte-order mark, or a first character of which one byte is zero. */
const UTF_16_START = /^(fffe|feff|00|..00)/;

// The bytes settle which of the three it is. A statistical detector would garble or refuse some clean, short files.
export const encodingOf = (bytes: Buffer): 'utf-16' | 'utf-8' | 'windows-1252' =>
  UTF_16_START.test(bytes.toString('hex', 0, 2)) ? 'utf-16' : isUtf8(bytes) ? 'utf-8' : 'windows-1252';

/** Text with LF line ends and no BOM, whether it was saved as UTF-8, UTF-16 or Windows-1252. Undefined if it is no text. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = iconv.decode(bytes, encodingOf(bytes));
  return text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n');
}

/**
 * What Western text does not have, and other encodings give when read as Windows-1252: a byte with no meaning, a run of
 * accented letters or signs, a sign inside a word, or a piece of UTF-8.
 */
const GARBLED = /\ufffd|[À-ÿ]{3}|[¡-ÿ]{4}|ƒ.ƒ|[a-z][£¥¯³¹¿][a-z]|[ÂÃ][¡-¿]|â€/;

/** The letters around a place in a text, for a person to recognize. */
export function wordsAround(text: string, at: number): string {
  const cellsIn = (start: number, end: number): string[] => text.slice(Math.max(0, start), end).split(/[\n\t,;|"]/);
  return `${cellsIn(at - 15, at).at(-1)}${cellsIn(at, at + 25)[0]}`;
}

/** Why `text`, which was decoded from `bytes`, cannot be what the file says. It continues a sentence about the file. */
export function wrongEncoding(bytes: Buffer, text: string): string | undefined {
  const at = encodingOf(bytes) === 'windows-1252' ? text.search(GARBLED) : -1;
  if (at < 0) return undefined;
  return `is in an encoding other than UTF-8, UTF-16 or Windows-1252, so it would read "${wordsAround(text, at)}". Save it again as UTF-8.`;
}

/**
 * Some encodings cannot be told from Windows-1252, and UTF-8 may hold letters that were lost earlier. This says which
 * letters of the file are in doubt, and what to tell a person about the words that hold them.
 */
export function doubtAbout(bytes: Buffer): { letters: RegExp; advice(words: string): string } {
  return encodingOf(bytes) === 'windows-1252'
    ? {
        letters: /[\u0080-\uffff]/,
        advice: (words) =>
          `The file's encoding is not UTF-8, so it is read as Windows-1252. If ${words} is misspelt, save it again as UTF-8.`,
      }
    : {
        letters: /\ufffd/,
        advice: (words) => `Letters were lost to a wrong encoding, as in ${words}. Export the file again as UTF-8.`,
      };
}
