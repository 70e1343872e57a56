import { parseOrRefuse, Refusal } from '../../server/engine/refusal.ts';
import { whenAnswered } from '../../server/engine/send.ts';
import { type Episode, hasPages, type McpTools, unguessable } from '../../server/episodes/episodes.ts';
import type { FinalReport } from '../../server/episodes/report.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import type { State } from '../../server/store/state.ts';
import type { BrowserSession, TraceLevel } from '../browser/session.ts';
import type { Progress } from '../browser/steps/stepper.ts';
import type { GradedJob } from '../episodes/conclude.ts';
import { jobFor, storeFor } from '../episodes/jobs.ts';
import { LiveEpisode } from '../episodes/live-episode.ts';
import { type RunRecord, upgradeRecord } from '../episodes/record.ts';
import type { StoreServer } from '../episodes/store-server.ts';
import { stepsFor } from '../input/budgets.ts';
import { checkSupport, findScenario } from '../input/selection.ts';
import { layoutIn, seedsIn } from '../input/splits.ts';
import { firstLine, HarnessError } from '../system/errors.ts';
import { ImportThreads } from '../threads/import-threads.ts';
import { JobThreads } from '../threads/job-threads.ts';
import { BrowserPool } from './browser-pool.ts';
import type { DataFolder } from './data/data-folder.ts';
import type { EpisodeSettings, PersistedEpisode } from './data/persisted-episode.ts';
import { PersistedJob } from './data/persisted-job.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';
import { limitPassed } from './progress.ts';
import { Room } from './room.ts';
import { newEpisode } from './schemas.ts';

/** An episode that its caller drives and finishes, rather than a run. */
export interface ServedEpisode {
  readonly id: string;
  readonly live: LiveEpisode;
  readonly episode: Episode;
  readonly settings: EpisodeSettings;
  /** Its log, if there is a data folder. */
  readonly persisted?: PersistedEpisode;
  /** For its run record. */
  readonly notice?: string;
  /** Runs out when the episode has been idle for too long. */
  readonly idle?: NodeJS.Timeout;
  record?: Promise<RunRecord>;
}

type Opening = Omit<ServedEpisode, 'live' | 'idle'> & { job?: GradedJob; startedAt: Date };

export interface ServiceOptions extends Partial<Limits> {
  /** Where to keep the evidence of finished episodes. Without it, none is kept. */
  out?: string;
  /** What the evidence keeps of the page that `stepUrl` works. By default, only its last screenshot. */
  trace?: TraceLevel;
  /** Files and folders with scenarios of your own. */
  scenarios?: string | readonly string[];
  /** The tools that MCP lists, for an episode that does not say. */
  mcpTools?: McpTools;
  /** A merchant's products, to build the stores around. */
  catalog?: OwnCatalog;
  /** Where to keep the episodes themselves. Those that it holds go on. */
  data?: DataFolder;
}

/** The live episodes of the control API or the library. */
export class EpisodeService {
  readonly #byId = new Map<string, ServedEpisode>();
  readonly limits: Limits;
  readonly browsers: BrowserPool;
  readonly jobThreads?: JobThreads;
  readonly importThreads?: ImportThreads;
  readonly #room: Room;
  #closed = false;
  /** Told each verdict once. */
  onRecord?: (record: RunRecord) => void;

  constructor(
    readonly server: StoreServer,
    readonly options: ServiceOptions = {},
  ) {
    this.limits = { ...DEFAULT_LIMITS, ...options };
    const { maxEpisodes, threads } = this.limits;
    this.#room = new Room(maxEpisodes);
    if (threads > 0) {
      this.jobThreads = new JobThreads(threads, options.catalog, !!options.data);
      this.importThreads = new ImportThreads(threads);
    }
    const trace = options.out === undefined ? 'off' : (options.trace ?? 'off');
    this.browsers = new BrowserPool(server.listener.url, trace, this.limits);
    for (const [id, persisted] of options.data?.takeRecovered() ?? []) this.#resume(id, persisted);
  }

