import { hostname } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { unguessable } from '../../server/episodes/episodes.ts';
import { sum } from '../../server/values/money.ts';
import { settleScenarioPaths } from '../input/scenario-files.ts';
import { nameAttempt } from '../reports/results/figures.ts';
import { defaultConcurrency, mayCallProvider } from '../runs/capacity.ts';
import { ShardPool } from '../runs/shard-pool.ts';
import { redactorFor } from '../runs/stored-plan.ts';
import { firstLine, HarnessError, messageOf, UsageError } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import { bestEffort, whenAborted } from '../system/waiting.ts';
import { readAddress } from './address.ts';
import { Connection, DEFAULT_OUTAGE_TIMEOUT } from './connection.ts';
import { LOST_TOO_OFTEN, MAX_LOSSES, QueueState, type Status, TICK } from './queue-state.ts';
import { admit, type QueuedRun } from './queued-run.ts';
import { type WorkerContext, WorkerTry } from './worker-try.ts';

/** How long Redis has, after Ctrl-C, to take the attempts back. */
const WIND_UP = 15_000;
/** How long a coordinator has to post its run again in a Redis that has come back empty. */
const REPOST = 30_000;

export interface WorkerOptions {
  queue: string;
  concurrency?: number;
  /** The most shards for each run. */
  threads?: number;
  /** This machine's copy of the user's scenarios. Without it, they are sought where the plan says. */
  scenarios?: string[];
  /** End once no run is left that this worker can help with. */
  once?: boolean;
  /** The seconds for which Redis may be away, or refuse writes. Only `once` gives it a default. */
  outageTimeout?: number;
  interrupt: AbortSignal;
  say(line: string): void;
}

/** A worker's part in one revision of one run. */
interface JoinedRun extends WorkerContext {
  jobs: ReturnType<QueueState['worker']>;
  tries: Set<WorkerTry>;
  /** Ends the judge's requests. */
  over: AbortController;
}

type Part = { queueState: QueueState; title: string; joined?: JoinedRun; refusal?: string };

class QueueWorker {
  readonly name = `${hostname()}-${process.pid}-${unguessable().slice(0, 4)}`;
  /** By run and revision. The first has waited longest for its turn. */
  readonly #parts = new Map<string, Part>();
  readonly #running = new Set<Promise<unknown>>();
  #wake = new AbortController();
  #alone = false;
  #beat = 0;
  #lastTrouble = '';
  #wasRefused = false;
  /** The ids of the runs that it has worked on. */
  readonly joined = new Set<string>();

  constructor(
    readonly connection: Connection,
    readonly options: WorkerOptions,
  ) {}

