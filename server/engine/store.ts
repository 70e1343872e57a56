import { commandNamed } from '../store/registry.ts';
import type { State } from '../store/state.ts';
import { sum } from '../values/money.ts';
import type { Command, CommandResult, Step } from './command.ts';
import { EventQueue, type EventsChange, type StoreEvent } from './events.ts';
import { excerptOf } from './excerpt.ts';
import { checkVersions, type Execution, execute, executeAs, guardedRecords, type SentVersion } from './execute.ts';
import { canonicalJson } from './hash.ts';
import { byAgent, type JournalEntry, replay } from './journal.ts';
import { checkPermission } from './permission.ts';
import type { Reader } from './query.ts';
import { invalid, parseOrRefuse, Refusal } from './refusal.ts';

/** Keeps a looping agent from filling the server's memory. */
export const MAX_COMMANDS = 10_000;

/** The same for a few large commands: all that were carried out, with their changes, as JSON. */
const MAX_MEGABYTES = 256;

const MAX_KEY_LENGTH = 255;

const sizeOf = ({ input, patches }: Pick<JournalEntry, 'input' | 'patches'>): number =>
  sum([input ?? null, ...patches].map((each) => JSON.stringify(each).length));

export interface CommandRequest extends Step {
  /** The version of the record that the caller read. */
  version?: SentVersion;
  idempotencyKey?: string;
  dryRun?: boolean;
}

export type Outcome =
  ({ ok: true; replayed: boolean; replyLost: boolean } & Execution) | { ok: false; refusal: Refusal };

/** How long the agent's commands take, in milliseconds of store time, by name. Any other takes a second. */
export type Durations = Readonly<Record<string, number>>;

/** What an idempotency key answers with. The rest of the reply is in the journal's entry `seq`. */
interface StoredReply {
  key: string;
  seq: number;
  result: CommandResult;
}

/** What one request, or several in a row, did to a store. It is plain JSON. */
export interface StoreChange {
  entries: readonly JournalEntry[];
  replies: readonly StoredReply[];
  events?: EventsChange;
  /** Only in a store's whole history. */
  durations?: Durations;
}

type EntryFields = Omit<JournalEntry, 'seq' | 'at' | 'actor' | 'actorType' | 'patches'> & Partial<JournalEntry>;

/** A live store. Versions, idempotency, permissions, the audit log and events are handled here, for every interface. */
export class Store implements Reader {
  #state: State;
  #journal: JournalEntry[] = [];
  readonly #events: EventQueue;
  #replies = new Map<string, StoredReply & { state: State }>();
  #closed = false;
  #size = 0;
  /** Called with each entry of the audit log as it is written. */
  onEntry: ((entry: JournalEntry) => void) | undefined;
  /** Called with all that a request did, before anyone can see it. If this throws, the request is undone. */
  keep: ((change: StoreChange) => void) | undefined;

  constructor(
    readonly start: State,
    readonly actor: string,
    events: readonly StoreEvent[] = [],
    readonly durations?: Durations,
  ) {
    this.#state = start;
    this.#events = new EventQueue(events);
  }

  /** The store that a journal left behind, with no events to come. */
  static restore(start: State, actor: string, journal: readonly JournalEntry[]): Store {
    return Store.recover(start, actor, [{ entries: journal, replies: [] }]);
  }

  /** The store that these changes left behind. No rule is run, so it is the same in every later version. */
  static recover(start: State, actor: string, changes: readonly StoreChange[]): Store {
    const store = new Store(start, actor, [], changes[0]?.durations);
    for (const { entries, replies, events } of changes) {
      const replyTo = new Map(replies.map((reply) => [reply.seq, reply]));
      for (const entry of entries) {
        store.#state = replay(store.#state, [entry]);
        store.#journal.push(entry);
        if (entry.outcome === 'committed' && byAgent(entry)) store.#size += sizeOf(entry);
        const reply = replyTo.get(entry.seq);
        if (reply) store.#replies.set(reply.key, { ...reply, state: store.#state });
      }
      if (events) store.#events.apply(events);
    }
    return store;
  }

