import { setMaxListeners } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from '../../server/values/text.ts';
import type { TraceLevel } from '../browser/session.ts';
import { reachesCap } from '../episodes/costs.ts';
import { upheldClaims } from '../episodes/provider-claim.ts';
import { FORMAT_VERSION, isOutsideFault, keyOf, type RunRecord } from '../episodes/record.ts';
import { CATALOG_COPY, readCatalogFile } from '../input/catalog-file.ts';
import type { Plan } from '../input/plan.ts';
import type { Secret } from '../secrets/redactor.ts';
import { firstLine, UsageError } from '../system/errors.ts';
import { asJson, writeWhole } from '../system/files.ts';
import { isLock } from '../system/lock.ts';
import { inParallel } from '../system/waiting.ts';
import { defaultConcurrency, mayCallProvider } from './capacity.ts';
import type { Onlooker } from './onlooker.ts';
import { differences, type Pins, pinsFor } from './pins.ts';
import { attemptsOf, type PlannedAttempt, variantsByCase } from './plan.ts';
import { readQueueNote } from './queue-note.ts';
import type { RunSetup, SpendTracker } from './run-context.ts';
import { writingTo } from './run-writer.ts';
import { groupsOf, SeedOrder } from './seed-order.ts';
import { ShardPool } from './shard-pool.ts';
import { ShiftLedger } from './sign-off.ts';
import { planToStore, redactorFor } from './stored-plan.ts';
import { isRun, type Manifest, openRun, type StoredRun, spentOn } from './stored-run.ts';

export interface RunOptions {
  folder: string;
  /** Continue the run in `folder`, which must have this same plan. */
  resume?: boolean;
  /** Start at most this many attempts now. A resume does the rest. */
  limit?: number;
  /** Attempts at once. On a queue, over all workers. */
  concurrency?: number;
  /** The most shards that share the attempts. With 0 or 1, this process does them all. */
  threads?: number;
  trace: TraceLevel;
  headed?: boolean;
  interrupt: AbortSignal;
  progress?: {
    begin?(total: number): void;
    start?(attempt: PlannedAttempt): void;
    /** Only for an attempt on this machine. */
    open?(attempt: PlannedAttempt, onlooker: Onlooker): void;
    finish?(record: RunRecord): void;
    notice?(text: string): void;
  };
}

/** A run that is open for writing. */
export interface Invocation {
  run: StoredRun;
  /** All that is left to do, in order. */
  attempts: PlannedAttempt[];
  /** False once a sign-off has its answer without this attempt. */
  isWanted(attempt: PlannedAttempt): boolean;
  /** Where an attempt's evidence is to go, relative to the run. */
  referenceFor(attempt: PlannedAttempt): string;
  record(record: RunRecord): void;
}

/** Who does a run's attempts: this machine, or the workers of a queue. */
export interface WorkerPool {
  browserVersion: string;
  work(invocation: Invocation): Promise<void>;
  close(): Promise<void>;
}

/** A queue whose workers are to do the attempts. */
export interface RunQueue {
  /** Its address, without the password. */
  shown: string;
  secrets: Secret[];
  connect(setup: RunSetup): Promise<WorkerPool>;
}

/** A folder in `out`, named for the date and time. */
export function newRunFolder(out: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '');
  return join(out, existsSync(join(out, stamp)) ? `${stamp}-${process.pid}` : stamp);
}

function refuseChanges(stored: StoredRun, plan: Plan, pins?: Pins, known: readonly string[] = []): void {
  const comparable = ({ shopdrill, isolation, scenarios, catalog }: Pins): object => ({
    shopdrill,
    isolation,
    scenarios,
    catalog,
  });
  // A run that reached its spend cap goes on under a new one. The cap cannot be dropped, as by a forgotten flag.
  const planned = { ...stored.plan, spendCapUSD: plan.spendCapUSD ?? stored.plan.spendCapUSD };
  // The user's scenarios may have moved. The pins tell whether they are the same.
  planned.scenarios = plan.scenarios;
  // A sign-off holds wherever it stops, so it may go on for more shifts than were planned.
  if (planned.signOff && plan.signOff && plan.signOff.maxShifts > planned.signOff.maxShifts)
    planned.signOff = { ...planned.signOff, maxShifts: plan.signOff.maxShifts };
  const changes = pins
    ? differences(comparable(stored.pins), comparable(pins))
    : [...known, ...differences(planned, plan)];
  if (changes.length === 0) return;
  const what = pins ? 'Shopdrill or its scenarios have' : 'The plan has';
  throw new UsageError(
    `${what} changed since ${stored.folder} began, so it cannot be resumed. Then and now:\n  ${changes.slice(0, 10).join('\n  ')}`,
  );
}

function refuseOverwrite(folder: string): void {
  if (!existsSync(folder) || readdirSync(folder).every(isLock)) return;
  throw new UsageError(
    `${folder} already exists, and a run is never overwritten. ${isRun(folder) ? 'Add --resume to continue it, or choose' : 'Choose'} another --run-id.`,
  );
}

function storeLimits(folder: string, { spendCapUSD, signOff }: Plan): void {
  const path = join(folder, 'run.json');
  const manifest: Manifest = JSON.parse(readFileSync(path, 'utf8'));
  writeWhole(path, asJson({ ...manifest, plan: { ...manifest.plan, spendCapUSD, signOff } }));
}

