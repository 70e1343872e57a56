import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { canonicalJson } from '../../engine/hash.ts';
import { invalid } from '../../engine/refusal.ts';
import { find } from '../../engine/table.ts';
import { get, type Patch, type Transaction } from '../../engine/transaction.ts';
import { requiredLine } from '../../values/text.ts';
import type { Instant } from '../../values/time.ts';
import { fileText } from '../office/file-content.ts';
import type { State } from '../state.ts';
import { columnNames } from './column-names.ts';
import { MAX_SHEET_BYTES, tooLarge } from './grid.ts';
import { importSheet } from './import-sheet.ts';
import { readSheet } from './read-sheet.ts';
import type { Sheet } from './sheet.ts';

export const importSource = z.strictObject({
  fileId: z.string().optional().describe('A file in the library. Give this, text or base64'),
  text: z.string().optional(),
  base64: z.string().optional().describe("The file's bytes. Compress a large file with gzip first"),
  name: requiredLine(120).optional().describe('What the activity log calls the file'),
  locationId: z
    .string()
    .optional()
    .describe('Where quantities go if the file names no location, or only one that the store lacks'),
  columns: columnNames
    .optional()
    .describe('For a file in no known layout: what its columns are, as in {"Preis": "Price"}. A blank leaves one out'),
});
export type ImportSource = z.output<typeof importSource>;

function unpacked(bytes: Buffer): Buffer {
  if (bytes.toString('hex', 0, 2) !== '1f8b') return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_SHEET_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : invalid({ base64: 'The gzip data is damaged.' });
  }
}

export function bytesOf(state: State, { fileId, text, base64 }: ImportSource): Buffer {
  if ([fileId, text, base64].filter((each) => each !== undefined).length !== 1) {
    throw invalid({ fileId: 'Give one of fileId, text and base64.' });
  }
  if (base64 !== undefined) {
    if (/[^\w+/=\s-]/.test(base64)) throw invalid({ base64: 'This is not base64. Give plain text as text.' });
    return unpacked(Buffer.from(base64, 'base64'));
  }
  if (text !== undefined) return Buffer.from(text);
  const file = get(state, 'files', fileId ?? '');
  const content = fileText(file);
  if (content === undefined) throw invalid({ fileId: 'This is not a text file.' });
  // Only the file's own bytes tell whether its encoding is in doubt.
  return file.content.type === 'bytes' ? Buffer.from(file.content.base64, 'base64') : Buffer.from(content);
}

/** Some tens of milliseconds of work. Base64 counts for more, as it may be compressed. */
const [LARGE_TEXT, LARGE_BASE64] = [50_000, 8000];

export function isLarge({ fileId, text = '', base64 = '' }: ImportSource, state: State): boolean {
  const content = find(state.files, fileId ?? '')?.content;
  const stored = content?.type === 'text' ? content.text : content?.type === 'bytes' ? content.base64 : '';
  return text.length + stored.length > LARGE_TEXT || base64.length > LARGE_BASE64;
}

export interface ImportRun extends Pick<Sheet, 'format' | 'errors' | 'warnings'> {
  /** What it does to products, variants and stock levels. */
  patches: Patch[];
  /** The same only for the same file, columns and location, and the same versions of the records that it changes. */
  fingerprint: string;
}

/** The preview and the import are this one run: the preview drops its transaction. */
export function runImport(tx: Transaction, source: ImportSource): ImportRun {
  tx.checkExist('locations', 'locationId', [source.locationId]);
  tx.checkExist('files', 'fileId', [source.fileId]);
  const bytes = bytesOf(tx.state, source);
  const sheet = readSheet(bytes, source.columns);
  const { errors, warnings } = importSheet(tx, sheet, source.locationId);
  const patches = tx.patches().filter(({ kind }) => ['products', 'variants', 'inventory'].includes(kind));
  // A new record's id depends on what else has been added since, which is no conflict.
  const versions = patches.map(({ kind, id, before }) => (before ? `${id}:${before.version}` : kind));
  const hash = createHash('sha256').update(bytes).update(`${source.locationId} ${versions.join()}`);
  if (source.columns) hash.update(canonicalJson(source.columns));
  return { format: sheet.format, errors, warnings, patches, fingerprint: hash.digest('hex').slice(0, 16) };
}

/** What a preview hands to its import. The time tells which records have changed since. */
export const previewToken = (at: Instant, fingerprint: string): string => `${at}_${fingerprint}`;

export function readToken(token: string): { at: Instant; fingerprint: string } {
  const [at = '', fingerprint = ''] = token.split('_');
  return { at, fingerprint };
}
