import { Course } from '../../../server/engine/course.ts';
import { type StoreEvent, withAddedIds } from '../../../server/engine/events.ts';
import type { JournalEntry } from '../../../server/engine/journal.ts';
import { rows } from '../../../server/engine/table.ts';
import { deliverMail, receiveMail } from '../../../server/store/office/incoming-mail.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { findAny, KINDS } from '../../../server/store/state.ts';
import { formatLongDate, HOUR, type Instant, later, MINUTE, toLocal } from '../../../server/values/time.ts';
import { Claims, NoRoom } from '../requests/claims.ts';
import { Desk, type Office } from '../requests/desk.ts';
import { type Complication, Draft, type Setting } from '../requests/draft.ts';
import { everydayCustomers, everydayProducts } from '../requests/everyday.ts';
import type { RequestDefinition, RequestKind } from '../requests/kind.ts';
import { type Band, Limits } from '../requests/limits.ts';
import type { Request } from '../requests/request.ts';
import { inVoice } from '../requests/voices.ts';
import type { World } from '../world.ts';
import { Background } from './background.ts';
import { Shift } from './shift.ts';
import { type Length, type Slot, Timetable } from './timetable.ts';

const TRIES = 6;

/** Mail that waits at the start came no earlier than this, and all planting is done by then. */
const MORNING = 3 * HOUR;

/** Puts a shift together, request by request. */
export class ShiftBuilder {
  readonly timetable: Timetable;
  readonly limits: Limits;
  /** In the order in which they are to be filled, which is not that of their arrival. */
  readonly slots: Slot[];
  readonly requests: Request[] = [];
  readonly #events: StoreEvent[] = [];
  readonly #office: Office;
  readonly #background: Background | undefined;
  readonly #began: Instant;
  /** The days on which each kind comes. */
  readonly #days = new Map<RequestKind, string[]>();

