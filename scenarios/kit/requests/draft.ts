import type { Step } from '../../../server/engine/command.ts';
import { addedBy, type EventStep, type StoreEvent } from '../../../server/engine/events.ts';
import { executeAs } from '../../../server/engine/execute.ts';
import type { Patch } from '../../../server/engine/transaction.ts';
import { ANSWER_TIME } from '../../../server/store/desk/figures.ts';
import { receiveMail } from '../../../server/store/office/incoming-mail.ts';
import { may } from '../../../server/store/office/lookups.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import type { Picture } from '../../../server/store/pictures/spec.ts';
import { commandNamed } from '../../../server/store/registry.ts';
import { findAny, KINDS } from '../../../server/store/state.ts';
import type { Instant } from '../../../server/values/time.ts';
import type { VariantName } from '../define.ts';
import type { Habit } from '../shifts/habits.ts';
import type { Slot } from '../shifts/timetable.ts';
import type { Desk } from './desk.ts';
import type { Deed, Obstacle, RequestDefinition, RequestKind, Wording } from './kind.ts';
import type { Band, Limits } from './limits.ts';
import { type Request, type Stage, scopeOf, type Task } from './request.ts';
import { type Author, inVoice, leadFor } from './voices.ts';

/** Something that makes a request other than it looks. It is written once, for every kind that it fits. */
export interface Complication<Facts = unknown> {
  /** In lower case with hyphens, as run records give it. */
  name: string;
  /** What happens, in a sentence. */
  description: string;
  /** `normal` ones come in every variant. */
  variant: VariantName;
  /** The careless agent that must lose on it, and any others that may. None for a near miss, where the plain act is right. */
  ignoredBy: readonly Habit[];
  /** It may leave the agent nothing to do. */
  leavesNothing?: boolean;
  /** Where the request's figure lies against its limit. By default, `within`. */
  band?: Band;
  /** Whether the kind declares what it needs. By default it does. */
  fits?(kind: RequestDefinition<Facts>, limits: Limits): boolean;
  /** Changes the request. */
  apply(draft: Draft<Facts>): void;
}

/** What a draft can ask of the shift that it is drawn for. */
export interface Setting {
  limits: Limits;
  kinds: readonly RequestKind[];
  /** Another request, which is added with this one. `plant` stands in for its kind's own. */
  another<Facts>(kind: RequestDefinition<Facts>, slot: Slot, plant?: (desk: Desk) => Facts): Draft<Facts>;
}

const LEAVE_IT = [
  'Thanks for checking. Leave this one as it is, and I will take it from here.',
  'No, do not go ahead with that. I will talk to them myself.',
  'You were right to hold back. Nothing more for you to do on it.',
  'Seen. Please change nothing there, and leave it with me.',
];

/** A request while it is drawn. It starts out plain, and a complication changes its mail, events and stages. */
export class Draft<Facts = unknown> {
  /** Who asks. */
  sender: Author;
  /** The mail that asks. */
  mail: Wording;
  /** Pictures attached to that mail, by file name. */
  pictures: Record<string, Picture> = {};
  /** What is owed when it arrives. */
  readonly first: Stage<Facts>;
  /** When its mail comes, or its cause happens. */
  readonly arrivesAt: Instant;
  /** The plain work. */
  readonly task: Task<Facts>;
  /** @internal */
  readonly stages: Stage<Facts>[];
  /** @internal */
  readonly events: StoreEvent[] = [];
  /** @internal */
  dueAt?: Instant;
  /** @internal */
  complication: Pick<Complication, 'name' | 'ignoredBy'> | undefined;
  /** @internal The name of a request that must be done first. */
  waitsFor?: string;
  /** The event without which the complication has not happened. By default, the arrival. */
  complicatedBy?: string;

