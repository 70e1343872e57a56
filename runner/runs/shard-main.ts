// A shard's process: a `RunContext` that does the attempts which its parent sends.
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { loadScenarios, sourceHashes } from '../input/scenario-files.ts';
import { Redactor } from '../secrets/redactor.ts';
import { firstLine, messageOf } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import type { Onlooker } from './onlooker.ts';
import { RunContext } from './run-context.ts';
import type { ParentCalls, ShardCalls, ShardSetup } from './shard-calls.ts';
import { redactorFor } from './stored-plan.ts';

/** A shard that is stuck in a scenario's endless loop would never hear that its parent has gone. */
const WATCHDOG = `setInterval(() => {
  if (process.ppid !== ${process.ppid}) setTimeout(() => process.kill(process.pid, 'SIGKILL'), 5000);
}, 1000)`;

type Running = { stop: AbortController; onlooker?: Onlooker; turn?: () => Promise<void> };

const running = new Map<number, Running>();
const over = new AbortController();
let redactor = Redactor.of();
let context: RunContext;
let isCrowded = false;

function refuseOtherCode({ setup, version, sourceHashes: expected }: ShardSetup): void {
  if (version !== VERSION) throw new Error(`Shopdrill ${VERSION} has been installed since the run began.`);
  loadScenarios(setup.plan.scenarios ?? []);
  for (const [path, hash] of sourceHashes())
    if (expected.get(path) !== hash) throw new Error(`${path} has changed since it was first loaded.`);
}

const calls: ShardCalls = {
  async open(given) {
    const { setup, secrets, folder, headed } = given;
    redactor = redactorFor(setup.plan, secrets);
    refuseOtherCode(given);
    context = await RunContext.open({ ...setup, redactor }, { folder, headed, interrupt: over.signal, isTried: true });
  },
  run(id, attempt, folder) {
    const state: Running = { stop: new AbortController() };
    running.set(id, state);
    const hasCap = context.setup.plan.spendCapUSD !== undefined;
    return context
      .run(attempt, {
        folder,
        interrupt: state.stop.signal,
        spending: { spend: (usd) => void parent.spend(id, usd), capReached: () => hasCap && parent.capReached(id) },
        onOpen(onlooker) {
          state.onlooker = onlooker;
          void parent.opened(id);
        },
        host: {
          onReady: () => void parent.ready(id),
          isCrowded: () => isCrowded,
          onProcesses: (tree) => void parent.processes(id, tree),
          inTurn(work) {
            state.turn = work;
            return parent.awaitTurn(id);
          },
        },
      })
      .finally(() => running.delete(id));
  },
  interrupt: (id) => (id === undefined ? over : running.get(id)?.stop)?.abort(),
  setCrowded(now) {
    isCrowded = now;
  },
  takeTurn: async (id) => running.get(id)?.turn?.(),
  activity: async (id) => running.get(id)?.onlooker?.activity(),
  screen: async (id) => running.get(id)?.onlooker?.screen(),
};

const parent = createBirpc<ParentCalls, ShardCalls>(calls, {
  post: (message) => process.send?.(message, undefined, undefined, () => undefined),
  on: (receive) => process.on('message', receive),
  eventNames: ['loaded', 'opened', 'ready', 'processes', 'spend'],
  timeout: -1,
});

// Ctrl-C reaches the whole process group. The parent winds the attempts up, so that they are recorded.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => undefined);
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  console.error(`error: ${firstLine(redactor.text(messageOf(error)))}`);
  process.exit(1);
});
// Whether the parent is done or was killed. Agents, browsers and the sandbox each have an exit handler that ends them.
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();
new Worker(WATCHDOG, { eval: true }).unref();
void parent.loaded();
