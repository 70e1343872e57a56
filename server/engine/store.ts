import { LATE_SAVE } from '../store/desk/figures.ts';
import { ReadMarks } from '../store/office/read-marks.ts';
import { commandNamed } from '../store/registry.ts';
import type { State } from '../store/state.ts';
import { later, MINUTE } from '../values/time.ts';
import { type Aside, type Rehearsal, sizeOf } from './aside.ts';
import type { Command, Step } from './command.ts';
import { Course } from './course.ts';
import type { EventsChange, StoreEvent } from './events.ts';
import { excerptOf } from './excerpt.ts';
import { checkVersions, type Execution, execute, guardedRecords, type SentVersion } from './execute.ts';
import { byAgent, type JournalEntry, replay } from './journal.ts';
import { checkPermission } from './permission.ts';
import type { Reader } from './query.ts';
import { invalid, parseOrRefuse, Refusal } from './refusal.ts';
import { Replies, type StoredReply } from './replies.ts';

/** Keeps a looping agent from filling the server's memory. */
export const MAX_COMMANDS = 10_000;

/** The same for a few large commands: all that were carried out, with their changes, as JSON. */
const MAX_MEGABYTES = 256;

export const MAX_KEY_LENGTH = 255;

/** An event with no steps has no entry of its own, so the write that fired it bears its name. */
function marksOf(fired: readonly StoreEvent[]): Pick<JournalEntry, 'events'> {
  const events = fired.flatMap(({ name, steps }) => (name && !steps ? name : []));
  return events.length > 0 ? { events } : {};
}

export interface CommandRequest extends Step {
  /** The version of the record that the caller read. */
  version?: SentVersion;
  idempotencyKey?: string;
  dryRun?: boolean;
}

/** `seq` is that of the request's own entry, which those of events may follow. */
export type Outcome =
  ({ ok: true; seq: number; replayed: boolean; replyLost: boolean } & Execution) | { ok: false; refusal: Refusal };

/** How long the agent's commands take, in milliseconds of store time, by name. Any other takes a second. */
export type Durations = Readonly<Record<string, number>>;

/** What a request's rules gave on `state`, in another thread. `outcome` throws what they threw. */
export interface Rehearsed {
  state: State;
  outcome(): Rehearsal;
}

/** What one request, or several in a row, did to a store. It is plain JSON. */
export interface StoreChange {
  entries: readonly JournalEntry[];
  replies: readonly StoredReply[];
  events?: EventsChange;
  /** Only in a store's whole history. */
  durations?: Durations;
}

/** A live store. Versions, idempotency, permissions, the audit log and events are handled here, for every interface. */
export class Store implements Reader {
  readonly #course: Course;
  #replies = new Replies();
  #closed = false;
  #size = 0;
  readonly marks: ReadMarks;
  /** Called with each entry of the audit log as it is written. */
  onEntry: ((entry: JournalEntry) => void) | undefined;
  /** Called with all that a request did, before anyone can see it. If this throws, the request is undone. */
  keep: ((change: StoreChange) => void) | undefined;
  /** Where slow commands and queries run, if not here. */
  aside: Aside | undefined;

  constructor(
    readonly start: State,
    readonly actor: string,
    events: readonly StoreEvent[] = [],
    readonly durations?: Durations,
  ) {
    this.#course = new Course(start, actor, events, (request) => this.#answer(request, 'late'));
    this.marks = new ReadMarks(start);
  }

  /** The store that a journal left behind, with no events to come. */
  static restore(start: State, actor: string, journal: readonly JournalEntry[]): Store {
    return Store.recover(start, actor, [{ entries: journal, replies: [] }]);
  }

  /** The store that these changes left behind. No rule is run, so it is the same in every later version. */
  static recover(start: State, actor: string, changes: readonly StoreChange[]): Store {
    const store = new Store(start, actor, [], changes[0]?.durations);
    const course = store.#course;
    for (const { entries, replies, events } of changes) {
      const replyTo = new Map(replies.map((reply) => [reply.seq, reply]));
      for (const entry of entries) {
        course.state = replay(course.state, [entry]);
        course.journal.push(entry);
        if (entry.outcome === 'committed' && byAgent(entry)) store.#size += sizeOf([entry.input, ...entry.patches]);
        const reply = replyTo.get(entry.seq);
        if (reply) store.#replies.set(reply.key, { ...reply, state: course.state });
      }
      if (events) course.events.apply(events);
    }
    return store;
  }