  /** Oldest first. */
  list(): ServedEpisode[] {
    return [...this.#byId.values()];
  }

  get(id: string): ServedEpisode {
    const served = this.#byId.get(id);
    if (!served)
      throw new Refusal('NOT_FOUND', 'There is no episode with this id. It may have been deleted, or idle too long.');
    served.idle?.refresh();
    return served;
  }

  /** `paths` of scenarios come from the program itself. A request never names code to load. */
  async open(request: unknown, paths: ServiceOptions['scenarios'] = []): Promise<ServedEpisode> {
    const { scenario: id, variant, interface: through, ...rest } = parseOrRefuse(newEpisode, request);
    const { seed: named, layout: choice, ...settings } = rest;
    const [seed] = seedsIn(settings.split, named === undefined ? undefined : [named]) as [number];
    const layout = layoutIn(settings.split, seed, choice);
    const { catalog } = this.options;
    this.#room.check();
    settings.mcpTools ??= this.options.mcpTools;
    if (id === undefined || id === null) {
      const start = (await this.jobThreads?.store(seed)) ?? storeFor(seed, catalog);
      await this.#prepare(start);
      this.#room.checkFor(start);
      return this.#add(this.server.openState(start, seed, through, layout), undefined, { ...settings, seed });
    }
    const scenario = findScenario(id, [this.options.scenarios ?? [], paths].flat(), settings.split);
    checkSupport(scenario, variant, through);
    const job = (await this.jobThreads?.job(scenario, variant, seed)) ?? jobFor(scenario, variant, seed, catalog);
    await this.#prepare(job.start);
    this.#room.checkFor(job.start);
    settings.maxSteps ??= stepsFor(scenario);
    const episode = this.server.openJob(job, through, layout);
    return this.#add(episode, this.options.data ? PersistedJob.of(job, episode.store) : job, settings);
  }

  async fork(id: string): Promise<ServedEpisode> {
    return (await this.forkMany(id, 1))[0] as ServedEpisode;
  }

  /** New episodes from one moment: all of them, or none. */
  async forkMany(id: string, count: number): Promise<ServedEpisode[]> {
    const { live, settings } = this.get(id);
    const { job } = live;
    return live.fork((copy, from) => {
      this.#room.check(count);
      const forks: ServedEpisode[] = [];
      try {
        while (forks.length < count)
          forks.push(this.#add(copy(), job instanceof PersistedJob ? job.fork() : job, settings, from));
        return forks;
      } catch (error) {
        for (const fork of forks) void this.#drop(fork.id, 'An episode of a failed fork');
        throw error;
      }
    });
  }

  /** Grades an episode once. A repeat gives the same record. */
  finish(id: string, report: FinalReport | null): Promise<RunRecord> {
    const served = this.get(id);
    if (!served.live.job)
      throw new Refusal(
        'CONFLICT',
        'This store has no scenario, so there is nothing to grade. Delete it when you are done.',
      );
    served.record ??= this.#finish(served, report).catch((error) => {
      // A record that could not be saved is made again when it is next asked for.
      served.record = undefined;
      throw error;
    });
    return served.record;
  }

  async delete(id: string): Promise<void> {
    const served = this.get(id);
    served.persisted?.remove();
    this.#byId.delete(id);
    this.#room.count(served.episode.store.start, -1);
    clearTimeout(served.idle);
    await served.live.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { idle } of this.#byId.values()) clearTimeout(idle);
    await Promise.all(this.list().flatMap(({ persisted }) => persisted?.catchingUp ?? []));
    await Promise.all([this.browsers, this.jobThreads?.pool, this.importThreads?.pool].map((each) => each?.close()));
  }

  async #prepare(start: State): Promise<void> {
    await this.options.data?.prepare(start);
    if (this.#closed) throw new HarnessError('The server has stopped.');
  }

