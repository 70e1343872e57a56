import { Queue, Worker } from 'bullmq';
import type { ChainableCommander, Redis } from 'ioredis';
import { sum } from '../../server/values/money.ts';
import { reachesCap } from '../episodes/costs.ts';
import type { PlannedAttempt } from '../runs/plan.ts';

const PREFIX = 'shopdrill';
const RUNS = `${PREFIX}:runs`;

/** How often both sides look at Redis. */
export const TICK = 200;

/** An attempt that has lost this many workers is given up. */
export const MAX_LOSSES = 3;
export const LOST_TOO_OFTEN = `The attempt lost its worker ${MAX_LOSSES} times, so it may be what kills them.`;

/** How long a run stays in Redis with no coordinator. */
const KEPT_SECONDS = 7 * 86_400;

/** The field of `spend` for all that the run's records hold. Each other field is a try's. */
const RECORDED = 'recorded';

/** So that a late write cannot bring back the keys of a run that has ended. */
const SET_IF_POSTED = `
  if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[2], ARGV[1], ARGV[2]) end`;

/** Every version of Shopdrill must be able to read these, to say why it cannot join. */
export interface RunHeader {
  title: string;
  version: string;
  /** Changes with the queued run. */
  revision: string;
}

export interface Status extends RunHeader {
  /** `unattended`: the coordinator is silent, so no attempt starts. `stopping`: the running ones must end too. */
  state: 'open' | 'unattended' | 'stopping';
  coordinator: string;
}

/** A job's result. A try is one worker's go at an attempt, and its evidence lies under its id. */
export interface JobResult {
  tryId: string;
  spentUSD: number;
  worker: string;
}

export interface Heartbeat {
  /** Differs from one sign of life to the next, so that no two clocks need to agree. */
  beat: number;
  refusal?: string;
}