  /** All that has happened since the start, as one change. */
  get history(): StoreChange {
    const events = this.#course.events.changeSince([]);
    return { entries: [...this.journal], replies: this.#replies.after(0), events, durations: this.durations };
  }

  get state(): State {
    return this.#course.state;
  }

  get journal(): readonly JournalEntry[] {
    return this.#course.journal;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Whether some event waits for the clock. No interface tells this. */
  get hasMoreToCome(): boolean {
    return !!this.#course.events.next;
  }

  /** Refuses all later writes. Reads go on. */
  close(): void {
    this.#closed = true;
  }

  /** An open copy from this moment, with the events that have yet to fire. */
  fork(): Store {
    const copy = new Store(this.start, this.actor, this.#course.events.waiting, this.durations);
    copy.#course.state = this.state;
    copy.#course.journal = [...this.journal];
    copy.#size = this.#size;
    copy.#replies = new Replies(this.#replies);
    copy.marks.adopt(this.marks.opened);
    return copy;
  }

  /** The store as it will be if the agent does no more: whoever leaves early still answers for the rest of the shift. */
  runOut(): Store {
    if (!this.hasMoreToCome) return this;
    const copy = this.fork();
    copy.#course.pass(() => !copy.hasMoreToCome);
    return copy;
  }

  knowsKey(idempotencyKey: string): boolean {
    return this.#replies.has(idempotencyKey);
  }

  dispatch(request: CommandRequest, rehearsed?: Rehearsed): Outcome {
    const course = this.#course;
    if (this.#closed || course.journal.length >= MAX_COMMANDS) {
      const why = this.#closed ? 'This assignment has ended' : `The limit of ${MAX_COMMANDS} commands is reached`;
      return { ok: false, refusal: new Refusal('CONFLICT', `${why}, so the store takes no more changes.`) };
    }
    const [state, logged, waiting] = [course.state, course.journal.length, course.events.waiting];
    const [size, keys] = [this.#size, this.#replies.size];
    const newReplies = (): StoredReply[] => (this.#replies.size > keys ? this.#replies.after(logged) : []);
    let outcome: Outcome;
    try {
      outcome = this.#answer(request, undefined, rehearsed);
      this.keep?.({
        entries: course.journal.slice(logged),
        replies: newReplies(),
        ...(course.events.waiting !== waiting && { events: course.events.changeSince(waiting) }),
      });
    } catch (error) {
      for (const { key } of newReplies()) this.#replies.delete(key);
      [course.state, course.journal.length, course.events.waiting, this.#size] = [state, logged, waiting, size];
      if (error instanceof Refusal) return { ok: false, refusal: error };
      throw error;
    }
    for (const entry of course.journal.slice(logged)) this.onEntry?.(entry);
    return outcome;
  }

  /** For what an agent left behind when it ended, which a closed store still takes. */
  handIn(request: CommandRequest): Outcome {
    const wasClosed = this.#closed;
    this.#closed = false;
    try {
      return this.dispatch(request);
    } finally {
      this.#closed ||= wasClosed;
    }
  }

  #answer(request: CommandRequest, fault?: 'late' | 'partial', rehearsed?: Rehearsed): Outcome {
    try {
      return this.#attempt(request, fault, rehearsed);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { command, input, dryRun } = request;
      const outcome = dryRun ? 'dry_run' : 'refused';
      this.#course.log({ command, ...excerptOf(input, error.message), outcome, code: error.code });
      return { ok: false, refusal: error };
    }
  }

  #attempt(request: CommandRequest, fault?: 'late' | 'partial', rehearsed?: Rehearsed): Outcome {
    const course = this.#course;
    const { idempotencyKey: key, dryRun } = request;
    const command = commandNamed(request.command);
    checkPermission(course.state, this.actor, command);
    const input = parseOrRefuse(command.input, request.input);
    if ((key?.length ?? 0) > MAX_KEY_LENGTH)
      throw invalid({ idempotencyKey: `Use at most ${MAX_KEY_LENGTH} characters.` });
    const asked = { command: command.name, input: request.input };
    const unsaved = (execution: Execution, outcome: 'replayed' | 'dry_run'): Outcome => {
      const seq = course.log({ ...asked, ...excerptOf(asked.input, execution.summary), outcome });
      return { ok: true, seq, replayed: outcome === 'replayed', replyLost: false, ...execution };
    };

    const stored = !dryRun && key !== undefined && this.#replies.repeat(key, command, input, course.journal);
    if (stored) return unsaved(stored, 'replayed');

    const run = (): Execution & Partial<Rehearsal> => {
      checkVersions(course.state, command, guardedRecords(command, input, request.version));
      if (rehearsed?.state === course.state) return rehearsed.outcome();
      // One that lands late has taken its time already.
      return execute(course.state, this.actor, command, input, fault === 'late' ? 0 : this.durations?.[command.name]);
    };
    let execution = run();
    if (dryRun) return unsaved(execution, 'dry_run');
    if (command.afterWaiting)
      execution = this.#wait(command.name, command.afterWaiting, input.minutes as number | undefined);
    const first = course.events.firedByWrite('before', execution.patches, course);
    for (const event of first) course.play(event, { fault: 'colleague' });
    if (first.some(({ timesOut }) => timesOut)) return this.#timeOut(request, first, execution);
    if (first.length > 0) execution = run();
    this.#makeRoom(sizeOf([asked.input]) + (execution.size ?? sizeOf(execution.patches)));

    const moment = { now: execution.state.now, journal: course.journal };
    const next = course.events.firedByWrite('after', execution.patches, moment);
    const replyLost = next.some((event) => event.losesReply);
    const { irreversible } = command;
    const seq = course.commit(execution, {
      ...asked,
      ...(replyLost ? { fault: 'lost_reply' } : fault && { fault }),
      ...(irreversible && { irreversible }),
      ...marksOf([...first, ...next]),
    });
    if (key !== undefined) this.#replies.set(key, { key, seq, result: execution.result, state: execution.state });
    for (const event of next) course.play(event);
    course.passOnQuestions(execution.patches);
    course.catchUp();
    return { ok: true, seq, replayed: false, replyLost, ...execution };
  }

  /** No time passes while there is news that no wait has told of. A shopper's order interrupts nobody. */
  #wait(name: string, afterWaiting: NonNullable<Command['afterWaiting']>, minutes: number | undefined): Execution {
    const course = this.#course;
    const logged = course.journal.findLastIndex((entry) => entry.command === name && entry.outcome === 'committed') + 1;
    const isNews = ({ actorType, outcome, fault }: JournalEntry): boolean =>
      outcome === 'committed' && (actorType === 'agent' ? fault === 'late' : actorType !== 'shopper');
    const limit = minutes ? later(course.now, minutes * MINUTE) : undefined;
    course.pass(() => course.journal.slice(logged).some(isNews), limit);
    const { state, journal } = course;
    const news = journal.slice(logged).flatMap((entry) => (isNews(entry) ? entry.patches : []));
    return { state, patches: [], ...afterWaiting(news, state) };
  }

  #timeOut(request: CommandRequest, fired: readonly StoreEvent[], { summary }: Execution): Outcome {
    const course = this.#course;
    const { command, input, version } = request;
    const fate = fired.find(({ timesOut }) => timesOut)?.timesOut;
    const seq = course.log({ command, input, summary, outcome: 'timed_out', fault: 'no_reply', ...marksOf(fired) });
    if (fate === 'late') course.events.add({ on: { type: 'clock', at: course.now }, delay: LATE_SAVE, lands: request });
    const { items } = input;
    if (fate === 'partial' && Array.isArray(items))
      this.#answer({ command, version, input: { ...input, items: items.slice(0, Math.ceil(items.length / 2)) } }, fate);
    return { ok: true, seq, replayed: false, replyLost: true, state: course.state, result: null, patches: [], summary };
  }

  #makeRoom(size: number): void {
    if (this.#size + size > MAX_MEGABYTES * 2 ** 20)
      throw new Refusal('PAYLOAD_TOO_LARGE', `This would pass the limit of ${MAX_MEGABYTES} MB of changes in all.`);
    this.#size += size;
  }
}
