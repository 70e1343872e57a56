import { expect, test } from 'vitest';
import { decodeText } from '../../../server/values/encoding.ts';

const SAVED = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-16LE with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text.replace('€', '\x80').replace('’', '\x92'), 'latin1'),
};

/** Detectors that go by statistics or by the signatures of file types get these wrong. */
const TEXTS = [
  'Müller',
  'Title,Price\nCafé,£5\n',
  'Title\nIt’s 5 €\n',
  'BMW parts\nSKU,Quantity\n',
  `${'mug-1,Stone mug,12.50\n'.repeat(20_000)}Straße\n`,
];

test.each(Object.entries(SAVED))('short and mostly plain files in %s come back as they were written', (_, save) => {
  for (const text of TEXTS) expect(decodeText(save(text))).toBe(text);
});

test('every kind of line end becomes a line feed', () => {
  expect(decodeText(Buffer.from('a\r\nb\rc\n'))).toBe('a\nb\nc\n');
});

test('bytes with a NUL among them are no text', () => {
  expect(decodeText(Buffer.from('SKU\0,Price\n'))).toBeUndefined();
});