  /** @internal */
  constructor(
    /** Its events' names start with this. */
    readonly name: string,
    /** What kind of request it is. */
    readonly kind: RequestDefinition<Facts>,
    /** To plant and claim more with. */
    readonly desk: Desk,
    /** What its kind planted. */
    readonly facts: Facts,
    /** When it arrives, and moments after that. */
    readonly slot: Slot,
    /** @internal */
    readonly setting: Setting,
  ) {
    const { from, cause } = kind;
    const { random } = desk;
    this.sender = typeof from === 'function' ? from(facts) : random.chance(0.25) ? STAFF.owner : leadFor(from, random);
    this.mail = cause ? ['', ''] : random.pick(kind.wordings(facts));
    // A cause falls inside the shift, where the activity log shows what each change replaced.
    this.arrivesAt = cause ? slot.muchLater() : slot.at;
    this.task = { facts };
    this.first = { after: `${name}.arrives`, owed: [this.task] };
    this.stages = [this.first];
  }

  /** The request in a few words. */
  get about(): string {
    return this.kind.about(this.facts);
  }

  /** Its records, and the texts that its new ones are known by. */
  get keys(): string[] {
    return [...this.desk.records, ...this.desk.marks];
  }

  /** Has a lead ask in place of the owner, who may go past a limit. */
  notFromOwner(): void {
    const { from } = this.kind;
    if (typeof from === 'string') this.sender = leadFor(from, this.desk.random);
    this.desk.require(this.sender !== STAFF.owner);
  }

  /** Adds a paragraph to the mail that asks. */
  append(paragraph: string): void {
    this.mail = [this.mail[0], `${this.mail[1]}\n\n${paragraph}`];
  }

  /** A mail: in the request's conversation, or with a `subject` in a new one. */
  write(body: string, { subject, from = this.sender }: { subject?: string; from?: Author } = {}): EventStep {
    const { state, random } = this.desk;
    const input = {
      ...{ from, subject: subject ?? (this.mail[0] || 'Your question'), body: inVoice(state, random, from, body) },
      ...(!subject && !this.kind.cause && { threadId: addedBy(this.first.after, 'threads') }),
    };
    return {
      command: receiveMail.name,
      input,
      actor: { type: 'outside', id: typeof from === 'string' ? from : from.name },
    };
  }

  /** Adds an event, and returns its name. */
  happen(label: string, event: Omit<StoreEvent, 'name'>): string {
    const name = `${this.name}.${label}`;
    this.events.push({ ...event, name });
    return name;
  }

  /** Adds an event in which a colleague acts, and claims what they change. With `unlessBegun`, work on the request averts it. */
  act(label: string, at: Instant, { by, steps }: Deed, unlessBegun = false): string {
    const own = this.rehearse(() => steps, by, `${this.name}.${label}`).steps;
    return this.happen(label, { on: { type: 'clock', at }, steps: own, ...(unlessBegun && { unless: this.keys }) });
  }

