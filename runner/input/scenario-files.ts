import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, resolve, sep } from 'node:path';
import type { Jiti } from 'jiti';
import * as authoring from '../../scenarios/authoring/index.ts';
import { BUILT_IN } from '../../scenarios/index.ts';
import { isScenario, type Scenario } from '../../scenarios/kit/define.ts';
import { sha256 } from '../../server/engine/hash.ts';
import { unique } from '../../server/values/text.ts';
import { messageOf, UsageError } from '../system/errors.ts';

export const AUTHORING_ENTRY = 'shopdrill/scenario';
export const EXTENSIONS = ['.ts', '.mts', '.js', '.mjs'];

const PASSED_OVER = /^[._]|^node_modules$|\.(d|test|spec|config)\.\w+$/;
/** A script that happens to lie in the folder, such as an agent, must not be run. */
const MAY_BE_SCENARIO = /\bexport\s+default\b|\bas\s+default\b|\bdefine(Scenario|Request)\b/;
const HOW_TO_EXPORT = `Write \`export default defineScenario({ ... })\`, with defineScenario from '${AUTHORING_ENTRY}'.`;

const require = createRequire(import.meta.url);
let jiti: Jiti | undefined;

/** By real path. A process reads each once, so an edit cannot change a run that is under way. */
const loaded = new Map<string, Scenario[]>();
const fileByScenario = new WeakMap<Scenario, string>();
/** With the hash that each had when it was loaded. */
const sources = new Map<string, string>();

/** The user's file that a scenario comes from. None for a built-in one. */
export const fileOf = (scenario: Scenario): string | undefined => fileByScenario.get(scenario);

/** The files of all scenarios that are loaded, and the user's files that those import. */
export const loadedSources = (): string[] => [...sources.keys()];

export const sourceHashes = (): ReadonlyMap<string, string> => new Map(sources);

function shown(path: string): string {
  const near = relative('.', path) || '.';
  return near.startsWith('..') ? path : near;
}