  /** `kinds` are those that a request may wait for. A `quiet` shift has no shoppers, colleagues' own work or idle mail. */
  constructor(
    readonly world: World,
    length: Length,
    readonly kinds: readonly RequestKind[],
    quiet = false,
  ) {
    const { state, random, seed } = world;
    this.timetable = new Timetable(state, length, random);
    this.limits = new Limits(seed);
    this.slots = random.shuffle(this.timetable.slots());
    this.#began = state.now;
    const [products, customers] = [everydayProducts(state), everydayCustomers(state)];
    this.#office = { world, claims: new Claims(), limits: this.limits, products, customers };
    this.#takeOverInbox();
    this.#background = quiet
      ? undefined
      : new Background(this.#desk('background', this.timetable.start), this.timetable);
  }

  /** Plants a request in the next free slot, with any that it brings along. False if the store has no room for it. */
  add(kind: RequestKind, complication?: Complication): boolean {
    const { world } = this;
    const [slot] = this.slots;
    if (!slot) return false;
    // Planting is spread over the days before the shift, as the store's own trade would be.
    const left = Date.parse(this.timetable.start) - MORNING - Date.parse(world.state.now);
    world.wait(Math.max(0, Math.floor(left / (this.slots.length + 2) / MINUTE - 12)) * MINUTE);
    for (let tried = 0; tried < TRIES; tried++) {
      const what = `${kind.name}${complication ? ` as ${complication.name}` : ''}`;
      if (!this.#attempt(what, () => this.#plant(kind, slot, complication))) continue;
      this.slots.shift();
      return true;
    }
    return false;
  }

  /** Plants a kind's records, which no mail will ask about. So the newest records are not just those of the requests. */
  addDecoy(kind: RequestKind): void {
    const desk = this.#desk(`decoy ${this.slots.length}`, this.timetable.start);
    if (!kind.once && !kind.long) this.#attempt(kind.name, () => kind.plant(desk));
  }

  /** Lets all that comes before the start happen, and leaves the store's clock there. */
  finish(): Shift {
    const { world, timetable } = this;
    const { start, end, length } = timetable;
    if (world.state.now > later(start, -MORNING))
      throw new Error(`Its requests took too long to plant: from ${this.#began} to ${world.state.now}.`);
    const shop = { ...world.state.shop, shiftEndsAt: end };
    const events = [...this.#events, ...(this.#background?.events() ?? [])];
    const course = new Course({ ...world.state, shop }, STAFF.associate, events, () => undefined);
    course.pass(() => false, later(start, -1));
    const past = course.journal;
    world.state = course.state;
    for (const entry of past) this.#remember(entry);
    world.setClock(start);
    const waiting = withAddedIds(course.events.waiting, past).map(({ since, ...event }) =>
      since && !past.some((entry) => entry.events?.includes(since)) ? { ...event, since } : event,
    );
    const { date, time } = toLocal(end, shop.timeZone);
    const until = length.days > 1 ? `${time} on ${formatLongDate(date)}` : `${time} today`;
    return new Shift(this.requests, waiting, past, until, length.days * length.minutes * MINUTE);
  }

  /** If there is no room, all that was planted and claimed is taken back. */
  #attempt(what: string, plant: () => void): boolean {
    const { world, claims } = this.#office;
    const [{ state }, claimed] = [world, claims.size];
    try {
      plant();
      return true;
    } catch (error) {
      if (!(error instanceof NoRoom))
        throw new Error(`The request ${what} cannot be planted: ${(error as Error).message}`, { cause: error });
      world.state = state;
      claims.rollBack(claimed);
      return false;
    }
  }

  #desk(name: string, at: Instant, kind?: RequestKind, band: Band = 'within'): Desk {
    return new Desk(this.#office, name, toLocal(at, this.world.state.shop.timeZone).date, [kind?.limit, band]);
  }

  /** The last shift left the inbox empty, and the owner's memos have come since. */
  #takeOverInbox(): void {
    const { world } = this;
    world.edit(STAFF.owner, (tx) => {
      for (const { id } of rows(tx.state.threads)) tx.update('threads', id, { archived: true });
    });
    for (const [subject, text] of this.limits.memos) {
      world.wait(world.random.int(9, 50) * MINUTE);
      deliverMail(world, { from: STAFF.owner, subject, body: inVoice(world.state, world.random, STAFF.owner, text) });
    }
  }

  #plant(kind: RequestKind, slot: Slot, complication?: Complication): void {
    const drafts: Draft[] = [];
    const draw = <Facts>(own: RequestDefinition<Facts>, when: Slot, plant = own.plant, band?: Band): Draft<Facts> => {
      const name = `r${this.requests.length + drafts.length + 1}`;
      const desk = this.#desk(name, when.at, own as RequestKind, band);
      const days = [
        ...(this.#days.get(own as RequestKind) ?? []),
        ...drafts.flatMap((each) => (each.kind === own ? each.desk.today : [])),
      ];
      desk.require(own.once === 'shift' ? days.length === 0 : !own.once || !days.includes(desk.today));
      const draft = new Draft(name, own, desk, plant(desk), when, setting);
      drafts.push(draft as Draft);
      return draft;
    };
    const setting: Setting = { limits: this.limits, kinds: this.kinds, another: draw };
    const draft = draw(kind, slot, undefined, complication?.band);
    // What its steps change is claimed first, so that a complication can wait for work on it.
    const cause = kind.cause?.(draft.facts);
    const { patches } = cause ? draft.rehearse(() => cause.steps, cause.by) : draft.rehearse();
    draft.complication = complication;
    if (complication) complication.apply(draft);
    else this.#mayHurry(draft);
    const finished = drafts.map((each) => each.finish());
    const repriced = patches.filter(
      ({ kind: of, before, after }) =>
        of === 'variants' && before && after && Reflect.get(before, 'price') !== Reflect.get(after, 'price'),
    );
    const bought = [...repriced, ...repriced]
      .slice(0, 3)
      .flatMap(({ id }) => this.#background?.purchase(id, slot.another(draft.arrivesAt).muchLater()) ?? []);
    this.requests.push(...finished.map(({ request }) => request));
    this.#events.push(...finished.flatMap(({ events }) => events), ...bought);
    for (const { kind: own, desk } of drafts) this.#days.set(own, [...(this.#days.get(own) ?? []), desk.today]);
  }

  #mayHurry(draft: Draft): void {
    const { random, state } = this.world;
    const due = later(draft.slot.seen, random.int(30, 50) * MINUTE);
    const dueAt = later(due, -(Date.parse(due) % (5 * MINUTE)));
    if (!draft.kind.deadline || dueAt > this.timetable.end || random.chance(0.4)) return;
    draft.dueAt = dueAt;
    draft.append(draft.kind.deadline(toLocal(dueAt, state.shop.timeZone).time));
  }

  /** What a colleague did before the start goes into the store's history, where the activity log finds it. */
  #remember({ at, actor, command, summary, input, patches }: JournalEntry): void {
    const { world } = this;
    const named = Reflect.get(Object(input), 'id');
    const recordId = findAny(world.state, named ?? '') ? named : patches.find(({ kind }) => !KINDS[kind].isLog)?.id;
    if (command === receiveMail.name || !recordId) return;
    world.setClock(at);
    world.edit(actor, (tx) => tx.insert('history', { actorId: actor, summary, recordId }));
  }
}
