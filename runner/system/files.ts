import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { unguessable } from '../../server/episodes/episodes.ts';

/** The file is whole or absent, even if the process is killed halfway. */
export async function writeWhole(path: string, content: string | Uint8Array | Iterable<string>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${unguessable()}.partial`;
  try {
    await writeFile(partial, content);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const asJsonLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** Like `split`, for a file that may be longer than a string can be. */
export function readLines(path: string): string[] {
  const bytes = readFileSync(path);
  const lines: string[] = [];
  let start = 0;
  for (let end = bytes.indexOf('\n'); end >= 0; end = bytes.indexOf('\n', start)) {
    lines.push(bytes.toString('utf8', start, end));
    start = end + 1;
  }
  return [...lines, bytes.toString('utf8', start)];
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => (existsSync(path) ? statSync(path) : undefined));
  return !!first && first.ino === second?.ino && first.dev === second.dev;
}