/** The message of an error, with the line of the user's that it comes from. */
export function explain(error: unknown): string {
  const frames = ((error instanceof Error && error.stack) || '')
    .split('\n')
    .filter((frame) => /^ +at /.test(frame))
    .map((frame) => /^(.+):(\d+):\d+\)?$/.exec(frame.replace(/^ +at (?:async )?(?:[^(]* \()?/, '')) ?? []);
  const [, file, line] = frames.find(([, path]) => path && sources.has(resolve(path))) ?? [];
  const message = messageOf(error)
    .replace(/\nRequire stack:[\s\S]*/, '')
    .replace(/\s+/g, ' ')
    .trim();
  return file ? `${message} (${shown(file)}:${line})` : message;
}

function exportsOf(file: string): Record<string, unknown> {
  // The running Shopdrill stands in for the import, whatever is installed beside the file. No copy of the compiled
  // scenario goes to disk, where an agent could read it.
  jiti ??= (require('jiti') as typeof import('jiti')).createJiti(import.meta.url, {
    virtualModules: { [AUTHORING_ENTRY]: authoring },
    fsCache: false,
    tryNative: false,
    interopDefault: true,
  });
  const known = new Set(Object.keys(require.cache));
  const noteSources = (): void => {
    for (const path of [file, ...Object.keys(require.cache).filter((each) => !known.has(each))]) {
      const isUsers = path === file || !resolve(path).split(sep).includes('node_modules');
      if (isUsers && !(known.has(path) && sources.has(resolve(path))))
        sources.set(resolve(path), sha256(readFileSync(path, 'latin1')));
    }
  };
  try {
    // Only the synchronous form compiles every ES module, and so lets the stand-in apply to JavaScript too.
    const exported = { ...jiti(file) };
    noteSources();
    return exported;
  } catch (error) {
    noteSources();
    // Otherwise a second try would find the half-run module.
    for (const path of Object.keys(require.cache))
      if (!known.has(path) && sources.has(resolve(path))) delete require.cache[path];
    const hint = /await is only valid/.test(messageOf(error))
      ? ' A scenario file cannot use await at its top level.'
      : '';
    throw new UsageError(`${shown(file)} does not load: ${explain(error)}${hint}`, { cause: error });
  }
}

function scenariosIn(file: string, isNamed: boolean): Scenario[] {
  const exported = exportsOf(file);
  if (exported.default === undefined) {
    const [name] = Object.entries(exported).find(([, value]) => isScenario(value)) ?? [];
    if (name)
      throw new UsageError(`${shown(file)} exports its scenario as "${name}", not as the default. ${HOW_TO_EXPORT}`);
    // In a folder, a file with other exports is code that the scenarios share.
    if (!isNamed && Object.keys(exported).length > 0) return [];
    throw new UsageError(`${shown(file)} has no default export. ${HOW_TO_EXPORT}`);
  }
  const found: unknown[] = [exported.default].flat();
  if (found.length > 0 && found.every(isScenario)) return found;
  const otherwise = isNamed ? '' : ' If it is not meant to be one, start its name with _.';
  throw new UsageError(`The default export of ${shown(file)} is not a scenario. ${HOW_TO_EXPORT}${otherwise}`);
}

function filesIn(folder: string, seen = new Set<string>()): string[] {
  if (seen.has(folder)) return [];
  seen.add(folder);
  return readdirSync(folder)
    .sort()
    .filter((name) => !PASSED_OVER.test(name) && existsSync(join(folder, name)))
    .flatMap((name) => {
      const path = realpathSync(join(folder, name));
      if (statSync(path).isDirectory()) return filesIn(path, seen);
      return isSource(path) && MAY_BE_SCENARIO.test(readFileSync(path, 'utf8')) ? path : [];
    });
}

const isSource = (path: string): boolean => statSync(path).isFile() && EXTENSIONS.some((each) => path.endsWith(each));

function scenariosAt(given: string): Scenario[] {
  if (given === '') throw new UsageError('--scenarios needs a file or a folder.');
  if (!existsSync(given)) throw new UsageError(`Cannot load scenarios from ${shown(given)}: it does not exist.`);
  const path = realpathSync(given);
  const known = loaded.get(path);
  if (known) return known;
  const isFolder = statSync(path).isDirectory();
  if (!isFolder && !isSource(path))
    throw new UsageError(
      `Cannot load scenarios from ${shown(given)}: give a folder, or a ${EXTENSIONS.join(', ')} file.`,
    );
  const found = (isFolder ? filesIn(path) : [path]).flatMap((file) => {
    const own = scenariosIn(file, !isFolder);
    for (const scenario of own) if (!fileOf(scenario)) fileByScenario.set(scenario, file);
    return own;
  });
  if (found.length === 0)
    throw new UsageError(`${shown(given)} holds no scenario. \`shopdrill new family/name\` writes one.`);
  loaded.set(path, found);
  return found;
}

/** The user's own scenarios, from files and folders. */
export function loadScenarios(paths: readonly string[]): Scenario[] {
  const own = unique(paths.flatMap(scenariosAt));
  const byId = new Map(BUILT_IN.map((scenario) => [scenario.id, scenario]));
  for (const scenario of own) {
    const other = byId.get(scenario.id);
    if (other) {
      const [file = '', otherFile] = [scenario, other].map(fileOf);
      const holder = otherFile ? `one in ${shown(otherFile)}` : 'a built-in one';
      throw new UsageError(
        `The scenario in ${shown(file)} has the id ${scenario.id}, and so has ${holder}. Give it another.`,
      );
    }
    byId.set(scenario.id, scenario);
  }
  return own;
}

/** Loads them now, so that a fault shows at once, and gives the paths in a form that outlasts a change of folder. */
export function settleScenarioPaths(given: string | readonly string[] = []): string[] {
  const paths = [given].flat();
  loadScenarios(paths);
  return unique(paths.map((path) => resolve(path)));
}