/** A folder of its own for each try, so that a resumed attempt keeps the evidence of the earlier one. */
function evidenceFolder(
  runFolder: string,
  plan: Plan,
  { configuration, caseId, variant, seed, repeat }: PlannedAttempt,
): string {
  const slugs = plan.configurations.map(({ name }) => slug(slug(name).slice(0, 40)) || 'agent');
  const index = plan.configurations.findIndex(({ name }) => name === configuration);
  const name = slugs.filter((each) => each === slugs[index]).length > 1 ? `${slugs[index]}_${index + 1}` : slugs[index];
  const base = `attempts/${name}/${caseId}/${variant}-seed${seed}-repeat${repeat}`;
  let reference = base;
  for (let tries = 2; existsSync(join(runFolder, reference)); tries++) reference = `${base}-try${tries}`;
  return reference;
}

async function localPool(setup: RunSetup, options: RunOptions): Promise<WorkerPool> {
  const { folder, progress, limit, threads, headed } = options;
  // Each running attempt listens, and Node warns at eleven.
  const interrupt = AbortSignal.any([options.interrupt]);
  setMaxListeners(0, interrupt);
  const { concurrency = defaultConcurrency(mayCallProvider(setup.plan) || !!headed, threads) } = options;
  const notice = (text: string): void => progress?.notice?.(text);
  const shards = await ShardPool.open(setup, { folder, headed, interrupt, threads, concurrency, notice });
  return {
    browserVersion: shards.browserVersion,
    close: () => shards.close(),
    async work({ run, attempts: all, isWanted, referenceFor, record }) {
      let spent = spentOn(run);
      const spending = {
        spend(usd) {
          spent += usd;
        },
        capReached: () => reachesCap(spent, setup.plan),
      } satisfies SpendTracker;
      const attempts = all.slice(0, limit);
      progress?.begin?.(attempts.length);
      shards.planned = attempts.length;
      const order = new SeedOrder(groupsOf(attempts, setup.plan));
      const play = async (attempt: PlannedAttempt): Promise<void> => {
        if (interrupt.aborted || spending.capReached() || !isWanted(attempt)) return;
        progress?.start?.(attempt);
        const evidence = { runFolder: folder, reference: referenceFor(attempt) };
        const onOpen = (onlooker: Onlooker): void => progress?.open?.(attempt, onlooker);
        record(await shards.run(attempt, { spending, interrupt, folder: evidence, onOpen }));
      };
      await inParallel(attempts, concurrency, () => order.withNext(play));
    },
  };
}

/** Runs the plan's attempts that are missing or that failed through no fault of the agent's. */
export async function runPlan(plan: Plan, options: RunOptions, queue?: RunQueue): Promise<StoredRun> {
  const { folder, progress } = options;
  const redactor = redactorFor(plan, queue?.secrets);
  const resumed = options.resume ? openRun(folder) : undefined;
  const { kept: storedPlan, changes } = planToStore(plan, redactor, resumed?.plan);
  if (resumed) refuseChanges(resumed, storedPlan, undefined, changes);
  else refuseOverwrite(folder);
  const catalog =
    plan.catalog === undefined
      ? undefined
      : readCatalogFile(options.resume ? join(folder, CATALOG_COPY) : plan.catalog, plan.columns);
  for (const warning of catalog?.warnings ?? []) progress?.notice?.(`${plan.catalog}: ${warning}`);
  const setup: RunSetup = {
    plan,
    names: storedPlan.configurations.map(({ name }) => name),
    catalog: catalog && { hash: catalog.hash, products: catalog.products },
    trace: options.trace,
    upheldClaims: upheldClaims(resumed?.history ?? []),
    redactor,
  };

  const pool = await (queue ? queue.connect(setup) : localPool(setup, options));
  try {
    const pins = pinsFor(plan, pool.browserVersion, catalog?.hash);
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new UsageError(`Cannot create ${folder}: ${firstLine(error)}`);
    }
    await writingTo(folder, async (append) => {
      if (!options.resume) {
        if (isRun(folder)) refuseOverwrite(folder);
        const manifest: Manifest = {
          formatVersion: FORMAT_VERSION,
          createdAt: new Date().toISOString(),
          plan: storedPlan,
          variantsByCase: variantsByCase(plan),
          pins,
        };
        if (catalog) writeWhole(join(folder, CATALOG_COPY), catalog.bytes);
        writeWhole(join(folder, 'run.json'), asJson(manifest));
      }
      const run = openRun(folder);
      refuseChanges(run, storedPlan, pins);
      if (run.plan.spendCapUSD !== plan.spendCapUSD || run.plan.signOff?.maxShifts !== plan.signOff?.maxShifts)
        storeLimits(folder, plan);
      const { leftOn } = readQueueNote(folder);
      if (leftOn && leftOn.address !== queue?.shown)
        progress?.notice?.(
          `This run was cut off on ${leftOn.address}. Attempts that its workers have finished there since are run again, and what they spent since is unknown.`,
        );
      const settled = new Set(run.records.filter((record) => !isOutsideFault(record)).map(keyOf));
      const planned = attemptsOf({ ...run.plan, signOff: plan.signOff }, run.variantsByCase);
      const ledger = plan.signOff && new ShiftLedger(plan.signOff, planned, run.history);
      const isWanted = (attempt: PlannedAttempt): boolean => ledger?.isWanted(attempt) ?? true;
      await pool.work({
        run,
        attempts: planned.filter((attempt) => !settled.has(keyOf(attempt)) && isWanted(attempt)),
        isWanted,
        referenceFor: (attempt) => evidenceFolder(folder, run.plan, attempt),
        record(record) {
          append(record);
          ledger?.add(record);
          progress?.finish?.(record);
        },
      });
    });
  } finally {
    await pool.close();
  }
  return openRun(folder);
}
