import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Store } from '../../../server/engine/store.ts';
import { unguessable } from '../../../server/episodes/episodes.ts';
import type { State } from '../../../server/store/state.ts';
import { firstLine, UsageError } from '../../system/errors.ts';
import { makeDurableFolder, PARTIAL } from '../../system/files.ts';
import { lockFolder } from '../../system/lock.ts';
import { DATA_FORMAT_VERSION, MANIFEST, type Manifest, readManifest, writeManifest } from './manifest.ts';
import { type EpisodeFacts, PersistedEpisode } from './persisted-episode.ts';
import type { PersistedJob } from './persisted-job.ts';
import { StartStates } from './start-states.ts';

const [EPISODES, STATES] = ['episodes', 'states'];

const LOG_NAME = /^(\w+)\.log$/;

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Where `serve --data` keeps its episodes. One server has it at a time. */
export class DataFolder {
  /** What the operator should be told about the recovery. */
  readonly notices: string[] = [];
  readonly #starts: StartStates;
  readonly #recovered: [string, PersistedEpisode][] = [];
  #manifest: Manifest;

  private constructor(
    readonly path: string,
    readonly close: () => void,
  ) {
    this.#starts = new StartStates(join(path, STATES));
    const found = readManifest(path);
    if (!found && [EPISODES, STATES].some((name) => namesIn(join(path, name)).length > 0))
      throw new UsageError(`${path} has files in ${EPISODES}/ or ${STATES}/, but no ${MANIFEST}. Nothing was changed.`);
    this.#manifest = { token: unguessable(), ...found, formatVersion: DATA_FORMAT_VERSION };
    this.#recover();
    // Old logs are migrated as they are read, but an earlier version would misread what is added to them.
    if (found?.formatVersion !== DATA_FORMAT_VERSION) writeManifest(path, this.#manifest);
  }

  static async open(path: string): Promise<DataFolder> {
    let unlock: (() => void) | undefined;
    try {
      // A later format may be locked in another way, so it is refused before anything is touched.
      readManifest(path);
      makeDurableFolder(path);
      const refusal = (pid?: string): string =>
        `Another server (process ${pid}) is using ${path}. Stop it, or choose another folder.`;
      unlock = await lockFolder(path, 'server', refusal);
      return new DataFolder(path, unlock);
    } catch (error) {
      unlock?.();
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
      throw new UsageError(`Cannot keep data in ${path}: ${firstLine(error)}`);
    }
  }

  get token(): string {
    return this.#manifest.token;
  }

  get ports(): Manifest['ports'] {
    return this.#manifest.ports;
  }

  rememberPorts(ports: Manifest['ports']): void {
    if (isDeepStrictEqual(ports, this.ports)) return;
    writeManifest(this.path, { ...this.#manifest, ports });
    this.#manifest = { ...this.#manifest, ports };
  }

  /** Hands over the episodes that were there when it was opened, by id, oldest first. */
  takeRecovered(): [string, PersistedEpisode][] {
    return this.#recovered.splice(0);
  }

  /** Makes it quick to add an episode that begins from this state. */
  prepare(start: State): Promise<void> {
    return this.#starts.prepare(start);
  }

  /** Stores a new episode as it stands. */
  add(id: string, facts: EpisodeFacts, store: Store, job?: PersistedJob): PersistedEpisode {
    return PersistedEpisode.create(join(this.path, EPISODES, `${id}.log`), this.#starts, facts, store, job);
  }

  /** Reads everything before it mends anything, so that a folder which is refused is left as it was. */
  #recover(): void {
    const readStart = this.#starts.reader();
    const found = namesIn(join(this.path, EPISODES)).flatMap((name) => {
      const [id, path] = [LOG_NAME.exec(name)?.[1], join(this.path, EPISODES, name)];
      try {
        return id ? [{ id, ...PersistedEpisode.read(path, this.#starts, readStart) }] : [];
      } catch (error) {
        throw new UsageError(
          `Cannot recover ${path}: ${firstLine(error)}. Nothing was changed. Restore the damaged file, or move this log out of the folder to start without its episode.`,
        );
      }
    });
    found.sort((a, b) => Date.parse(a.episode.facts.startedAt) - Date.parse(b.episode.facts.startedAt));
    for (const { id, episode, torn } of found) {
      this.#recovered.push([id, episode]);
      if (!torn) continue;
      episode.log.trim();
      this.notices.push(`The last record of ${episode.log.path} was torn by a stop in mid-write, and is dropped.`);
    }
    for (const folder of [join(this.path, EPISODES), join(this.path, STATES)]) {
      makeDurableFolder(folder);
      for (const name of namesIn(folder)) if (name.endsWith(PARTIAL)) rmSync(join(folder, name));
    }
  }
}
