import { basename, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { sha256 } from '../../server/engine/hash.ts';
import { unguessable } from '../../server/episodes/episodes.ts';
import { spendOf, spentIn } from '../episodes/costs.ts';
import { isOutsideFault, keyOf, type RunRecord } from '../episodes/record.ts';
import { nameAttempt } from '../reports/results/figures.ts';
import { agentFrom } from '../runs/agent-spec.ts';
import { faultRecord } from '../runs/fault-record.ts';
import type { PlannedAttempt } from '../runs/plan.ts';
import { type QueueNote, readQueueNote, writeQueueNote } from '../runs/queue-note.ts';
import type { Invocation, WorkerPool } from '../runs/run.ts';
import type { RunSetup } from '../runs/run-context.ts';
import { groupsOf } from '../runs/seed-order.ts';
import { lacks } from '../runs/stored-plan.ts';
import { firstLine, HarnessError, UsageError } from '../system/errors.ts';
import { asJson, writeWhole } from '../system/files.ts';
import { INVOCATION, shellWord } from '../system/shell.ts';
import { VERSION } from '../system/version.ts';
import { bestEffort, unlessAborted, whenAborted } from '../system/waiting.ts';
import type { Address } from './address.ts';
import { Connection, DEFAULT_OUTAGE_TIMEOUT } from './connection.ts';
import { BadEvidence, type Delivery, fetchEvidence, keepEvidence, recordFor } from './evidence.ts';
import type { ExecutionOptions } from './execute-run.ts';
import { type JobResult, LOST_TOO_OFTEN, QueueState, TICK } from './queue-state.ts';
import { queuedRunFor } from './queued-run.ts';
import { WorkerRegistry } from './worker-registry.ts';

/** So many attempts wait in Redis at a time, however large the plan. */
const WINDOW = 200;
/** How long workers have to send in their attempts after Ctrl-C, and Redis to answer when the run is over. */
const [WIND_UP, TIDY_UP] = [30_000, 5000];

const jobIdOf = (attempt: PlannedAttempt): string => `a${sha256(keyOf(attempt)).slice(0, 24)}`;

/**
 * Hands a run's attempts to workers, and is the only one to write their records. Each round reads how things stand
 * and acts on that, so a restart, a lost reply or an emptied Redis needs no path of its own.
 */
class Coordinator {
  readonly #token = unguessable();
  readonly #queueState: QueueState;
  readonly #queue: ReturnType<QueueState['queue']>;
  readonly #stallChecker: ReturnType<QueueState['worker']>;
  readonly #note: QueueNote;
  /** By job id, the attempts that this invocation has yet to record. */
  readonly #todo = new Map<string, PlannedAttempt>();
  /** The jobs that an earlier coordinator left running or finished. */
  #inherited = new Set<string>();
  #running = new Set<string>();
  /** What each recorded try cost. A Redis that goes back to older data offers some of them again. */
  readonly #receivedUSD = new Map<string, number>();
  readonly #stalled: string[] = [];
  #recordedUSD: number;
  #savedNote = '';
  #over = false;

  constructor(
    readonly connection: Connection,
    readonly setup: RunSetup,
    readonly invocation: Invocation,
    readonly options: ExecutionOptions & { stallMs: number },
  ) {
    const { redis, address } = connection;
    const { leftOn, unrecordedUSD } = readQueueNote(options.folder);
    this.#queueState = new QueueState(redis, leftOn?.id ?? unguessable());
    this.#note = { leftOn: { address: address.shown, id: this.#queueState.id }, unrecordedUSD };
    this.#recordedUSD = spentIn(invocation.run.history);
    this.#queue = this.#queueState.queue();
    this.#stallChecker = this.#queueState.worker(options.stallMs).on('stalled', (id) => this.#stalled.push(id));
  }

  readonly #notice = (text: string): void => this.options.progress?.notice?.(this.setup.redactor.text(text));

  #saveNote(): void {
    const json = JSON.stringify(this.#note);
    if (json !== this.#savedNote) writeQueueNote(this.options.folder, this.#note);
    this.#savedNote = json;
  }

  async #post(): Promise<void> {
    const { folder, stallMs, concurrency } = this.options;
    const queuedRun = JSON.stringify(queuedRunFor(this.setup, this.invocation.run.pins.scenarios, stallMs));
    const header = { title: basename(resolve(folder)), version: VERSION, revision: sha256(queuedRun) };
    await this.#queueState.post(
      { ...header, posting: queuedRun, coordinator: this.#token, capUSD: this.setup.plan.spendCapUSD ?? '' },
      { recordedUSD: this.#recordedUSD, unrecordedUSD: this.#note.unrecordedUSD },
    );
    await (concurrency ? this.#queue.setGlobalConcurrency(concurrency) : this.#queue.removeGlobalConcurrency());
  }

  #ids(...states: ('waiting' | 'active' | 'completed' | 'failed')[]): Promise<string[]> {
    return this.#queue.getRanges(states, 0, -1, true);
  }

  async #begin(): Promise<void> {
    this.#saveNote();
    // Looking clears away the runs that have expired.
    await QueueState.all(this.connection.redis);
    await this.#post();
    await this.#queue.drain();
    for (const id of await this.#ids('failed')) await this.#queue.remove(id);
    this.#inherited = new Set(await this.#ids('active', 'completed'));
    let room = this.options.limit ?? Number.POSITIVE_INFINITY;
    const attempts = this.invocation.attempts.filter((attempt) => this.#inherited.has(jobIdOf(attempt)) || room-- > 0);
    for (const attempt of groupsOf(attempts, this.setup.plan).flat()) this.#todo.set(jobIdOf(attempt), attempt);
    this.options.progress?.begin?.(this.#todo.size);
    await this.#stallChecker.startStalledCheckTimer();
  }

  async #record(id: string, attempt: PlannedAttempt, record: RunRecord, delivery?: Delivery): Promise<void> {
    const place = { runFolder: this.options.folder, reference: this.invocation.referenceFor(attempt) };
    const kept = { ...record, privateEvidenceReference: place.reference };
    if (delivery) await keepEvidence(this.#queueState, delivery, place);
    writeWhole(join(place.runFolder, place.reference, 'result.json'), asJson(kept));
    if (this.#over) throw new HarnessError('The run is closed.');
    this.invocation.record(kept);
    this.#todo.delete(id);
    this.#recordedUSD += spendOf(kept);
  }

  async #giveUp(id: string, reason: string): Promise<void> {
    const attempt = this.#todo.get(id);
    if (attempt)
      await this.#record(id, attempt, faultRecord(attempt, this.setup.plan, this.setup.redactor.text(reason)));
  }

  /** Records a finished job's result if it is wanted, and returns how much of its cost the run's records now hold. */
  async #receive(id: string, { tryId, files, worker }: JobResult): Promise<number> {
    const attempt = this.#todo.get(id);
    try {
      const delivery = await fetchEvidence(this.#queueState, { tryId, files }, this.options.folder);
      if (!delivery) return 0;
      // Had the earlier coordinator recorded this fault, the resume would run the attempt again. So it does now.
      const isStale = this.#inherited.delete(id) && isOutsideFault(delivery.record);
      if (attempt && !isStale) {
        await this.#record(id, attempt, recordFor(attempt, delivery, this.setup.redactor), delivery);
        return spendOf(delivery.record);
      }
      const { startedAt, finishedVerificationAt: endedAt } = delivery.record;
      const isRecorded = this.invocation.run.history.some(
        (each) => each.startedAt === startedAt && each.finishedVerificationAt === endedAt,
      );
      return isRecorded ? spendOf(delivery.record) : 0;
    } catch (error) {
      if (!(error instanceof BadEvidence)) throw error;
      await this.#giveUp(id, `What worker ${worker} sent was refused. ${error.message}`);
      return 0;
    }
  }

  /** A job leaves Redis only after its record is on disk. */
  async #collect(job: Job<PlannedAttempt, JobResult>, id: string): Promise<void> {
    const jobResult = job.returnvalue;
    if (!jobResult) await this.#giveUp(id, job.failedReason);
    else {
      const heldUSD = this.#receivedUSD.get(jobResult.tryId) ?? (await this.#receive(id, jobResult));
      if (heldUSD > 0) this.#receivedUSD.set(jobResult.tryId, heldUSD);
      const rest = jobResult.spentUSD - heldUSD;
      delete this.#note.unrecordedUSD[jobResult.tryId];
      this.#saveNote();
      await this.#queueState.settle(jobResult.tryId, rest > 1e-9 ? rest : 0, this.#recordedUSD);
    }
    await this.#queue.remove(id);
    // Last, so that a coordinator which is killed on the way leaves a whole job for the next.
    if (jobResult) await this.#queueState.dropFiles(jobResult.tryId);
  }

  async #reviewStalls(): Promise<void> {
    for (const id of this.#stalled.splice(0)) {
      const [job, attempt] = [await this.#queue.getJob(id), this.#todo.get(id)];
      if (!attempt) continue;
      // There may be no worker left to say so.
      if (job?.deferredFailure) {
        await this.#giveUp(id, LOST_TOO_OFTEN);
        await this.#queue.remove(id);
      } else this.#notice(`${nameAttempt(attempt)} lost its worker, and is queued again.`);
    }
  }

  async #feed(): Promise<void> {
    if ((await this.#queue.getWaitingCount()) > WINDOW / 2) return;
    const queued = new Set(await this.#ids('waiting', 'active', 'completed', 'failed'));
    // Not in bulk: a pipeline that is cut in the middle fails, where single commands are sent again.
    const added = [];
    for (const [jobId, data] of this.#todo)
      if (!queued.has(jobId) && added.push(this.#queue.add('attempt', data, { jobId })) === WINDOW) break;
    await Promise.all(added);
  }

  /** Those that a worker has begun are still recorded, so that their costs count. */
  async #dropUnwanted(): Promise<void> {
    // Only a sign-off drops any, and to look through a large plan in every round would take quadratic time.
    if (!this.setup.plan.signOff) return;
    const unwanted = [...this.#todo].filter(([, attempt]) => !this.invocation.isWanted(attempt));
    if (unwanted.length === 0) return;
    await this.#queue.drain();
    const begun = new Set(await this.#ids('active', 'completed', 'failed'));
    for (const [id] of unwanted) if (!begun.has(id)) this.#todo.delete(id);
  }

  #setState(): Promise<void> {
    return this.#queueState.setState(this.options.interrupt.aborted ? 'stopping' : 'open', this.options.stallMs);
  }

  /** Returns whether there is more to wait for. */
  async #round(registry: WorkerRegistry): Promise<boolean> {
    const status = await this.#queueState.status();
    if (!status) {
      this.#notice('Redis has lost the run. What is not yet recorded is queued again.');
      await this.#post();
    } else if (status.coordinator !== this.#token)
      throw new HarnessError('Another coordinator has resumed this run from a copy of its folder.');
    await this.#setState();
    await this.#reviewStalls();
    for (const id of await this.#ids('completed', 'failed')) {
      const job = await this.#queue.getJob(id);
      if (job) await this.#collect(job, id);
      await this.#setState();
    }
    Object.assign(this.#note.unrecordedUSD, await this.#queueState.unrecordedSpend());
    this.#saveNote();
    await this.#dropUnwanted();

    const isCapped = this.#todo.size > 0 && (await this.#queueState.capReached());
    if (isCapped || this.#todo.size === 0 || this.options.interrupt.aborted) {
      await this.#queue.drain();
      if ((await this.#ids('active', 'completed', 'failed')).length > 0) return true;
      if (isCapped) this.#notice(`The spend cap of $${this.setup.plan.spendCapUSD} is reached.`);
      return false;
    }
    await this.#feed();
    registry.update(await this.#queueState.heartbeats());
    const running = new Set(await this.#ids('active'));
    for (const id of running) {
      const attempt = this.#todo.get(id);
      if (attempt && !this.#running.has(id)) this.options.progress?.start?.(attempt);
    }
    this.#running = running;
    return true;
  }

  async #rounds(): Promise<void> {
    const registry = new WorkerRegistry(shellWord(this.connection.address.shown), this.options.stallMs, this.#notice);
    await this.#begin();
    while (!this.#over && (await this.#round(registry))) await pause(TICK);
  }

  async #clearAway(): Promise<true> {
    Object.assign(this.#note.unrecordedUSD, await this.#queueState.unrecordedSpend());
    this.#saveNote();
    await this.#queueState.remove();
    return true;
  }

  /** If it fails, the run stays in Redis for a resume, and workers start no more of it. */
  async run(): Promise<void> {
    const { connection, options } = this;
    const { shown } = connection.address;
    const rounds = unlessAborted(connection.lost, () => this.#rounds());
    try {
      const isDone = await Promise.race([rounds.then(() => true), whenAborted(options.interrupt)]);
      if (!isDone && connection.isUp) await bestEffort(rounds, WIND_UP);
    } catch (error) {
      const isRefusal = error instanceof Error && error.name === 'ReplyError';
      if (!isRefusal && error !== connection.lost.reason) throw error;
      const reason = isRefusal ? `The Redis at ${shown} refused: ${firstLine(error)}` : error;
      const resume = `${INVOCATION} run --resume --out ${shellWord(options.folder)} --queue ${shellWord(shown)}`;
      const { plan } = this.invocation.run;
      const same = lacks(plan, 'agent') || lacks(plan, 'settings') ? '  # and the same --agent or --config' : '';
      throw new HarnessError(`${reason}\nWhat is recorded is kept. When that is mended, go on with: ${resume}${same}`);
    } finally {
      this.#over = true;
      await bestEffort(Promise.all([this.#stallChecker.close(true), this.#queue.close()]), TIDY_UP);
    }
    if (connection.isUp && (await bestEffort(this.#clearAway(), TIDY_UP))) this.#note.leftOn = undefined;
    else this.#notice(`The run is still in ${shown}. A resume with the same --queue clears it away.`);
    this.#saveNote();
  }
}

/** The workers of a queue. The coordinator itself needs no agent, key, sandbox or browser. */
export async function queuePool(address: Address, setup: RunSetup, options: ExecutionOptions): Promise<WorkerPool> {
  const { stallTimeout = 30, outageTimeout = DEFAULT_OUTAGE_TIMEOUT, headed, progress } = options;
  if (headed) throw new UsageError('--headed cannot go with --queue, as the browsers are on the workers.');
  if (!(stallTimeout >= 1 && stallTimeout <= 3600)) throw new UsageError('stallTimeout must be 1 to 3600 seconds.');
  // A mistyped spec is refused here. A module need only be on the workers.
  for (const { agent } of setup.plan.configurations) if (!/^module:./s.test(agent)) agentFrom(agent);
  const connection = await Connection.open(address, { outageTimeout, notice: (text) => progress?.notice?.(text) });
  const stallMs = Math.round(stallTimeout * 1000);
  return {
    browserVersion: 'as on each worker',
    work: (invocation) => new Coordinator(connection, setup, invocation, { ...options, stallMs }).run(),
    close: async () => connection.close(),
  };
}
