import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unique } from '../../../server/values/text.ts';
import { loadedSources, loadScenarios } from '../../input/scenario-files.ts';
import { isWithin } from './places.ts';

function repositoriesAround(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  return [...[join(folder, '.git')].filter(existsSync), ...repositoriesAround(folder)];
}

/**
 * What gives the user's own scenarios away: their files, what those import, and the history of either. A folder goes
 * whole, with an editor's backups, unless the agent lives in it.
 */
export function scenarioPathsToHide(paths: readonly string[], mounts: readonly string[]): string[] {
  if (loadScenarios(paths).length === 0) return [];
  const needed = ['.', ...mounts].filter(existsSync).map((path) => realpathSync(path));
  const whole = paths.map((path) => realpathSync(path)).filter((path) => !needed.some((each) => isWithin(each, path)));
  const sources = loadedSources();
  return unique([...whole, ...sources, ...sources.flatMap(repositoriesAround)]);
}
