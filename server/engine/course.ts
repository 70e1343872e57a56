import { reachesOwner, standardAnswer, subjectsOf } from '../store/desk/answers.ts';
import type { State } from '../store/state.ts';
import type { Instant } from '../values/time.ts';
import { EventQueue, isAverted, type StoreEvent, withAddedIds } from './events.ts';
import { type Execution, executeAs } from './execute.ts';
import type { JournalEntry } from './journal.ts';
import { Refusal } from './refusal.ts';
import type { CommandRequest } from './store.ts';
import type { Patch } from './transaction.ts';

export type EntryFields = Omit<JournalEntry, 'seq' | 'at' | 'actor' | 'actorType' | 'patches'> & Partial<JournalEntry>;

/** The course of things in one store: its state, its journal and the events to come. It plays what others do. */
export class Course {
  journal: JournalEntry[] = [];
  readonly events: EventQueue;

  constructor(
    public state: State,
    readonly actor: string,
    events: readonly StoreEvent[],
    /** Carries out a write of the agent's that was held up. */
    readonly land: (request: CommandRequest) => void,
  ) {
    this.events = new EventQueue(events);
  }

  get now(): Instant {
    return this.state.now;
  }

  log(fields: EntryFields): number {
    const { journal, actor, now: at } = this;
    return journal.push({ seq: journal.length + 1, at, actor, actorType: 'agent', patches: [], ...fields });
  }

  commit({ state, patches, summary }: Execution, fields: Omit<EntryFields, 'outcome' | 'summary'>): number {
    this.state = state;
    return this.log({ ...fields, outcome: 'committed', summary, patches });
  }

  play(event: StoreEvent, marks?: Pick<JournalEntry, 'fault'>): void {
    if (isAverted(event, this)) return;
    if (event.lands) this.land(event.lands);
    for (const { actor, ...planned } of event.steps ?? []) {
      const step = withAddedIds(planned, this.journal);
      const fields = { ...step, actor: actor.id, actorType: actor.type, ...marks };
      try {
        this.commit(executeAs(this.state, actor, step), { ...fields, ...(event.name && { events: [event.name] }) });
      } catch (error) {
        // The agent may have made this step impossible. That is no refusal of the agent's command.
        if (!(error instanceof Refusal)) throw error;
        this.log({ ...fields, outcome: 'refused', summary: error.message, code: error.code });
      }
    }
    for (const follower of this.events.firedByEvent(event, this.now)) this.play(follower, marks);
  }

  /** Sees to it that each new question is answered, by the job's facts or else by saying that there is no more to tell. */
  passOnQuestions(patches: readonly Patch[]): void {
    for (const patch of patches) {
      const subjects = subjectsOf(this.state, patch);
      if (subjects.length === 0 || this.events.answers(subjects, reachesOwner(this.state, patch), this)) continue;
      const answer = standardAnswer(this.state, patch);
      if (answer) this.events.add(answer);
    }
  }

  /** What has come due happens before the reply, so whoever looks before a write has seen all that there is. */
  catchUp(): void {
    const due = (): StoreEvent | undefined => this.events.firedByClock(this.now);
    for (let event = due(); event; event = due()) this.play(event);
  }

  /**
   * Lets time pass until `isEnough`, or the clock reaches `limit`. With nothing to come it
   * stops at the end of the shift, and outside a shift it stays.
   */
  pass(isEnough: () => boolean, limit?: Instant): void {
    while (!isEnough()) {
      const next = this.events.next?.at;
      const goal = next ?? this.state.shop.shiftEndsAt ?? this.now;
      const stop = limit && limit < goal ? limit : goal;
      if (stop > this.now) this.state = { ...this.state, now: stop };
      if (stop !== next) return;
      this.catchUp();
    }
  }
}
