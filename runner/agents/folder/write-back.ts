import { constants, cp, lstat, mkdir, readdir, readFile, readlink } from 'node:fs/promises';
import { join, parse, relative } from 'node:path';
import { type Mirror, stampOf } from './mirror.ts';

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

async function isCopyOf(made: string, real: string): Promise<boolean> {
  const [a, b] = await Promise.all([lstat(made), lstat(real)]);
  return a.isFile() && b.isFile() && a.size === b.size && (await readFile(made)).equals(await readFile(real));
}

async function freePath(real: string): Promise<string> {
  const { dir, name, ext } = parse(real);
  let path = real;
  for (let copy = 2; await exists(path); copy++) path = join(dir, `${name} (${copy})${ext}`);
  return path;
}

async function carry(mirror: Mirror, real: string, replaces: boolean): Promise<void> {
  const made = mirror.pathOf(real);
  const stats = await lstat(made);
  if (stats.isDirectory()) {
    await mkdir(real, { recursive: true });
    for (const name of await readdir(made)) await carry(mirror, join(real, name), replaces);
  } else if (stats.isSymbolicLink()) {
    // A link of the mirror's under a new name stands for a file that the agent has moved.
    const isMoved = mirror.stamps.has(await readlink(made));
    if (isMoved || !(await exists(real)))
      await cp(made, real, { recursive: true, dereference: isMoved, verbatimSymlinks: !isMoved });
  } else if (stats.isFile() && !((await exists(real)) && (await isCopyOf(made, real)))) {
    // Two attempts at once may each have made a file of this name.
    await cp(made, replaces ? real : await freePath(real), { mode: constants.COPYFILE_FICLONE });
  }
}

async function changesIn(mirror: Mirror): Promise<string[]> {
  const [links, others]: [string[], string[]] = [[], []];
  for (const folder of mirror.opened) {
    for (const entry of await readdir(mirror.pathOf(folder), { withFileTypes: true }).catch(() => [])) {
      const real = join(folder, entry.name);
      const stamp = await stampOf(mirror.pathOf(real)).catch(() => 'unreadable');
      if (!mirror.opened.has(real) && stamp !== mirror.stamps.get(real))
        (entry.isSymbolicLink() ? links : others).push(real);
    }
  }
  // A moved file is saved before another takes its place.
  return [...links, ...others];
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Attempts write back one at a time, so that none takes a name or replaces a file while another does. */
export function inTurn(work: () => Promise<void>): Promise<void> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** Carries what an agent made or replaced in its mirror to the real folders, and names what it could not. */
export async function writeBack(mirror: Mirror, takeTurn = inTurn): Promise<string[]> {
  const lost: string[] = [];
  await takeTurn(async () => {
    for (const real of await changesIn(mirror)) {
      const miss = (): unknown => lost.push(relative(mirror.root, real));
      if (mirror.hides(real)) miss();
      else await carry(mirror, real, mirror.stamps.has(real)).catch(miss);
    }
  });
  return lost;
}
