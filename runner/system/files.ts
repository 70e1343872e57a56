import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';

/** What must outlast a power cut holds tokens and answers, so only its owner may read it. */
const [PRIVATE_FILE, PRIVATE_FOLDER] = [0o600, 0o700];

export const PARTIAL = '.partial';

export type Content = string | Uint8Array | Iterable<string>;

/** Opens a file or a folder and lets `change` at it. If it is `durable`, this returns once the disk has it. */
export function withFile(path: string, flags: string, change?: (descriptor: number) => void, durable = true): void {
  const descriptor = openSync(path, flags, durable ? PRIVATE_FILE : undefined);
  try {
    change?.(descriptor);
    if (durable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The file is whole or as it was, even if the process is killed halfway or, if it is `durable`, the power is cut. */
export function writeWhole(path: string, content: Content, { durable = false } = {}): void {
  // A durable file needs a folder of `makeDurableFolder`.
  if (!durable) mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${crypto.randomUUID()}${PARTIAL}`;
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  const write = (descriptor: number): void => {
    for (const piece of pieces) writeFileSync(descriptor, piece);
  };
  try {
    withFile(partial, 'w', write, durable);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
  if (durable) withFile(dirname(path), 'r');
}

export function makeDurableFolder(path: string): void {
  const outermost = mkdirSync(resolve(path), { recursive: true, mode: PRIVATE_FOLDER });
  if (outermost === undefined) return;
  for (let made = resolve(path); made.length >= outermost.length; made = dirname(made)) withFile(dirname(made), 'r');
}

export function removeDurably(path: string): void {
  rmSync(path, { force: true });
  withFile(dirname(path), 'r');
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