  #limit(isPaid: boolean): number {
    return this.options.concurrency ?? defaultConcurrency(isPaid, this.options.threads);
  }

  /** The runs that may call a provider share the lower limit. */
  #hasRoomFor(run: JoinedRun): boolean {
    const isPaid = ({ context }: JoinedRun): boolean => mayCallProvider(context.setup.plan);
    const paid = [...this.#parts.values()].map(({ joined }) => (joined && isPaid(joined) ? joined.tries.size : 0));
    return !isPaid(run) || sum(paid) < this.#limit(true);
  }

  async #join(queueState: QueueState, { title, version }: Status): Promise<Part | undefined> {
    const json = await queueState.queuedRun();
    if (json === null) return undefined;
    let redact = (text: string): string => text;
    try {
      if (version !== VERSION)
        throw new UsageError(`The run is on Shopdrill ${version}, and the worker on ${VERSION}.`);
      const queuedRun: QueuedRun = JSON.parse(json);
      const secrets = [...queuedRun.secrets, ...this.connection.address.secrets];
      const redactor = redactorFor(queuedRun.plan, secrets);
      redact = (text) => redactor.text(text);
      const over = new AbortController();
      const plan = await admit(queuedRun, this.options.scenarios);
      const context = await ShardPool.open(
        { ...queuedRun, plan, redactor },
        {
          threads: this.options.threads,
          concurrency: this.#limit(mayCallProvider(plan)),
          secrets,
          interrupt: over.signal,
          notice: this.options.say,
        },
      );
      const { stallMs } = queuedRun;
      const joined = {
        queueState,
        context,
        over,
        stallMs,
        worker: this.name,
        jobs: queueState.worker(stallMs),
        tries: new Set<WorkerTry>(),
      };
      this.joined.add(queueState.id);
      this.options.say(`Joined run ${title}.`);
      return { queueState, title, joined };
    } catch (error) {
      const refusal = redact(messageOf(error));
      this.#wasRefused = true;
      this.options.say(`Refused for run ${title}. ${refusal}`);
      return { queueState, title, refusal };
    }
  }

  #stop({ joined }: Part, how: 'interrupt' | 'abandon'): void {
    for (const each of joined?.tries ?? []) each[how]();
    joined?.over.abort();
  }

  async #leave(key: string, { joined, title }: Part): Promise<void> {
    this.#parts.delete(key);
    if (!joined) return;
    await bestEffort(joined.jobs.close(true), 1000);
    await joined.context.close();
    this.options.say(`Left run ${title}.`);
  }

  /** Returns whether it got an attempt. */
  async #take(joined: JoinedRun): Promise<boolean> {
    if (await joined.queueState.capReached()) return false;
    const token = unguessable();
    const job = await joined.jobs.getNextJob(token, { block: false });
    if (!job) return false;
    if (job.deferredFailure) {
      await job.moveToFailed(new Error(LOST_TOO_OFTEN), token, false);
      return true;
    }
    if (this.options.interrupt.aborted) {
      await job.moveToWait(token);
      return false;
    }
    // An attempt has its last try alone, so that one which kills workers takes no other down with it.
    const isLast = job.stalledCounter >= MAX_LOSSES - 1;
    this.#alone = isLast;
    const attempt = new WorkerTry(joined, job, token);
    const say = (outcome: string): void => this.options.say(`${nameAttempt(job.data)}: ${outcome}`);
    say('started');
    const ended = attempt
      .run(isLast ? Promise.all(this.#running) : undefined)
      .then((record) =>
        say(record ? (record.failureType ? `rejected (${record.failureType})` : 'accepted') : 'given up'),
      )
      .catch((error) => say(this.connection.lost.aborted ? 'given up' : firstLine(error)))
      .finally(() => {
        if (isLast) this.#alone = false;
        joined.tries.delete(attempt);
        this.#running.delete(ended);
        this.#wake.abort();
      });
    joined.tries.add(attempt);
    this.#running.add(ended);
    return true;
  }

  /** Returns whether a run that this worker has joined is still there. */
  async #round(): Promise<boolean> {
    const { interrupt } = this.options;
    const posted = await QueueState.all(this.connection.redis);
    const runs = new Map(posted.map((run) => [`${run.queueState.id} ${run.status.revision}`, run]));
    for (const [key, part] of this.#parts) {
      const state = posted.find(({ queueState }) => queueState.id === part.queueState.id)?.status.state;
      if (!state || state === 'stopping') this.#stop(part, state ? 'interrupt' : 'abandon');
      const isSpent = !runs.has(key) || (part.joined && (state === 'unattended' || part.joined.over.signal.aborted));
      if (isSpent && !part.joined?.tries.size) await this.#leave(key, part);
    }
    for (const [key, { queueState, status }] of runs) {
      const isWanted = status.state === 'open' && !interrupt.aborted;
      const part = this.#parts.get(key) ?? (isWanted ? await this.#join(queueState, status) : undefined);
      if (!part) continue;
      this.#parts.set(key, part);
      await queueState.setPresence(this.name, { beat: ++this.#beat, refusal: part.refusal });
    }
    for (const [key, part] of [...this.#parts]) {
      if (this.#alone || this.#running.size >= this.#limit(false) || interrupt.aborted) break;
      const { joined } = part;
      if (!joined || joined.over.signal.aborted || runs.get(key)?.status.state !== 'open') continue;
      if (!this.#hasRoomFor(joined) || !(await this.#take(joined))) continue;
      // To the back of the line, and on to the next round at once.
      this.#parts.delete(key);
      this.#parts.set(key, part);
      this.#wake.abort();
    }
    const isAwaited = ([key, { queueState }]: [string, { queueState: QueueState }]): boolean =>
      this.joined.has(queueState.id) && !this.#parts.get(key)?.refusal;
    return [...runs].some(isAwaited);
  }

  /** For a worker whose runs were last there at `seenAt`. */
  #isDone(seenAt: number): boolean {
    if (this.#running.size > 0) return false;
    if (this.joined.size === 0) return this.#wasRefused;
    // Runs that were last seen before an outage may have been lost in it, and not have ended.
    const { backAt } = this.connection;
    return seenAt > backAt || performance.now() > backAt + REPOST;
  }

  async #rounds(): Promise<void> {
    const { interrupt, once, say } = this.options;
    let seenAt = performance.now();
    while (!interrupt.aborted) {
      this.#wake = new AbortController();
      try {
        const now = performance.now();
        if (await this.#round()) seenAt = now;
        else if (once && this.#isDone(seenAt)) return;
      } catch (error) {
        const trouble = firstLine(error);
        if (trouble !== this.#lastTrouble && !interrupt.aborted) say(`Trying again after this: ${trouble}`);
        this.#lastTrouble = trouble;
      }
      await pause(TICK, undefined, { signal: this.#wake.signal }).catch(() => undefined);
    }
  }

  async run(): Promise<void> {
    const rounds = this.#rounds();
    const isDone = await Promise.race([rounds.then(() => true), whenAborted(this.options.interrupt)]);
    for (const part of this.#parts.values()) this.#stop(part, 'abandon');
    const patience = (): number => (this.connection.isUp ? WIND_UP : 1000);
    if (!isDone) await bestEffort(Promise.all([rounds, ...this.#running]), patience());
    // A refusal stays, for the coordinator to read.
    const joined = [...this.#parts.values()].filter(({ joined }) => joined);
    await bestEffort(Promise.all(joined.map(({ queueState }) => queueState.leave(this.name))), patience());
    for (const [key, part] of this.#parts) await this.#leave(key, part);
  }
}

/** Runs the attempts of every run in a Redis, until it is interrupted. */
export async function work(options: WorkerOptions): Promise<void> {
  const address = readAddress(options.queue);
  const scenarios = options.scenarios && settleScenarioPaths(options.scenarios);
  const { outageTimeout = options.once ? DEFAULT_OUTAGE_TIMEOUT : undefined } = options;
  const connection = await Connection.open(address, { outageTimeout, notice: options.say });
  const interrupt = AbortSignal.any([options.interrupt, connection.lost]);
  const worker = new QueueWorker(connection, { ...options, scenarios, interrupt });
  try {
    options.say(`Worker ${worker.name} is waiting for runs on ${address.shown}.`);
    await worker.run();
  } finally {
    connection.close();
  }
  if (connection.lost.aborted)
    throw new HarnessError(`${connection.lost.reason} Start the worker again when that is mended.`);
  if (worker.joined.size === 0 && !options.interrupt.aborted)
    throw new UsageError('The worker was refused for every run.');
}
