import { Random } from '../../values/random.ts';
import { DAY, HOUR } from '../../values/time.ts';
import type { Builder } from './builder.ts';

/** How many days ago the store got its staff and its handbook. */
export const FOUNDED = 210;

/** Lets each area say when its things happened, then plays them all in order. */
export class Timeline {
  readonly #events: { at: number; random: Random; happen: () => void }[] = [];
  readonly #last: (() => void)[] = [];
  readonly #today: number;

  /** `scale` multiplies the usual number of orders and stock events. Below 1, little is left open; above, there are more products and customers too. */
  constructor(
    readonly builder: Builder,
    readonly seed: number,
    readonly scale = 1,
  ) {
    this.#today = Date.parse(builder.state.now);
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

  /** A source of chance that nothing else draws from, so that using it reshuffles nothing. */
  stream(name: string): Random {
    return new Random(`${name}:${this.seed}`);
  }

  play(): void {
    for (const { at, random, happen } of this.#events.sort((a, b) => a.at - b.at)) {
      this.builder.setClock(new Date(at).toISOString());
      this.builder.random = random;
      happen();
    }
    this.builder.setClock(this.instant(0));
    for (const happen of this.#last) happen();
  }
}
