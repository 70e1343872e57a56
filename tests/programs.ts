import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const isInstalled = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));

const noticed = new Set();

/**
 * Whether tests that need this program must be skipped, which is then said once. `.ci/run` installs every such program
 * and sets NO_SKIPS, so that nothing is skipped there.
 */
export function lacks(program) {
  if (isInstalled(program)) return false;
  if (process.env.NO_SKIPS) throw new Error(`${program} is not installed, and NO_SKIPS is set.`);
  if (!noticed.has(program)) console.warn(`Skipping the tests that need ${program}, which is not installed.`);
  noticed.add(program);
  return true;
}
