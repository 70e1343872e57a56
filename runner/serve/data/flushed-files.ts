import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** The folder holds tokens and answers, so only its owner may read it. */
const [FILE_MODE, FOLDER_MODE] = [0o600, 0o700];

export const PARTIAL = '.partial';

/** Opens a file or a folder, lets `change` at it, and returns once the disk has it. */
export function flushed(path: string, flags: string, change?: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags, FILE_MODE);
  try {
    change?.(descriptor);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function makeFolder(path: string): void {
  const outermost = mkdirSync(resolve(path), { recursive: true, mode: FOLDER_MODE });
  if (outermost === undefined) return;
  for (let made = resolve(path); made.length >= outermost.length; made = dirname(made)) flushed(dirname(made), 'r');
}

/** The file is whole or as it was, even after a power cut. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  try {
    flushed(path + PARTIAL, 'w', (descriptor) => writeFileSync(descriptor, content));
    renameSync(path + PARTIAL, path);
  } finally {
    rmSync(path + PARTIAL, { force: true });
  }
  flushed(dirname(path), 'r');
}

export function removeFile(path: string): void {
  rmSync(path, { force: true });
  flushed(dirname(path), 'r');
}
