import { existsSync } from 'node:fs';
import { byAgent } from '../../../server/engine/journal.ts';
import { Refusal } from '../../../server/engine/refusal.ts';
import { Store, type StoreChange } from '../../../server/engine/store.ts';
import type { Episode, EpisodeNews, InterfaceName } from '../../../server/episodes/episodes.ts';
import type { LayoutName } from '../../../server/episodes/layouts.ts';
import type { Assignment, FinalReport } from '../../../server/episodes/report.ts';
import type { State } from '../../../server/store/state.ts';
import { upgradeChanges } from '../../../server/store/upgrade.ts';
import type { StepSettings } from '../../browser/steps/stepper.ts';
import type { RunRecord } from '../../episodes/record.ts';
import type { Split } from '../../input/splits.ts';
import { firstLine } from '../../system/errors.ts';
import { removeDurably } from '../../system/files.ts';
import { Log } from './log.ts';
import { type JobName, OUTDATED, PersistedJob, type Target } from './persisted-job.ts';
import type { StartStates } from './start-states.ts';

export interface EpisodeSettings extends StepSettings, Pick<Episode, 'mcpTools'> {
  /** Of a store that has no job to say it. */
  seed?: number;
  split?: Split;
}

/** All that is kept of an episode beside its store and its job. */
export interface EpisodeFacts extends EpisodeNews {
  token: string;
  interface: InterfaceName;
  assignment: Assignment | null;
  /** Missing in older logs, which means `classic`. */
  layout?: LayoutName;
  startedAt: string;
  settings: EpisodeSettings;
  /** What `finish` was first called with. */
  finishedWith?: { report: FinalReport | null };
  record?: RunRecord;
}

/** One line of an episode's log. All of it holds, or none. */
interface LogRecord {
  /** On the first line only. */
  opening?: { start: string; actor: string; job?: JobName };
  /** These replace the earlier values. */
  facts?: Partial<EpisodeFacts>;
  change?: StoreChange;
  target?: Target;
  /** The ids of messages that the agent has opened. */
  opened?: readonly string[];
}

const FULL = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Turns a failed write into a refusal. Paths and details go to the operator, never to the caller. */
function storing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    console.error(`Cannot write ${path}: ${firstLine(error)}`);
    const full = FULL.includes((error as NodeJS.ErrnoException).code ?? '');
    const why = full ? "The server's disk is full" : 'The server cannot write to its disk';
    throw new Refusal('NOT_STORED', `${why}, so this was not carried out. Try it again later.`);
  }
}

/** An episode with its log. */
export class PersistedEpisode {
  /** Resolves once the last target that another thread was asked for is in the log. */
  catchingUp: Promise<void> | undefined;
  #removed = false;

  private constructor(
    readonly log: Log<LogRecord>,
    readonly releaseStart: () => void,
    readonly facts: EpisodeFacts,
    readonly store: Store,
    readonly job: PersistedJob | undefined,
  ) {}

  /** A fork's log begins with all of its parent's past, so either can be deleted without the other. */
  static create(
    path: string,
    starts: StartStates,
    facts: EpisodeFacts,
    store: Store,
    job?: PersistedJob,
  ): PersistedEpisode {
    return storing(path, () => {
      const start = starts.add(store.start);
      try {
        const opening = { start, actor: store.actor, job: job?.name };
        const past = { change: store.history, opened: store.marks.opened };
        const log = Log.create<LogRecord>(path, { opening, facts, ...past, target: job?.target });
        return new PersistedEpisode(log, () => starts.release(start), facts, store, job);
      } catch (error) {
        if (existsSync(path)) removeDurably(path);
        starts.release(start);
        throw error;
      }
    });
  }

  /** Changes nothing. `torn` is as for `Log.read`. */
  static read(
    path: string,
    starts: StartStates,
    readStart: (name: string) => State,
  ): { episode: PersistedEpisode; torn: boolean } {
    const { log, records, torn } = Log.read<LogRecord>(path);
    const opening = records[0]?.opening;
    if (!opening) throw new Error('its first line is missing or cut off');
    const facts: EpisodeFacts = Object.assign({}, ...records.map((record) => record.facts));
    const changes = upgradeChanges(records.flatMap(({ change }) => change ?? []));
    const store = Store.recover(readStart(opening.start), opening.actor, changes);
    store.marks.adopt(records.flatMap(({ opened = [] }) => opened));
    if (facts.closed) store.close();
    const target = records.findLast((record) => record.target)?.target;
    const job = opening.job && facts.assignment && target && new PersistedJob(opening.job, facts.assignment, target);
    return {
      episode: new PersistedEpisode(log, () => starts.release(opening.start), facts, store, job ?? undefined),
      torn,
    };
  }

  /** From now on, nothing that the agent does takes effect unless it is stored. */
  watch(episode: Episode): void {
    const keep = ({ facts, ...rest }: LogRecord): void => {
      // An error that could not be stored when it happened goes with the next record.
      const { serverError } = episode;
      try {
        this.#append({ ...rest, facts: serverError === this.facts.serverError ? facts : { ...facts, serverError } });
      } catch (error) {
        // An agent that fails after this is not to blame.
        episode.serverError ??= `a write: ${firstLine(error)}`;
        throw error;
      }
    };
    this.store.marks.onOpen = (opened) => {
      try {
        this.#append({ opened });
      } catch {
        // Reading goes on when the disk is full. After a restart, this mail is unread again.
      }
    };
    episode.keep = (facts) => keep({ facts });
    this.store.keep = (change) => {
      const target = this.job?.targetAfter(this.store, change);
      keep({ change, target: target instanceof Promise ? OUTDATED : target });
      if (target instanceof Promise) this.catchingUp = this.#catchUp(target);
    };
  }

  note(facts: Partial<EpisodeFacts>): void {
    this.#append({ facts });
  }

  /** Needs no free space. */
  remove(): void {
    storing(this.log.path, () => removeDurably(this.log.path));
    this.#removed = true;
    this.releaseStart();
  }

  /** Where this comes too late, or cannot be stored, the target stays outdated. The scenario is then asked at the end. */
  async #catchUp(coming: Promise<Target>): Promise<void> {
    const actsOfOthers = (): number => this.store.journal.filter((entry) => !byAgent(entry)).length;
    const known = actsOfOthers();
    const target = await coming;
    try {
      if (actsOfOthers() === known) this.#append({ target });
    } catch {
      // The operator has been told.
    }
  }

  #append(record: LogRecord): void {
    // A request can still be under way when its episode is deleted.
    if (this.#removed) return;
    storing(this.log.path, () => this.log.append(record));
    Object.assign(this.facts, record.facts);
    if (this.job && record.target) this.job.target = record.target;
  }
}