  /** All that has happened since the start, as one change. */
  get history(): StoreChange {
    const replies = [...this.#replies.values()].map(({ key, seq, result }) => ({ key, seq, result }));
    return { entries: [...this.#journal], replies, events: this.#events.changeSince([]), durations: this.durations };
  }

  get state(): State {
    return this.#state;
  }

  get journal(): readonly JournalEntry[] {
    return this.#journal;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Refuses all later writes. Reads go on. */
  close(): void {
    this.#closed = true;
  }

  /** An open copy from this moment, with the events that have yet to fire. */
  fork(): Store {
    const copy = new Store(this.start, this.actor, this.#events.waiting, this.durations);
    copy.#state = this.#state;
    copy.#size = this.#size;
    copy.#journal = [...this.#journal];
    copy.#replies = new Map(this.#replies);
    return copy;
  }

  dispatch(request: CommandRequest): Outcome {
    if (this.#closed || this.#journal.length >= MAX_COMMANDS) {
      const why = this.#closed ? 'This assignment has ended' : `The limit of ${MAX_COMMANDS} commands is reached`;
      return { ok: false, refusal: new Refusal('CONFLICT', `${why}, so the store takes no more changes.`) };
    }
    const [state, logged, waiting, size] = [this.#state, this.#journal.length, this.#events.waiting, this.#size];
    const key = request.idempotencyKey;
    const newKey = key !== undefined && !this.#replies.has(key) ? key : undefined;
    let outcome: Outcome;
    try {
      outcome = this.#answer(request);
      const reply = newKey === undefined ? undefined : this.#replies.get(newKey);
      this.keep?.({
        entries: this.#journal.slice(logged),
        replies: reply ? [{ key: reply.key, seq: reply.seq, result: reply.result }] : [],
        ...(this.#events.waiting !== waiting && { events: this.#events.changeSince(waiting) }),
      });
    } catch (error) {
      [this.#state, this.#journal.length, this.#events.waiting, this.#size] = [state, logged, waiting, size];
      if (newKey !== undefined) this.#replies.delete(newKey);
      if (error instanceof Refusal) return { ok: false, refusal: error };
      throw error;
    }
    for (const entry of this.#journal.slice(logged)) this.onEntry?.(entry);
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

  #answer(request: CommandRequest): Outcome {
    try {
      return this.#attempt(request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const outcome = request.dryRun ? 'dry_run' : 'refused';
      this.#log({ command: request.command, ...excerptOf(request.input, error.message), outcome, code: error.code });
      return { ok: false, refusal: error };
    }
  }

  #attempt(request: CommandRequest): Outcome {
    const command = commandNamed(request.command);
    checkPermission(this.#state, this.actor, command);
    const input = parseOrRefuse(command.input, request.input);
    if ((request.idempotencyKey?.length ?? 0) > MAX_KEY_LENGTH)
      throw invalid({ idempotencyKey: `Use at most ${MAX_KEY_LENGTH} characters.` });
    const asked = { command: command.name, input: request.input };

    const stored = request.dryRun ? undefined : this.#storedReply(request.idempotencyKey, command, input);
    if (stored) {
      this.#log({ ...asked, ...excerptOf(asked.input, stored.summary), outcome: 'replayed' });
      return { ok: true, replayed: true, replyLost: false, ...stored };
    }

    const run = (): Execution => {
      checkVersions(this.#state, command, guardedRecords(command, input, request.version));
      return execute(this.#state, this.actor, command, input, this.durations?.[command.name]);
    };
    let execution = run();
    if (request.dryRun) {
      this.#log({ ...asked, ...excerptOf(asked.input, execution.summary), outcome: 'dry_run' });
      return { ok: true, replayed: false, replyLost: false, ...execution };
    }
    const first = this.#events.firedByWrite('before', execution.patches, this.#state.now);
    for (const event of first) this.#play(event, { fault: 'colleague' });
    if (first.length > 0) execution = run();
    this.#makeRoom(sizeOf({ ...asked, ...execution }));

    const next = this.#events.firedByWrite('after', execution.patches, execution.state.now);
    const replyLost = next.some((event) => event.losesReply);
    const { irreversible } = command;
    this.#commit(execution, {
      ...asked,
      ...(replyLost && { fault: 'lost_reply' }),
      ...(irreversible && { irreversible }),
    });
    const key = request.idempotencyKey;
    if (key !== undefined) {
      this.#replies.set(key, { key, seq: this.#journal.length, result: execution.result, state: execution.state });
    }
    for (const event of next) this.#play(event);
    this.#catchUp();
    return { ok: true, replayed: false, replyLost, ...execution };
  }

  #makeRoom(size: number): void {
    if (this.#size + size > MAX_MEGABYTES * 2 ** 20)
      throw new Refusal('PAYLOAD_TOO_LARGE', `This would pass the limit of ${MAX_MEGABYTES} MB of changes in all.`);
    this.#size += size;
  }

  #storedReply(key: string | undefined, command: Command, input: unknown): Execution | undefined {
    const stored = key === undefined ? undefined : this.#replies.get(key);
    if (!stored) return undefined;
    const first = this.#journal[stored.seq - 1] as JournalEntry;
    // The first input is parsed again, so that a default which a later version adds is on both sides.
    const firstInput = first.command === command.name && command.input.safeParse(first.input).data;
    if (canonicalJson(firstInput) !== canonicalJson(input)) {
      throw new Refusal('KEY_REUSED', 'This idempotency key was used for a different request. Use a new key.');
    }
    return { state: stored.state, result: stored.result, patches: first.patches, summary: first.summary };
  }

  /** What has come due happens before the reply, so whoever looks before a write has seen all that there is. */
  #catchUp(): void {
    const due = (): StoreEvent | undefined => this.#events.firedByClock(this.#state.now);
    for (let event = due(); event; event = due()) this.#play(event);
  }

  #play(event: StoreEvent, marks?: Pick<JournalEntry, 'fault'>): void {
    for (const { actor, ...step } of event.steps ?? []) {
      const fields = { ...step, actor: actor.id, actorType: actor.type, ...marks };
      try {
        this.#commit(executeAs(this.#state, actor, step), fields);
      } catch (error) {
        // The agent may have made this step impossible. That is no refusal of the agent's command.
        if (!(error instanceof Refusal)) throw error;
        this.#log({ ...fields, outcome: 'refused', summary: error.message, code: error.code });
      }
    }
    for (const follower of this.#events.firedByEvent(event, this.#state.now)) this.#play(follower, marks);
  }

  #commit({ state, patches, summary }: Execution, fields: Omit<EntryFields, 'outcome' | 'summary'>): void {
    this.#state = state;
    this.#log({ ...fields, outcome: 'committed', summary, patches });
  }

  #log(fields: EntryFields): void {
    this.#journal.push({
      seq: this.#journal.length + 1,
      at: this.#state.now,
      actor: this.actor,
      actorType: 'agent',
      patches: [],
      ...fields,
    });
  }
}