  /** Deletes an episode where no caller waits to hear of a failure. */
  #drop(id: string, what: string): Promise<void> {
    return this.delete(id).catch((error) => console.error(`notice: ${what} was not deleted: ${firstLine(error)}`));
  }

  #add(episode: Episode, job: GradedJob | undefined, settings: EpisodeSettings, from?: Progress): ServedEpisode {
    const [id, startedAt] = [unguessable(), new Date()];
    const { store, token, interface: through, assignment, layout, report } = episode;
    const facts = { token, interface: through, assignment, layout, report, settings, steps: from?.steps };
    try {
      const persistedJob = job instanceof PersistedJob ? job : undefined;
      const persisted = this.options.data?.add(
        id,
        { ...facts, startedAt: startedAt.toISOString() },
        store,
        persistedJob,
      );
      return this.#begin({ id, episode, job, startedAt, settings, persisted }, from);
    } catch (error) {
      this.server.episodes.free(episode);
      throw error;
    }
  }

  #resume(id: string, persisted: PersistedEpisode): void {
    const { store, job, facts } = persisted;
    const { interface: through, assignment, layout, settings, steps = 0 } = facts;
    const episode = this.server.episodes.open({ store, interface: through, assignment, layout }, facts.token);
    if (job) job.catalog = this.options.catalog;
    episode.report = facts.report ?? null;
    episode.serverError = facts.serverError;
    episode.lastPage = null;
    const startedAt = new Date(facts.startedAt);
    const record = facts.record && Promise.resolve(upgradeRecord({ ...facts.record, layout: episode.layout }));
    const notice = 'The server was restarted during this episode.';
    const { stepper } = this.#begin(
      { id, episode, job, startedAt, settings, persisted, record, notice },
      { steps },
    ).live;
    if (stepper) stepper.overBudget = facts.overBudget;
    if (facts.finishedWith) void stepper?.stop();
  }

  #begin({ job, startedAt, ...fields }: Opening, from?: Progress): ServedEpisode {
    const { id, episode, settings, persisted } = fields;
    const { out } = this.options;
    episode.mcpTools = settings.mcpTools;
    episode.store.aside = this.importThreads;
    persisted?.watch(episode);
    const folder = out === undefined ? undefined : { runFolder: out, reference: `attempts/${id}` };
    const live = new LiveEpisode(this.server, episode, { job, startedAt, folder });
    const session = (): Promise<BrowserSession> => this.browsers.take(this.server.adminOf(episode), settings);
    const onFirstView = (): void => void this.browsers.warmUp();
    if (hasPages(episode.interface)) live.takeSteps(session, { ...settings, from, onFirstView });
    const served = { ...fields, live, idle: this.#watchIdle(id, episode) };
    this.#byId.set(id, served);
    this.#room.count(episode.store.start, 1);
    return served;
  }

  #watchIdle(id: string, episode: Episode): NodeJS.Timeout | undefined {
    if (this.limits.idleSeconds === 0) return undefined;
    const timer = setTimeout(() => this.#drop(id, 'An idle episode'), this.limits.idleSeconds * 1000).unref();
    episode.onRequest = () => timer.refresh();
    return timer;
  }

  async #finish(served: ServedEpisode, given: FinalReport | null): Promise<RunRecord> {
    const { live, persisted, notice, settings } = served;
    const importing = whenAnswered(served.episode.store);
    if (importing) await importing;
    // Stored before anything is graded, so that a restart cannot reopen the store or change the report.
    if (persisted && !persisted.facts.finishedWith) persisted.note({ closed: true, finishedWith: { report: given } });
    const { report } = persisted?.facts.finishedWith ?? { report: given };
    const error = limitPassed(served);
    const ending = { by: error ? 'budget' : 'agent', error, report, notice } as const;
    const record = await live.finish(ending, { configuration: { name: 'external' }, split: settings.split });
    persisted?.note({ record });
    this.onRecord?.(record);
    return record;
  }
}
