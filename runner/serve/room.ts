import { getHeapStatistics } from 'node:v8';
import { Refusal } from '../../server/engine/refusal.ts';
import type { State } from '../../server/store/state.ts';
import { plural } from '../../server/values/text.ts';

/** The heap that a job on a seed of its own takes, with some to spare. Further episodes on that job take a hundredth. */
const BYTES_FOR_A_START = 2 ** 20;

/** The rest is for the shared pasts and for what the agents do. */
const SHARE_OF_HEAP = 0.7;

export const MAX_STARTS = Math.floor((SHARE_OF_HEAP * getHeapStatistics().heap_size_limit) / BYTES_FOR_A_START);

/** Counts a server's live episodes, and refuses more than it has room for. */
export class Room {
  #episodes = 0;
  readonly #byStart = new Map<State, number>();

  constructor(
    readonly maxEpisodes: number,
    readonly maxStarts = MAX_STARTS,
  ) {}

  check(count = 1): void {
    const excess = this.#episodes + count - this.maxEpisodes;
    if (excess <= 0) return;
    const limit = `The limit of ${plural(this.maxEpisodes, 'live episode')}`;
    throw new Refusal(
      'TOO_MANY_EPISODES',
      count === 1
        ? `${limit} is reached. Delete one first.`
        : `${limit} leaves no room for ${count} forks, so none was made. Ask for fewer, or delete ${excess} first.`,
    );
  }

  /** For one more episode that begins from this state. */
  checkFor(start: State): void {
    this.check();
    if (this.#byStart.size < this.maxStarts || this.#byStart.has(start)) return;
    throw new Refusal(
      'TOO_MANY_EPISODES',
      `The heap has room for live episodes of ${this.maxStarts} different jobs. Delete some, or raise Node's --max-old-space-size.`,
    );
  }

  count(start: State, change: 1 | -1): void {
    this.#episodes += change;
    const episodes = (this.#byStart.get(start) ?? 0) + change;
    if (episodes > 0) this.#byStart.set(start, episodes);
    else this.#byStart.delete(start);
  }
}
