import { existsSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { inPackage } from '../../../storefront/web/assets.ts';
import { UsageError } from '../../system/errors.ts';
import { isWithin, outermost } from './places.ts';
import { privatePathsIn } from './private-paths.ts';
import { packageFolders, programPaths } from './programs.ts';

const GLOBAL_PACKAGES = ['/usr/lib/node_modules', '/usr/local/lib/node_modules'];

/** With its links followed, as far as it exists. */
const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));

const within = (path: string, folders: readonly string[]): boolean => folders.some((each) => isWithin(path, each));

function checkMount(mount: string): void {
  if (!existsSync(mount)) throw new UsageError(`Cannot mount ${mount}: it does not exist.`);
  const path = real(mount);
  if (['/', '/tmp', '/run', '/etc', real(tmpdir())].includes(path) || within(path, ['/proc', '/sys', '/dev']))
    throw new UsageError(`Cannot mount ${mount}: the sandbox has its own. Mount the agent's folder.`);
  if (!statSync(path).isFile() && !statSync(path).isDirectory())
    throw new UsageError(`Cannot mount ${mount}: it is neither a folder nor a file.`);
}

/** What a sandbox shows of this machine's disk. Each file keeps its path, and none can be changed. */
export class View {
  readonly #shown: string[];

  private constructor(
    readonly paths: readonly string[],
    readonly hidden: readonly string[],
  ) {
    this.#shown = outermost(paths.map(real));
  }

  static async of(mounts: readonly string[], runFolder?: string, alsoHidden: readonly string[] = []): Promise<View> {
    mounts.forEach(checkMount);
    const mounted = mounts.map(real);
    const paths = [...(await programPaths()), ...mounts];
    const searched = [...mounted, inPackage('.'), ...packageFolders(), ...GLOBAL_PACKAGES];
    const hidden = [...new Set(searched.map(real))].flatMap(privatePathsIn).concat(alsoHidden).map(real);
    const run = runFolder && real(resolve(runFolder));
    if (run) hidden.push(run);
    // These also hold what other runs write meanwhile. With `--out .`, though, the first is the agent's own folder.
    for (const folder of [...(run ? [dirname(run)] : []), real(tmpdir())]) {
      const isNeeded = [process.cwd(), ...paths.map(real)].some((path) => isWithin(path, folder));
      if (!isNeeded && within(folder, paths.map(real))) hidden.push(folder);
    }
    const refused = mounted.find((path) => within(path, hidden));
    if (refused)
      throw new UsageError(
        `Cannot mount ${refused}: the sandbox hides Shopdrill's own files, your scenarios and all runs.`,
      );
    return new View(paths, outermost(hidden));
  }

  hides(path: string): boolean {
    return within(real(path), this.hidden);
  }

  shows(path: string): boolean {
    return within(path, [...this.#shown, ...this.paths]) && within(real(path), this.#shown) && !this.hides(path);
  }

  /** The folder to mount for a file that is not shown: its own or, if that is there, that of the file it links to. */
  missingFolder(path: string): string {
    return dirname(within(path, [...this.#shown, ...this.paths]) ? real(path) : path);
  }

  /** As bubblewrap's arguments. */
  args(): string[] {
    const links = outermost(this.paths).filter((path) => !within(path, this.#shown));
    const masks = this.hidden.filter((path) => within(path, this.#shown) && existsSync(path));
    return [
      ...this.#shown.flatMap((path) => ['--ro-bind', path, path]),
      ...links.flatMap((path) => ['--symlink', real(path), path]),
      ...masks.flatMap((path) => (statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
    ];
  }
}
