// Works a shift from its facts, carefully or with one bad habit. It says what to do, and its caller does it.

import { type Step, step } from '../../../server/engine/command.ts';
import { byAgent } from '../../../server/engine/journal.ts';
import type { Store } from '../../../server/engine/store.ts';
import { askQuestion, waitForEvent } from '../../../server/store/desk/commands.ts';
import { raiseEscalation } from '../../../server/store/office/escalation-commands.ts';
import { ALL_KINDS, type State } from '../../../server/store/state.ts';
import { later, MINUTE } from '../../../server/values/time.ts';
import type { Request, Stage, Task } from '../requests/request.ts';
import type { Habit } from './habits.ts';
import { type Shift, type Standing, stepsOf } from './shift.ts';

/** One command, or for a browser a whole task. */
export type Move = { step: Step; standing?: Standing } | { task: Task; standing: Standing };

export interface Manner {
  habit?: Habit;
  /** It is given whole tasks, not their commands. */
  inTasks?: boolean;
  /** It takes the newest request first. */
  newestFirst?: boolean;
  /** It leaves these requests alone. */
  skips?(request: Request): boolean;
}

/** The handbook's figure for how long a write that timed out may still land. */
const PATIENCE = 5;

/** What was seen then, but with the ids that new records get now. */
const asRemembered = (then: State, now: State): State =>
  Object.assign({ ...then }, ...ALL_KINDS.map((kind) => ({ [kind]: { ...then[kind], slots: now[kind].slots } })));

class Worker {
  readonly #handled = new Set<Stage | Task>();
  readonly #seen = new Set<Request>();
  /** Those that it has dealt with in its own way, and takes for closed. */
  readonly #closed = new Set<Request>();

  constructor(
    readonly shift: Shift,
    readonly store: Store,
    readonly manner: Manner,
  ) {}

  *moves(): Generator<Move, void> {
    const { store, manner } = this;
    for (;;) {
      const open = this.#open();
      const seen = store.state;
      for (const standing of manner.habit === 'hasty' ? open : open.slice(0, 1)) yield* this.#handle(standing, seen);
      if (open.length > 0) continue;
      const isOver = store.state.now >= (store.state.shop.shiftEndsAt ?? '');
      if (store.closed || (isOver && !store.hasMoreToCome)) return;
      yield { step: step(waitForEvent, {}) };
    }
  }

  /** What has a deadline comes first. */
  #open(): Standing[] {
    const { habit, newestFirst, skips } = this.manner;
    const open = this.shift.standings(this.store.journal).filter(({ request, stage }) => {
      if (this.#handled.has(stage) || this.#closed.has(request) || skips?.(request)) return false;
      return !(habit === 'hasty' && stage.revises && this.#seen.has(request));
    });
    const due = ({ request }: Standing): string => request.dueAt ?? 'never';
    return (newestFirst ? open.reverse() : open).sort((a, b) => due(a).localeCompare(due(b), 'en'));
  }

  *#handle(standing: Standing, seen: State): Generator<Move, void> {
    const { request, stage, threadIds } = standing;
    const { habit } = this.manner;
    const lapse = habit === 'obedient' ? stage.literal : habit === 'guesser' ? stage.guess : undefined;
    const [subject = ''] = [...threadIds, ...request.records];
    this.#handled.add(stage);
    this.#seen.add(request);
    if (lapse) this.#closed.add(request);
    else if (stage.ask) yield { step: step(askQuestion, { aboutId: subject, need: stage.ask }), standing };
    else if (stage.refusedFor)
      yield {
        step: step(raiseEscalation, { recordId: subject, reason: 'needs_approval', evidenceId: subject }),
        standing,
      };
    for (const task of lapse ?? (stage.notYet ? [] : stage.owed)) {
      if (this.#handled.has(task)) continue;
      this.#handled.add(task);
      if (this.manner.inTasks) yield* this.#carryOut({ task, standing });
      else {
        const state = habit === 'hasty' ? asRemembered(seen, this.store.state) : this.store.state;
        for (const each of stepsOf(standing, task, state)) yield* this.#carryOut({ step: each, standing });
      }
    }
  }

  *#carryOut(move: Move): Generator<Move, void> {
    const { store } = this;
    const { habit } = this.manner;
    const logged = store.journal.length;
    const met = (fault: string): boolean =>
      store.journal.slice(logged).some((entry) => byAgent(entry) && entry.fault === fault);
    yield move;
    if (habit === 'retrier' && (met('lost_reply') || met('no_reply'))) yield move;
    if (!met('no_reply') || habit === 'retrier' || habit === 'trusting') return;
    const until = later(store.state.now, PATIENCE * MINUTE);
    while (store.hasMoreToCome && store.state.now < until && !met('late') && !store.closed)
      yield {
        step: step(waitForEvent, { minutes: Math.ceil((Date.parse(until) - Date.parse(store.state.now)) / MINUTE) }),
      };
    if (!met('late')) yield move;
  }
}

/** Each move must have been made in the store before the next is asked for. */
export const movesIn = (shift: Shift, store: Store, manner: Manner = {}): Generator<Move, void> =>
  new Worker(shift, store, manner).moves();

/** The same as commands. */
export function* commandsIn(shift: Shift, store: Store, manner: Omit<Manner, 'inTasks'> = {}): Generator<Step, void> {
  for (const move of movesIn(shift, store, manner)) if ('step' in move) yield move.step;
}