async function together(commands: ChainableCommander): Promise<unknown[]> {
  return ((await commands.exec()) ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

/**
 * One run's keys in Redis, beside those of its BullMQ queue. A command whose reply is lost is sent again, so each
 * sets a value and none adds to one.
 */
export class QueueState {
  constructor(
    readonly redis: Redis,
    readonly id: string,
  ) {}

  /** The runs in this Redis. What is left of one that has expired is removed. */
  static async all(redis: Redis): Promise<{ queueState: QueueState; status: Status }[]> {
    const found = [];
    for (const id of await redis.smembers(RUNS)) {
      const queueState = new QueueState(redis, id);
      const status = await queueState.status();
      if (status) found.push({ queueState, status });
      else await queueState.remove();
    }
    return found;
  }

  #key(name: string): string {
    return `${PREFIX}:${this.id}:${name}`;
  }

  async #set(name: string, field: string, value: string | number | Buffer): Promise<void> {
    await this.redis.eval(SET_IF_POSTED, 2, this.#key('run'), this.#key(name), field, value);
  }

  // BullMQ repeats the connection's errors as events. They are dealt with where the commands fail.
  queue(): Queue<PlannedAttempt, JobResult> {
    const queue = new Queue<PlannedAttempt, JobResult>(this.id, { connection: this.redis, prefix: PREFIX });
    return queue.on('error', () => undefined);
  }

  /** It has no processor: jobs are taken by hand, so that one limit on attempts can span several runs. */
  worker(stallMs: number): Worker<PlannedAttempt, JobResult> {
    return new Worker<PlannedAttempt, JobResult>(this.id, null, {
      connection: this.redis,
      prefix: PREFIX,
      lockDuration: stallMs,
      stalledInterval: Math.ceil(stallMs / 4),
      maxStalledCount: MAX_LOSSES - 1,
    }).on('error', () => undefined);
  }

  async post(
    run: RunHeader & { coordinator: string; posting: string; capUSD: number | '' },
    spent: { recordedUSD: number; unrecordedUSD: Record<string, number> },
  ): Promise<void> {
    const commands = this.redis
      .multi()
      .hset(this.#key('run'), run)
      .expire(this.#key('run'), KEPT_SECONDS)
      .del(this.#key('state'), this.#key('workers'), this.#key('starts'))
      .hset(this.#key('spend'), RECORDED, spent.recordedUSD)
      .sadd(RUNS, this.id);
    for (const [tryId, usd] of Object.entries(spent.unrecordedUSD)) commands.hsetnx(this.#key('spend'), tryId, usd);
    await together(commands);
  }

  /** The state lapses to `unattended` unless it is set again in time. */
  async setState(state: Status['state'], milliseconds: number): Promise<void> {
    await together(
      this.redis.multi().set(this.#key('state'), state, 'PX', milliseconds).expire(this.#key('run'), KEPT_SECONDS),
    );
  }

  async status(): Promise<Status | undefined> {
    const [[title, version, revision, coordinator], state] = await Promise.all([
      this.redis.hmget(this.#key('run'), 'title', 'version', 'revision', 'coordinator'),
      this.redis.get(this.#key('state')),
    ]);
    return version ? ({ title, version, revision, coordinator, state: state ?? 'unattended' } as Status) : undefined;
  }

  queuedRun(): Promise<string | null> {
    return this.redis.hget(this.#key('run'), 'posting');
  }

  setPresence(worker: string, heartbeat: Heartbeat): Promise<void> {
    return this.#set('workers', worker, JSON.stringify(heartbeat));
  }

  async leave(worker: string): Promise<void> {
    await this.redis.hdel(this.#key('workers'), worker);
  }

  async heartbeats(): Promise<Map<string, Heartbeat>> {
    const all = Object.entries(await this.redis.hgetall(this.#key('workers')));
    return new Map(all.map(([worker, json]) => [worker, JSON.parse(json)]));
  }

  setSpend(tryId: string, usd: number): Promise<void> {
    return this.#set('spend', tryId, usd);
  }

  async unrecordedSpend(): Promise<Record<string, number>> {
    const { [RECORDED]: _, ...tries } = await this.redis.hgetall(this.#key('spend'));
    return Object.fromEntries(Object.entries(tries).map(([tryId, usd]) => [tryId, Number(usd)]));
  }

  async capReached(): Promise<boolean> {
    const [cap, amounts] = await Promise.all([
      this.redis.hget(this.#key('run'), 'capUSD'),
      this.redis.hvals(this.#key('spend')),
    ]);
    return !!cap && reachesCap(sum(amounts.map(Number)), { spendCapUSD: Number(cap) });
  }

  /** Whether the run's folder is known to hold this start state. */
  async hasStart(name: string): Promise<boolean> {
    return (await this.redis.hexists(this.#key('starts'), name)) === 1;
  }

  noteStart(name: string): Promise<void> {
    return this.#set('starts', name, '');
  }

  putFile(tryId: string, name: string, bytes: Buffer): Promise<void> {
    return this.#set(`evidence:${tryId}`, name, bytes);
  }

  async fileSizes(tryId: string): Promise<Map<string, number>> {
    const key = this.#key(`evidence:${tryId}`);
    const names = await this.redis.hkeys(key);
    return new Map(await Promise.all(names.map(async (name) => [name, await this.redis.hstrlen(key, name)] as const)));
  }

  file(tryId: string, name: string): Promise<Buffer | null> {
    return this.redis.hgetBuffer(this.#key(`evidence:${tryId}`), name);
  }

  async dropFiles(tryId: string): Promise<void> {
    await this.redis.unlink(this.#key(`evidence:${tryId}`));
  }

  /** In one step, moves a try's money to the records', except for what no record holds. */
  async settle(tryId: string, unrecordedUSD: number, recordedUSD: number): Promise<void> {
    const spend = this.#key('spend');
    const commands = this.redis.multi().hset(spend, RECORDED, recordedUSD);
    await together(unrecordedUSD > 0 ? commands.hset(spend, tryId, unrecordedUSD) : commands.hdel(spend, tryId));
  }

  async remove(): Promise<void> {
    await this.redis.del(this.#key('run'));
    for await (const keys of this.redis.scanStream({ match: this.#key('*'), count: 1000 }))
      if (keys.length > 0) await this.redis.unlink(keys);
    await this.redis.srem(RUNS, this.id);
  }
}
