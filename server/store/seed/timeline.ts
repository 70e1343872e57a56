import { Random } from '../../values/random.ts';
import { DAY, HOUR } from '../../values/time.ts';
import type { Builder } from './builder.ts';

/** How many days ago the store got its staff and its handbook. */
export const FOUNDED = 210;

interface Event {
  at: number;
  random: Random;
  happen(): void;
}

/** Lets each area say when its things happened, then plays them all in order. */
export class Timeline {
  readonly #events: Event[] = [];
  readonly #last: (() => void)[] = [];
  readonly #streams: Random[];
  readonly #memos: object[] = [];
  readonly #today: number;

  /** `scale` multiplies the usual number of orders and stock events. Below 1, little is left open; above, there are more products and customers too. */
  constructor(
    readonly builder: Builder,
    readonly seed: number,
    readonly scale = 1,
  ) {
    this.#today = Date.parse(builder.state.now);
    this.#streams = [builder.random];
  }

  /** The moment that many days before the store's present, as an instant. Negative days lie ahead. */
  instant(daysAgo: number): string {
    return new Date(this.#time(daysAgo)).toISOString();
  }

  #time(daysAgo: number): number {
    return this.#today - Math.round((daysAgo * DAY) / 1000) * 1000;
  }

  /** What would happen after the present is left out. */
  at(daysAgo: number, happen: () => void): void {
    if (daysAgo > 0) this.#events.push({ at: this.#time(daysAgo), random: this.builder.random, happen });
  }

  /** Some time during office hours, a whole number of days ago. The present is always a morning. */
  onDay(daysAgo: number, happen: () => void): void {
    this.at(daysAgo - (this.builder.random.next() * 7 * HOUR) / DAY, happen);
  }

  /** Once everything else has happened, with the clock at the present. */
  atLast(happen: () => void): void {
    this.#last.push(happen);
  }

  /** A source of chance that nothing else draws from, so that using it reshuffles nothing. Events may use no other but the builder's. */
  stream(name: string, key: string | number = this.seed): Random {
    const random = new Random(`${name}:${key}`);
    this.#streams.push(random);
    return random;
  }

  /** Holds what one event leaves for another. The last days are played again for each seed, and its fields are put back first. */
  memo<T extends object>(fields: T): T {
    this.#memos.push(fields);
    return fields;
  }

  /** Plays what happened until so many days ago. What it returns plays the rest on the builder's state, by a seed's own chance. */
  playUntil(daysAgo: number): (seed: number) => void {
    const events = this.#events.splice(0).sort((a, b) => a.at - b.at);
    const until = this.#time(daysAgo);
    const recent = events.filter(({ at }) => at >= until);
    this.#play(events.slice(0, events.length - recent.length));
    const streams = this.#streams.map((each) => new Random('').follow(each));
    const memos = structuredClone(this.#memos);
    return (seed) => {
      for (const [index, stream] of streams.entries())
        this.#streams[index]?.follow(seed === this.seed ? stream : new Random(`recent:${index}:${seed}`));
      for (const [index, fields] of structuredClone(memos).entries())
        Object.assign(this.#memos[index] as object, fields);
      this.#play(recent);
      this.builder.setClock(this.instant(0));
      for (const happen of this.#last) happen();
    };
  }

  #play(events: readonly Event[]): void {
    for (const { at, random, happen } of events) {
      this.builder.setClock(new Date(at).toISOString());
      this.builder.random = random;
      happen();
    }
  }
}
