import { type Dirent, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../system/errors.ts';

const MAX_FOLDERS = 100_000;

/** Of a checkout or an installed package. The rest stays, since people keep their agents there. */
const PRIVATE_PARTS =
  /^(scenarios|graders|server|storefront|runner|dist|tests|docs|\.git|runs|test-results|playwright-report|shopdrill-.*\.tgz)$/;

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It is a file, or it cannot be listed.
    return [];
  }
}

/** What marks a run, an attempt's folder, and what `serve` keeps. */
const MARKS = [
  ['run.json', 'results.jsonl'],
  ['starts', 'attempts'],
  ['case.json', 'journal.jsonl'],
  ['server.json', 'episodes'],
];

export const RUN_PARTS = [...MARKS.flat(), 'diff.json', 'trace.zip', 'report-details'];

export const holdsVerdicts = (entries: readonly Dirent[]): boolean =>
  MARKS.some((names) => names.every((name) => entries.some((entry) => entry.name === name)));

/** Tells the private parts of a folder that is a copy of Shopdrill. */
export function isPrivatePartOf(folder: string, entries: readonly Dirent[]): (name: string) => boolean {
  const isShopdrill =
    entries.some(({ name }) => name === 'bin') &&
    entriesOf(join(folder, 'bin')).some(({ name }) => name === 'shopdrill.js');
  return (name) => isShopdrill && PRIVATE_PARTS.test(name);
}

/** What an agent must not open under `root`: the private parts of any copy of Shopdrill, any run, and Unix sockets. */
export function privatePathsIn(root: string): string[] {
  const found: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS)
      throw new UsageError(`${root} holds more than ${MAX_FOLDERS} folders. Mount only those that the agent needs.`);
    const entries = entriesOf(folder);
    if (holdsVerdicts(entries)) {
      found.push(folder);
      continue;
    }
    const isPrivate = isPrivatePartOf(folder, entries);
    const holdsPackages = /^(node_modules|\.pnpm)$/.test(basename(folder));
    for (const entry of entries) {
      const { name } = entry;
      // Compilers keep copies of sources in these.
      const isCache = holdsPackages && /^\.(cache|vite)/.test(name);
      if (entry.isSocket() || isCache || isPrivate(name)) found.push(join(folder, name));
      else if (entry.isDirectory() && (!holdsPackages || /^(shopdrill|\.pnpm$)/.test(name)))
        folders.push(join(folder, name));
    }
  }
  return found;
}
