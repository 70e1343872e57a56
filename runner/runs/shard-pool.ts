import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';
import { inTurn } from '../agents/folder/write-back.ts';
import type { Host } from '../agents/host.ts';
import type { RunRecord } from '../episodes/record.ts';
import { sourceHashes } from '../input/scenario-files.ts';
import type { Secret } from '../secrets/redactor.ts';
import { firstLine, messageOf } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import { DEFAULT_THREADS } from './capacity.ts';
import { orFault } from './fault-record.ts';
import type { PlannedAttempt } from './plan.ts';
import { type AttemptContext, RunContext, type RunSetup } from './run-context.ts';
import { Shard } from './shard.ts';

/** So many attempts at once wait for no shard. */
const OWN_ROOM = 2;
/** The milliseconds of work to come that repay two shards, each of which spends about 8 s on loading and compiling. */
const WORTH_SHARDS = 30_000;

export interface PoolOptions {
  /** The most shards. With 0 or 1, this process does all. */
  threads?: number;
  /** The most attempts that it will be given at once. */
  concurrency: number;
  folder?: string;
  headed?: boolean;
  secrets?: Secret[];
  interrupt: AbortSignal;
  notice?(text: string): void;
}

type Runner = Pick<RunContext, 'run'>;

/**
 * Spreads a run's attempts on this machine over shards. A shard takes seconds to start, so this process does the first
 * attempts itself, and all those of a short run. Once the shards are up, it is left free to hand out work.
 */
export class ShardPool {
  /** How many attempts it will be given in all, if that is known. */
  planned?: number;
  readonly #shards = new Set<Shard>();
  readonly #closing = new Set<Promise<void>>();
  readonly #waiting: { seed: number; start(runner: Runner): void }[] = [];
  readonly #surroundings = { cwd: process.cwd(), env: { ...process.env } };
  readonly #sourceHashes = sourceHashes();
  #maxShards: number;
  #ownRoom = OWN_ROOM;
  #ownLoad = 0;
  #finished = 0;
  #busyAtFirstFinish = 0;
  #isLong = false;
  #settingUp = 0;
  #isCrowded = false;

  private constructor(
    readonly own: RunContext,
    readonly options: PoolOptions,
  ) {
    const most = Math.min(options.threads ?? DEFAULT_THREADS, options.concurrency);
    this.#maxShards = most > 1 ? most : 0;
    options.interrupt.addEventListener('abort', this.#interruptJudges);
  }

  /** All that would fail every attempt is refused now. */
  static async open(setup: RunSetup, options: PoolOptions): Promise<ShardPool> {
    return new ShardPool(await RunContext.open(setup, options), options);
  }

  get setup(): RunSetup {
    return this.own.setup;
  }

  get browserVersion(): string {
    return this.own.browserVersion;
  }

  readonly #interruptJudges = (): void => {
    for (const shard of this.#shards) shard.interruptJudge();
  };

  /** Never fails, since one attempt's trouble must not end the run. */
  run(attempt: PlannedAttempt, place: Omit<AttemptContext, 'host'>): Promise<RunRecord> {
    return new Promise((resolve) => {
      this.#waiting.push({ seed: attempt.seed, start: (runner) => resolve(this.#runOn(runner, attempt, place)) });
      this.#dispatch();
    });
  }

  async #runOn(runner: Runner, attempt: PlannedAttempt, place: AttemptContext): Promise<RunRecord> {
    const ownLoad = Number(runner === this.own);
    let isSettingUp = true;
    const host: Host = {
      onReady: () => {
        if (isSettingUp) this.#countSetUps(-1);
        isSettingUp = false;
      },
      isCrowded: () => this.#isCrowded,
      onProcesses: () => undefined,
      inTurn,
    };
    this.#ownLoad += ownLoad;
    this.#countSetUps(1);
    const record = await orFault(attempt, this.setup, place, (spending) =>
      runner.run(attempt, { ...place, spending, host }),
    );
    host.onReady();
    this.#ownLoad -= ownLoad;
    this.#noteFinish();
    this.#dispatch();
    return record;
  }

  #countSetUps(change: number): void {
    this.#settingUp += change;
    const isCrowded = this.#settingUp >= availableParallelism();
    if (isCrowded !== this.#isCrowded) for (const shard of this.#shards) if (shard.isReady) shard.setCrowded(isCrowded);
    this.#isCrowded = isCrowded;
  }

  /** The first attempt pays for cold code, and says little of the rest. With no plan to go by, as many are to come as came. */
  #noteFinish(): void {
    const { active } = performance.eventLoopUtilization();
    const finished = ++this.#finished;
    if (finished === 1) this.#busyAtFirstFinish = active;
    if (finished <= OWN_ROOM) return;
    const each = (active - this.#busyAtFirstFinish) / (finished - 1);
    this.#isLong ||= each * (this.planned === undefined ? finished : this.planned - finished) > WORTH_SHARDS;
  }

  #runnerFor(seed: number): Runner | undefined {
    const ready = [...this.#shards].filter(({ isReady }) => isReady);
    const [best] = ready.sort((a, b) => a.load - b.load || b.headStartOn(seed) - a.headStartOn(seed));
    if (best && (best.load === 0 || ready.length >= this.#maxShards)) return best;
    return this.#maxShards === 0 || this.#ownLoad < this.#ownRoom ? this.own : undefined;
  }

  #dispatch(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const runner = this.#runnerFor(next.seed);
      if (!runner) break;
      this.#waiting.shift();
      next.start(runner);
    }
    const wanted = this.#waiting.length + (this.#isLong ? this.#ownLoad : 0);
    const spare = [...this.#shards].filter(({ load }) => load === 0).length;
    for (let count = spare; count < wanted && this.#shards.size < this.#maxShards; count++) void this.#keepShard();
  }

  /** Starts a shard, and sees it to its end. */
  async #keepShard(): Promise<void> {
    const { redactor, ...setup } = this.setup;
    const { folder, headed, secrets, interrupt, notice } = this.options;
    let shard: Shard | undefined;
    this.#countSetUps(1);
    try {
      const given = { setup, folder, headed, secrets, version: VERSION, sourceHashes: this.#sourceHashes };
      shard = new Shard(given, this.#surroundings);
      this.#shards.add(shard);
      await shard.started;
    } catch (error) {
      // Another would most likely fail in the same way.
      const isNews = this.#maxShards > 0 && !interrupt.aborted;
      if (shard) this.#drop(shard);
      this.#maxShards = Math.min(this.#maxShards, this.#shards.size);
      const reason = firstLine(redactor.text(messageOf(error)));
      if (isNews) notice?.(`A shard did not start, so the run goes on with fewer cores. ${reason}`);
      return this.#dispatch();
    } finally {
      this.#countSetUps(-1);
    }
    shard.setCrowded(this.#isCrowded);
    if (interrupt.aborted) shard.interruptJudge();
    this.#dispatch();
    await shard.ended;
    this.#shards.delete(shard);
    // What killed it could kill this process too.
    this.#ownRoom = 0;
    this.#dispatch();
  }

  #drop(shard: Shard): void {
    this.#shards.delete(shard);
    this.#closing.add(shard.close());
  }

  async close(): Promise<void> {
    this.#maxShards = 0;
    this.options.interrupt.removeEventListener('abort', this.#interruptJudges);
    for (const shard of this.#shards) this.#drop(shard);
    await Promise.all([this.own.close(), ...this.#closing]);
  }
}
