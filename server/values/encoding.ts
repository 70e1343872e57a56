import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** In hexadecimal: a byte-order mark, or a first character of which one byte is zero. */
const UTF_16_START = /^(fffe|feff|00|..00)/;

/** Text with LF line ends and no BOM, whether it was saved as UTF-8, UTF-16 or Windows-1252. Undefined if it is no text. */
export function decodeText(bytes: Buffer): string | undefined {
  // The bytes settle which of the three it is. A statistical detector would garble or refuse some clean, short files.
  const encoding = UTF_16_START.test(bytes.toString('hex', 0, 2)) ? 'utf-16' : isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  const text = iconv.decode(bytes, encoding);
  return text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n');
}
