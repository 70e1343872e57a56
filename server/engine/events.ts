import { type Instant, later } from '../values/time.ts';
import type { Step } from './command.ts';
import type { Actor, ActorType } from './journal.ts';
import type { Patch } from './transaction.ts';

/**
 * What fires an event. A `target` is a record's id or a kind of record. Only the agent's valid writes count, and
 * `before` lets the event in first.
 */
export type Trigger =
  { type: 'before' | 'after'; target: string } | { type: 'clock'; at: Instant } | { type: 'event'; name: string };

/** Something that happens once during a job, and is not the agent's doing. It is plain JSON. */
export interface StoreEvent {
  /** For other events to follow. */
  name?: string;
  on: Trigger;
  /** Milliseconds of store time between the trigger and the event. */
  delay?: number;
  steps?: (Step & { actor: Actor & { type: Exclude<ActorType, 'agent'> } })[];
  /** The write that fires it takes effect, but its reply never arrives. */
  losesReply?: boolean;
}

/** In the steps of an event that a write fires, this stands for the id of the record that was written. */
export const WRITTEN = '$written';

/** How a list of waiting events changed: the places of those that left it, and those that joined its end. */
export interface EventsChange {
  removed: readonly number[];
  added: readonly StoreEvent[];
}

const withWritten = (event: StoreEvent, id: string): StoreEvent =>
  JSON.parse(JSON.stringify(event), (_key, value: unknown) => (value === WRITTEN ? id : value));

/** The events that have yet to fire. Each method takes out, and returns, those that must happen now. */
export class EventQueue {
  /** It is replaced and never altered, so an earlier list can be kept and put back. */
  waiting: readonly StoreEvent[];

  constructor(events: readonly StoreEvent[]) {
    // They are told apart by identity, and a job may list one twice.
    this.waiting = events.map((event) => ({ ...event }));
  }

  firedByWrite(type: 'before' | 'after', patches: readonly Patch[], now: Instant): StoreEvent[] {
    return this.#take(now, (event) => {
      const { on } = event;
      const hit = on.type === type && patches.find(({ id, kind }) => on.target === id || on.target === kind);
      return hit && withWritten(event, hit.id);
    });
  }

  firedByEvent({ name }: StoreEvent, now: Instant): StoreEvent[] {
    return this.#take(now, (event) => event.on.type === 'event' && event.on.name === name && event);
  }

  /** Only the earliest, as it may bring on another that comes before the rest. */
  firedByClock(now: Instant): StoreEvent | undefined {
    const due = this.waiting.flatMap((event) => {
      const at = event.on.type === 'clock' && later(event.on.at, event.delay ?? 0);
      return at && at <= now ? { event, at } : [];
    });
    const [first] = due.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    if (first) this.waiting = this.waiting.toSpliced(this.waiting.indexOf(first.event), 1);
    return first?.event;
  }

  changeSince(earlier: readonly StoreEvent[]): EventsChange {
    const [was, is] = [new Set(earlier), new Set(this.waiting)];
    return {
      removed: earlier.flatMap((event, place) => (is.has(event) ? [] : place)),
      added: this.waiting.filter((event) => !was.has(event)),
    };
  }

  apply({ removed, added }: EventsChange): void {
    this.waiting = [...this.waiting.filter((_event, place) => !removed.includes(place)), ...added];
  }

  /** One with a delay goes on waiting, now for the clock. */
  #take(now: Instant, fire: (event: StoreEvent) => StoreEvent | false | undefined): StoreEvent[] {
    const results = this.waiting.map(fire);
    const fired = results.filter((event) => !!event);
    if (fired.length === 0) return [];
    const delayed = fired.flatMap((event): StoreEvent | [] =>
      event.delay ? { ...event, on: { type: 'clock', at: now } } : [],
    );
    this.waiting = [...this.waiting.filter((_event, place) => !results[place]), ...delayed];
    return fired.filter(({ delay }) => !delay);
  }
}
