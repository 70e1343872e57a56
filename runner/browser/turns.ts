import { availableParallelism } from 'node:os';

/** Lets so many pieces of work run at once. The others wait, first come first served. */
export class Turns {
  readonly #waiting: (() => void)[] = [];
  #free: number;

  /** Work that has run for `longest` milliseconds goes on beside the next, so that a page that hangs holds up nobody. */
  constructor(
    count: number,
    readonly longest?: number,
  ) {
    this.#free = count;
  }

  /** `onWait` is called if the work cannot start at once, with a promise of its start. */
  async take<T>(work: () => Promise<T>, onWait?: (start: Promise<void>) => void): Promise<T> {
    if (this.#free > 0) this.#free--;
    else {
      const start = new Promise<void>((resolve) => this.#waiting.push(resolve));
      onWait?.(start);
      await start;
    }
    let isHeld = true;
    const passOn = (): void => {
      if (!isHeld) return;
      isHeld = false;
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    };
    const timer = this.longest === undefined ? undefined : setTimeout(passOn, this.longest);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      passOn();
    }
  }
}

export const CORES = availableParallelism();

const LONGEST = 5000;

/** For opening and working agents' pages. Much of a step is a wait for the next frame, so a core has room for several. */
export const stepTurns = new Turns(4 * CORES, LONGEST);

/** For the last screenshot and the trace of an episode that has ended, which should not wait for others' steps. */
export const recordingTurns = new Turns(2 * CORES, LONGEST);
