import { type Instant, later } from '../values/time.ts';
import type { Step } from './command.ts';
import { type Actor, type ActorType, byAgent, type JournalEntry } from './journal.ts';
import { journalIndex } from './journal-index.ts';
import type { CommandRequest } from './store.ts';
import type { Patch } from './transaction.ts';
import { worksOn } from './work.ts';

/**
 * What fires an event. Only the agent's valid writes count, and `before` lets the event in first. A `target` is a
 * record's id or a kind of record, or a list of ids and of texts by which a new record is known. A `question` is also
 * fired by an escalation, and with `toOwner` not by a question that goes to someone else.
 */
export type Trigger =
  | { type: 'before' | 'after'; target: string | readonly string[] }
  | { type: 'question'; about: readonly string[]; toOwner?: boolean }
  | { type: 'clock'; at: Instant }
  | { type: 'event'; name: string };

/** A step that someone other than the agent takes. */
export type EventStep = Step & { actor: Actor & { type: Exclude<ActorType, 'agent'> } };

/** Something that happens once during a job, and is not the agent's doing. It is plain JSON. */
export interface StoreEvent {
  /** For other events to follow, and for the journal. */
  name?: string;
  /** What fires it. */
  on: Trigger;
  /** No write or question fires it until the event of this name has happened. */
  since?: string;
  /** Milliseconds of store time between the trigger and the event. */
  delay?: number;
  /** It does not happen if the agent has begun work on any of these records by then. */
  unless?: readonly string[];
  /** It does not happen later than this. */
  until?: Instant;
  /** What others do. */
  steps?: EventStep[];
  /** After a write: it takes effect, but its reply never arrives. */
  losesReply?: boolean;
  /** Before a write: it times out, and is saved never, a few minutes `late`, or for half of its items. */
  timesOut?: 'dropped' | 'late' | 'partial';
  /** @internal The agent's own write, on its way. */
  lands?: CommandRequest;
}

/** In the steps of an event that a write fires, this stands for the id of the record that was written. */
export const WRITTEN = '$written';

/** In an event, this stands for the id of the last record of a kind that the named event has added. */
export const addedBy = (event: string, kind: string): string => `$${event}:${kind}`;

/** The changes of each event that has happened, by its name. */
const happenedIn = journalIndex(
  () => new Map<string, Patch[]>(),
  (index, { events = [], patches }) => {
    for (const name of events) index.set(name, [...(index.get(name) ?? []), ...patches]);
  },
);

/** The value with each `addedBy` that the journal can answer replaced by its id. */
export function withAddedIds<T>(value: T, journal: readonly JournalEntry[]): T {
  return JSON.parse(JSON.stringify(value), (_key, each: unknown) => {
    const [, event, kind] = (typeof each === 'string' && /^\$([\w.-]+):(\w+)$/.exec(each)) || [];
    if (!event) return each;
    const patches = happenedIn(journal).get(event) ?? [];
    return patches.findLast((patch) => patch.kind === kind && !patch.before)?.id ?? each;
  });
}

/** How a list of waiting events changed: the places of those that left it, and those that joined its end. */
export interface EventsChange {
  removed: readonly number[];
  added: readonly StoreEvent[];
}

const withWritten = (event: StoreEvent, id: string): StoreEvent =>
  JSON.parse(JSON.stringify(event), (_key, value: unknown) => (value === WRITTEN ? id : value));

const isArmed = ({ since }: StoreEvent, journal: readonly JournalEntry[]): boolean =>
  !since || happenedIn(journal).has(since);

export const isAverted = ({ unless, until }: StoreEvent, { now, journal }: Moment): boolean =>
  (!!until && now > until) ||
  (!!unless && journal.some((entry) => byAgent(entry) && entry.patches.some((patch) => worksOn(patch, unless))));

/** The store at the moment that something may fire. */
interface Moment {
  now: Instant;
  journal: readonly JournalEntry[];
}

/** The events that have yet to fire. Each method takes out, and returns, those that must happen now. */
export class EventQueue {
  /** It is replaced and never altered, so an earlier list can be kept and put back. */
  waiting: readonly StoreEvent[];

  constructor(events: readonly StoreEvent[]) {
    // They are told apart by identity, and a job may list one twice.
    this.waiting = events.map((event) => ({ ...event }));
  }

  firedByWrite(type: 'before' | 'after', patches: readonly Patch[], moment: Moment): StoreEvent[] {
    return this.#take(moment.now, (event) => {
      const { on } = event;
      if (on.type !== type) return false;
      const { target } = on;
      const hit = patches.find((patch) =>
        typeof target === 'string' ? target === patch.id || target === patch.kind : worksOn(patch, target),
      );
      return hit && isArmed(event, moment.journal) && withWritten(event, hit.id);
    });
  }

  /** Whether some event answers a question about these records. Answers always wait for the clock. */
  answers(subjects: readonly string[], isToOwner: boolean, { now, journal }: Moment): boolean {
    const before = this.waiting;
    const prompt = this.#take(now, (event) => {
      const { on } = event;
      if (on.type !== 'question' || (on.toOwner && !isToOwner) || !isArmed(event, journal)) return false;
      return withAddedIds(on.about, journal).some((id) => subjects.includes(id)) && event;
    });
    for (const event of prompt) this.add({ ...event, on: { type: 'clock', at: now } });
    return this.waiting !== before;
  }

  firedByEvent({ name }: StoreEvent, now: Instant): StoreEvent[] {
    return this.#take(now, (event) => event.on.type === 'event' && event.on.name === name && event);
  }

  /** The first event that waits for the clock, with its moment. */
  get next(): { event: StoreEvent; at: Instant } | undefined {
    let first: EventQueue['next'];
    for (const event of this.waiting) {
      if (event.on.type !== 'clock') continue;
      const at = event.delay ? later(event.on.at, event.delay) : event.on.at;
      if (!first || at < first.at) first = { event, at };
    }
    return first;
  }

  /** Only the earliest, as it may bring on another that comes before the rest. */
  firedByClock(now: Instant): StoreEvent | undefined {
    const { next } = this;
    if (!next || next.at > now) return undefined;
    this.waiting = this.waiting.toSpliced(this.waiting.indexOf(next.event), 1);
    return next.event;
  }

  add(event: StoreEvent): void {
    this.waiting = [...this.waiting, event];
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