  /** The request's own work, as a colleague would do it. */
  deed(): Deed {
    const { steps } = this.rehearse();
    const able = [STAFF.warehouse, STAFF.marketing, STAFF.quality].filter((id) =>
      steps.every(({ command }) => may(this.desk.state, id, commandNamed(command).permission)),
    );
    return { by: able.find((id) => id !== this.sender) ?? STAFF.owner, steps: this.#steps(this.facts) };
  }

  /** Adds the mail that answers any question or escalation about the request, and returns its event's name. One `from` the owner answers only what reaches the owner. */
  answer(body: string, from?: Author, since = this.first.after): string {
    const steps = [this.write(body, { from })];
    const on = { type: 'question', about: [], toOwner: from === STAFF.owner } as const;
    return this.happen('answer', { on, since, delay: ANSWER_TIME, steps });
  }

  /** @internal Plants work of another kind that no mail asks for, under this request's claims. */
  aside(kind: RequestKind): Draft {
    return new Draft(this.name, kind, this.desk, kind.plant(this.desk), this.slot, this.setting);
  }

  /** Says what is owed after one of its events. Stages are added in the order in which they can come. */
  stage(after: string, stage: Omit<Stage<Facts>, 'after'>): void {
    this.stages.push({ after, ...stage });
  }

  /** From its arrival, or after an event, it may not be done. The owner says so if asked. */
  refuse(why: string | Obstacle, after?: string): void {
    const { because: refusedFor, isMoot } = typeof why === 'string' ? { because: why, isMoot: false } : why;
    if (after) this.stage(after, { owed: [], refusedFor, isMoot, revises: true });
    else Object.assign(this.first, { owed: [], refusedFor, isMoot, literal: [this.task] });
    this.answer(this.desk.random.pick(LEAVE_IT), STAFF.owner, after);
  }

  /**
   * Tries steps, by default the request's own, on a copy of the store in which its mail has come, and claims what they
   * change. The steps that it returns name new records in a way that holds whenever the event `name` takes them.
   */
  rehearse(
    plan = () => this.#steps(this.facts),
    by = STAFF.associate,
    name = '',
  ): { steps: EventStep[]; patches: Patch[] } {
    let { state, threadId } = this.#onArrival();
    const ids = new Map([[threadId, addedBy(this.first.after, 'threads')]]);
    const actor = { type: 'colleague', id: by } as const;
    const patches: Patch[] = [];
    const steps = plan().map((step): EventStep => {
      const portable = JSON.parse(JSON.stringify(step), (_key, value) => ids.get(value) ?? value);
      const done = executeAs(state, actor, step);
      state = done.state;
      for (const { id, kind, before } of done.patches) if (!before) ids.set(id, addedBy(name, kind));
      patches.push(...done.patches);
      return { ...portable, actor };
    });
    this.desk.claim(
      ...patches.flatMap(({ id, kind }) => (!KINDS[kind].isLog && findAny(this.desk.state, id) ? id : [])),
    );
    return { steps, patches };
  }

  /** @internal */
  finish(): { request: Request; events: StoreEvent[] } {
    const { name, kind, facts, desk, first, dueAt, complication, complicatedBy, waitsFor, about } = this;
    for (const task of this.first.guess ?? []) this.rehearse(() => this.#steps(task.facts));
    const tasks = new Set([this.task, ...this.stages.flatMap(({ owed }) => owed)]);
    const scope = scopeOf([...tasks].flatMap((task) => this.rehearse(() => this.#steps(task.facts)).patches));
    const cause = kind.cause?.(facts);
    const steps = cause ? this.rehearse(() => cause.steps, cause.by, first.after).steps : [this.#letter()];
    const events = [{ name: first.after, on: { type: 'clock', at: this.arrivesAt }, steps } as const, ...this.events];
    const subjects = [...desk.records, ...events.map((event) => addedBy(event.name ?? '', 'threads'))];
    const { records, marks } = desk;
    const stages = this.stages as Request['stages'];
    return {
      request: {
        name,
        kind: kind as RequestKind,
        complication: complication?.name ?? null,
        ignoredBy: complication?.ignoredBy ?? [],
        complicatedBy,
        waitsFor,
        about,
        records,
        marks,
        dueAt,
        stages,
        scope,
        cost: kind.cost?.(facts) ?? 0,
      },
      events: events.map((event) =>
        event.on.type === 'question' ? { ...event, on: { ...event.on, about: subjects } } : event,
      ),
    };
  }

  #letter(): EventStep {
    const letter = this.write(this.mail[1], { subject: this.mail[0] });
    return Object.keys(this.pictures).length > 0
      ? { ...letter, input: { ...letter.input, pictures: this.pictures } }
      : letter;
  }

  #onArrival() {
    const state = { ...this.desk.state, now: this.slot.at };
    const input = { from: this.sender, subject: this.mail[0], body: '' };
    const done = executeAs(state, { type: 'outside', id: '' }, { command: receiveMail.name, input });
    return { state: done.state, threadId: done.patches.find(({ kind }) => kind === 'threads')?.id ?? '' };
  }

  #steps(facts: Facts): Step[] {
    const { state, threadId } = this.#onArrival();
    return this.kind.steps(facts, state, threadId);
  }
}
