const TICK = 10;

/** A timer that comes later than this was kept waiting. */
const LATE = 2 * TICK;

/**
 * A timeout that does not count the time for which this process is blocked, as by seeding a store or grading. Whoever
 * it waits for could get no answer then.
 */
export class Countdown {
  #left: number;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;
  #pauses = 1;

  constructor(
    milliseconds: number,
    readonly onEnd: () => void,
    /** Called at each tick, with the milliseconds that were not counted, and those that were. */
    readonly onTick?: (blocked: number, counted: number) => void,
  ) {
    this.#left = milliseconds;
    this.resume();
  }

  /** It stands still until each pause has had its `resume`. */
  pause(): void {
    this.#pauses += 1;
    clearTimeout(this.#timer);
  }

  resume(): void {
    this.#pauses -= 1;
    this.#wait();
  }

  extend(milliseconds: number): void {
    this.#left += milliseconds;
  }

  #wait(): void {
    if (this.#ended || this.#pauses > 0) return;
    const since = performance.now();
    this.#timer = setTimeout(() => this.#tick(performance.now() - since), Math.max(0, Math.min(TICK, this.#left)));
  }

  cancel(): void {
    this.#ended = true;
    this.pause();
  }

  #tick(elapsed: number): void {
    const counted = Math.min(elapsed, LATE);
    this.#left -= counted;
    this.onTick?.(elapsed - counted, counted);
    if (this.#left > 0) this.#wait();
    else if (!this.#ended) {
      this.cancel();
      this.onEnd();
    }
  }
}
