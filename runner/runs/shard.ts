import { type ChildProcess, fork } from 'node:child_process';
import { type BirpcReturn, createBirpc } from 'birpc';
import { founderOf } from '../../server/values/seed.ts';
import { inPackage } from '../../storefront/web/assets.ts';
import type { ProcessTree } from '../agents/host.ts';
import { killTree } from '../agents/process-tree.ts';
import type { RunRecord } from '../episodes/record.ts';
import { firstLine, HarnessError } from '../system/errors.ts';
import { bestEffort } from '../system/waiting.ts';
import type { Activity, Onlooker } from './onlooker.ts';
import type { PlannedAttempt } from './plan.ts';
import type { AttemptContext } from './run-context.ts';
import { SEEDS_KEPT } from './seed-order.ts';
import type { ParentCalls, ShardCalls, ShardSetup } from './shard-calls.ts';

/** Node's other flags, such as `--inspect` and `--input-type`, are about the user's own program. */
const SHARED_FLAG = /^--(max.old.space.size=|use-\w+-ca$|use-env-proxy$)/;

/** The live page shows what it last knew of a shard that takes longer to answer. */
const GLANCE = 300;
const EXIT_TIMEOUT = 10_000;

/**
 * A process that does attempts. A thread starts no sooner and is no smaller, but a native crash in it would end the run,
 * and all threads would share libuv's four for their files, compression and pictures.
 */
export class Shard {
  isReady = false;
  /** Fails if it cannot start. */
  readonly started: Promise<void>;
  /** Says how it ended. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #remote: BirpcReturn<ShardCalls, ParentCalls>;
  readonly #running = new Map<number, AttemptContext & { tree?: ProcessTree }>();
  readonly #pasts = new Set<number>();
  #seeds: number[] = [];
  #lastId = 0;
  #isLoaded = false;

  constructor(setup: ShardSetup, surroundings: { cwd: string; env: NodeJS.ProcessEnv }) {
    const child = fork(inPackage('dist/runner/runs/shard-main.js'), {
      ...surroundings,
      execArgv: process.execArgv.filter((flag) => SHARED_FLAG.test(flag)),
      serialization: 'advanced',
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    this.#child = child;
    const loaded = new Promise<void>((resolve, reject) => {
      child.on('message', () => resolve()).on('error', reject);
      child.once('exit', () => void this.ended.then((how) => reject(new Error(`It ${how}.`))));
    });
    this.#remote = createBirpc<ShardCalls, ParentCalls>(this.#calls(), {
      post: (message) => child.send(message, () => undefined),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    });
    this.ended = this.#whenEnded();
    this.started = loaded.then(async () => {
      await this.#remote.open(setup);
      this.isReady = true;
    });
  }

  /** How many attempts it has. */
  get load(): number {
    return this.#running.size;
  }

  /** 2 if it has this seed's store, 1 if it has the store's past, or else 0. */
  headStartOn(seed: number): number {
    return Number(this.#seeds.includes(seed)) + Number(this.#pasts.has(founderOf(seed)));
  }

  #calls(): ParentCalls {
    return {
      loaded: () => {
        this.#isLoaded = true;
      },
      opened: (id) => this.#running.get(id)?.onOpen?.(this.#onlooker(id)),
      ready: (id) => this.#running.get(id)?.host?.onReady(),
      processes: (id, tree) => void Object.assign(this.#running.get(id) ?? {}, { tree }),
      spend: (id, usd) => this.#running.get(id)?.spending.spend(usd),
      capReached: async (id) => this.#running.get(id)?.spending.capReached() ?? true,
      awaitTurn: async (id) => this.#running.get(id)?.host?.inTurn(() => this.#remote.takeTurn(id)),
    };
  }

  #onlooker(id: number): Onlooker {
    let last: Activity | undefined;
    const ask = async (): Promise<void> => {
      last = (await this.#remote.activity(id)) ?? last;
    };
    return {
      activity: () => bestEffort(ask(), GLANCE).then(() => last),
      screen: () => this.#remote.screen(id).catch(() => undefined),
    };
  }

  async #whenEnded(): Promise<string> {
    const child = this.#child;
    // Its last messages may say what it spent.
    const silent = new Promise((resolve) => child.once('disconnect', resolve));
    const how = await new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`));
      child.on('error', (error) => resolve(`failed: ${firstLine(error)}`));
    });
    await bestEffort(silent, 1000);
    this.isReady = false;
    // A browser ends by itself when its pipe closes.
    for (const { tree } of this.#running.values()) if (tree) killTree(...tree);
    this.#remote.$close(new HarnessError(`The shard that ran the attempt ${how}.`));
    return how;
  }

  /** A shard that has died needs no telling. */
  #tell(call: Promise<void>): void {
    call.catch(() => undefined);
  }

  setCrowded(isCrowded: boolean): void {
    this.#tell(this.#remote.setCrowded(isCrowded));
  }

  interruptJudge(): void {
    this.#tell(this.#remote.interrupt());
  }

  /** Fails if the shard dies. */
  async run(attempt: PlannedAttempt, place: AttemptContext): Promise<RunRecord> {
    const id = ++this.#lastId;
    const interrupt = (): void => this.#tell(this.#remote.interrupt(id));
    this.#seeds = [...this.#seeds.filter((seed) => seed !== attempt.seed), attempt.seed].slice(-SEEDS_KEPT);
    this.#pasts.add(founderOf(attempt.seed));
    this.#running.set(id, { ...place });
    place.interrupt.addEventListener('abort', interrupt);
    try {
      const record = this.#remote.run(id, attempt, place.folder);
      if (place.interrupt.aborted) interrupt();
      return await record;
    } finally {
      place.interrupt.removeEventListener('abort', interrupt);
      this.#running.delete(id);
    }
  }

  async close(): Promise<void> {
    if (this.#isLoaded && this.#child.connected) this.#child.disconnect();
    // One that is still loading has nothing to tidy up.
    if (this.#isLoaded) await bestEffort(this.ended, EXIT_TIMEOUT);
    this.#child.kill('SIGKILL');
    await this.ended;
  }
}
