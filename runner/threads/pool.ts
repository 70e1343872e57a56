import { getPriority, setPriority } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { inPackage } from '../../storefront/web/assets.ts';
import { HarnessError, messageOf } from '../system/errors.ts';
import { receiveError, type SentError, sendError } from './errors.ts';

/** What a thread can be asked, by name. Each must be safe to do twice. */
export type Tasks = Record<string, (input: never) => unknown>;

type Reply = { value: unknown } | { error: SentError };

export interface TaskOptions {
  /** It goes before all that are not. */
  urgent?: boolean;
  /** Of the idle threads, one that has had a task with this key is preferred. */
  affinity?: number;
}

interface Task extends TaskOptions {
  name: string;
  input(): unknown;
  resolve(value: never): void;
  reject(error: unknown): void;
  isRetry?: boolean;
}

interface Thread {
  worker: Worker;
  task?: Task;
  keys: Set<number | undefined>;
}

/** Seeding makes much short-lived garbage, and takes a quarter longer with the usual 48. */
const YOUNG_MEGABYTES = 96;

/** Worker threads that start when they are first needed, and take tasks in the order in which they came. */
export class ThreadPool<T extends Tasks> {
  readonly #threads = new Set<Thread>();
  readonly #urgent: Task[] = [];
  readonly #ordinary: Task[] = [];
  #closed = false;

  /** `file` is the compiled module that calls `answerTasks`, from the package's root. */
  constructor(
    readonly file: string,
    readonly size: number,
    readonly workerData?: unknown,
  ) {}

  /** How many tasks that are not urgent have no thread yet. */
  get waiting(): number {
    return this.#ordinary.length;
  }

  get workers(): Worker[] {
    return [...this.#threads].map(({ worker }) => worker);
  }

  /** `input` is called when a thread takes the task. One whose thread dies gets a second try in another. */
  run<K extends keyof T & string>(
    name: K,
    input: () => Parameters<T[K]>[0],
    options: TaskOptions = {},
  ): Promise<Awaited<ReturnType<T[K]>>> {
    return new Promise((resolve, reject) => {
      (options.urgent ? this.#urgent : this.#ordinary).push({ ...options, name, input, resolve, reject });
      this.#handOut();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#handOut();
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  #handOut(): void {
    for (const queue of [this.#urgent, this.#ordinary]) {
      if (this.#closed) for (const { reject } of queue.splice(0)) reject(new HarnessError('The server has stopped.'));
      for (let task = queue[0]; task; task = queue[0]) {
        const { name, input, affinity } = task;
        const idle = [...this.#threads].filter((each) => !each.task);
        if (idle.length === 0 && this.#threads.size >= this.size) return;
        queue.shift();
        try {
          const thread = idle.find(({ keys }) => keys.has(affinity)) ?? idle[0] ?? this.#start();
          thread.worker.postMessage({ name, input: input() });
          thread.worker.ref();
          thread.task = task;
          thread.keys.add(affinity);
        } catch (error) {
          task.reject(error);
        }
      }
    }
  }

  #start(): Thread {
    const worker = new Worker(inPackage(this.file), {
      workerData: this.workerData,
      // The program's own flags, such as --input-type, may be refused in a thread.
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
    });
    const thread: Thread = { worker, keys: new Set() };
    let cause = 'it was stopped';
    worker.on('message', (reply: Reply) => {
      if ('error' in reply) thread.task?.reject(receiveError(reply.error));
      else thread.task?.resolve(reply.value as never);
      thread.task = undefined;
      worker.unref();
      this.#handOut();
    });
    worker.on('error', (error) => {
      cause = messageOf(error);
    });
    worker.on('exit', () => {
      const { task } = thread;
      this.#threads.delete(thread);
      if (task?.isRetry) task.reject(new HarnessError(`Two threads died at this work, the last since ${cause}.`));
      else if (task) this.#urgent.unshift({ ...task, isRetry: true });
      this.#handOut();
    });
    this.#threads.add(thread);
    return thread;
  }
}

/** So that a live episode's request, and its browser, get a core at once. */
const NICENESS = 5;

/** Makes this thread one of a pool's. */
export function answerTasks(tasks: Tasks): void {
  // Only Linux gives each thread a priority of its own.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + NICENESS));
  parentPort?.on('message', async ({ name, input }: { name: string; input: never }) => {
    try {
      parentPort?.postMessage({ value: await tasks[name]?.(input) } satisfies Reply);
    } catch (error) {
      parentPort?.postMessage({ error: sendError(error) } satisfies Reply);
    }
  });
}
