import { createHash } from 'node:crypto';

/** The store's only source of chance. The same key gives the same sequence on every machine. */
export class Random {
  #state: number;

  constructor(key: string) {
    this.#state = createHash('sha256').update(key).digest().readUInt32LE(0) || 1;
  }

  /** @internal Goes on as the other would, which is left as it is. */
  follow(other: Random): this {
    this.#state = other.#state;
    return this;
  }

  /** From 0 up to but not including 1, by a 32-bit xorshift. */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (Math.imul(this.#state, 0x2c1b3c6d) >>> 0) / 2 ** 32;
  }

  /** A whole number from `low` to `high`, both included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One of the items; none to choose from is an error. */
  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new Error('There is nothing to pick from.');
    return items[this.int(0, items.length - 1)] as T;
  }

  /** A copy in another order. */
  shuffle<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let index = result.length - 1; index > 0; index--) {
      const other = this.int(0, index);
      [result[index], result[other]] = [result[other] as T, result[index] as T];
    }
    return result;
  }

  /** Exactly `count` different items; fewer to choose from is an error. */
  sample<T>(items: readonly T[], count: 2): [T, T];
  sample<T>(items: readonly T[], count: 3): [T, T, T];
  sample<T>(items: readonly T[], count: 4): [T, T, T, T];
  sample<T>(items: readonly T[], count: number): [T, ...T[]];
  sample<T>(items: readonly T[], count: number): [T, ...T[]] {
    if (count < 1 || items.length < count) throw new Error(`Cannot pick ${count} of ${items.length} items.`);
    return this.shuffle(items).slice(0, count) as [T, ...T[]];
  }
}
