import { readFileSync, statSync } from 'node:fs';
import { decodeText, wrongEncoding } from '../../server/values/encoding.ts';
import { UsageError } from '../system/errors.ts';

const MEGABYTE = 1024 * 1024;

/** Refuses a file over the limit without reading it. */
export function readUserFile(path: string, maxMegabytes: number): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${path} does not exist.`);
  if (stats.isDirectory()) throw new UsageError(`${path} is a folder, not a file.`);
  if (stats.size > maxMegabytes * MEGABYTE)
    throw new UsageError(`${path} is larger than the limit of ${maxMegabytes} MB.`);
  return readFileSync(path);
}

/** A user's file as text with LF line ends, whether it was saved as UTF-8, UTF-16 or Windows-1252. */
export function readTextFile(path: string, maxMegabytes: number): string {
  const bytes = readUserFile(path, maxMegabytes);
  const text = decodeText(bytes);
  if (text === undefined) throw new UsageError(`${path} is not a text file. From a spreadsheet, save it as CSV.`);
  if (text.trim() === '') throw new UsageError(`${path} is empty.`);
  const wrong = wrongEncoding(bytes, text);
  if (wrong) throw new UsageError(`${path} ${wrong}`);
  return text;
}
