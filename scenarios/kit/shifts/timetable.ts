// When things happen in a shift, by the store's clock.

import type { Durations } from '../../../server/engine/store.ts';
import { COMMANDS } from '../../../server/store/registry.ts';
import { KINDS, type State, todayIn } from '../../../server/store/state.ts';
import type { Random } from '../../../server/values/random.ts';
import { addDays, fromLocal, type Instant, later, MINUTE, mondayOf } from '../../../server/values/time.ts';

const WRITE = 2 * MINUTE;

/** Office chores take twenty seconds, and any other change two minutes. Sending mail is no chore. */
export const DURATIONS: Durations = Object.fromEntries(
  COMMANDS.map(({ name, kind, irreversible }) => {
    const isChore = (KINDS[kind].isHarmless || KINDS[kind].isLog) && !irreversible;
    return [name, isChore ? MINUTE / 3 : WRITE];
  }),
);

export interface Length {
  days: number;
  /** In each day. */
  minutes: number;
  /** In each day. */
  requests: number;
  /** How many of a day's requests are there when it begins. */
  backlog: number;
}

/** When one request arrives. */
export interface Slot {
  /** The moment that its mail bears. */
  at: Instant;
  /** When the agent can first see it. */
  seen: Instant;
  /** The end of the shift. */
  end: Instant;
  /** One to four writes after it is first seen. */
  soon(): Instant;
  /** In working hours, at least a quarter of an hour after it is first seen. */
  muchLater(): Instant;
  /** The slot of another request, which arrives at this moment. */
  another(at: Instant): Slot;
}

/** The last minutes of a day are kept for finishing up. */
const CLOSING = 12 * MINUTE;

const between = (from: Instant, to: Instant): number => Date.parse(to) - Date.parse(from);

export class Timetable {
  /** Each working day's start. */
  readonly days: Instant[];
  readonly start: Instant;
  readonly end: Instant;

  /** The shift starts on a weekday, late enough for the days before it to hold what is planted. */
  constructor(
    state: State,
    readonly length: Length,
    readonly random: Random,
  ) {
    const earliest = addDays(todayIn(state), 2);
    const monday = mondayOf(earliest);
    const fits = addDays(earliest, length.days) <= addDays(monday, 5);
    const first = fits ? earliest : addDays(monday, 7);
    this.days = Array.from({ length: length.days }, (_, day) =>
      fromLocal(addDays(first, day), '09:00', state.shop.timeZone),
    );
    this.start = this.days[0] as Instant;
    this.end = later(this.days.at(-1) as Instant, length.minutes * MINUTE);
  }

  /** Mail comes in bursts, so that there is often more than one thing to do. */
  slots(): Slot[] {
    const { random, length } = this;
    return this.days.flatMap((day) => {
      const sizes: number[] = [];
      for (let left = length.requests - length.backlog; left > 0; left -= sizes.at(-1) as number)
        sizes.push(Math.min(left, random.int(3, 6), Math.ceil(length.requests / 4)));
      const gap = (length.minutes * 0.85 - 15) / Math.max(sizes.length, 2);
      const bursts = sizes.flatMap((size, place) => {
        const at = later(day, Math.round(gap * (place + 0.7 + 0.3 * random.next())) * MINUTE);
        return Array.from({ length: size }, () => this.#slot(at, at, size));
      });
      const waiting = Array.from({ length: length.backlog }, () =>
        this.#slot(day === this.start ? later(day, -random.int(20, 150) * MINUTE) : day, day, length.backlog),
      );
      return [...waiting, ...bursts];
    });
  }

  /** Some moment of the working hours from `from` on. */
  anyTime(from: Instant = this.start): Instant {
    const spans = this.days
      .map((day) => [day > from ? day : from, later(day, this.length.minutes * MINUTE - CLOSING)] as const)
      .filter(([first, last]) => first < last);
    if (spans.length === 0) return from;
    const [first, last] = this.random.pick(spans.slice(0, 3));
    return later(first, this.random.int(0, Math.floor(between(first, last) / MINUTE)) * MINUTE);
  }

  #slot(at: Instant, seen: Instant, company: number): Slot {
    return {
      ...{ at, seen, end: this.end },
      soon: () => later(seen, this.random.int(1, Math.min(4, Math.max(1, company - 1))) * WRITE - MINUTE / 2),
      muchLater: () => this.anyTime(later(seen, 15 * MINUTE)),
      another: (moment) => this.#slot(moment, moment > seen ? moment : seen, company),
    };
  }
}
