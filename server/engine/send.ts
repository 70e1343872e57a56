import { COMMANDS } from '../store/registry.ts';
import type { CommandRequest, Outcome, Rehearsed, Store } from './store.ts';

const SLOW = new Map(COMMANDS.flatMap((command) => (command.isSlow ? [[command.name, command]] : [])));

/** The last of the requests that a store has yet to answer. */
const pending = new WeakMap<Store, Promise<unknown>>();

async function rehearse(store: Store, request: CommandRequest): Promise<Rehearsed | undefined> {
  const { aside, state, actor, durations } = store;
  const command = SLOW.get(request.command);
  const input = command?.input.safeParse(request.input).data;
  const isRepeat = request.idempotencyKey !== undefined && store.knowsKey(request.idempotencyKey);
  if (!aside || !input || !command?.isSlow?.(input, state) || store.closed || isRepeat) return undefined;
  try {
    const rehearsal = await aside.execute(state, actor, command.name, input, durations?.[command.name]);
    return { state, outcome: () => rehearsal };
  } catch (error) {
    return {
      state,
      outcome() {
        throw error;
      },
    };
  }
}

/** As `dispatch`, for a server. A slow command runs aside, and the store's later ones keep their place behind it. */
export function send(store: Store, request: CommandRequest): Outcome | Promise<Outcome> {
  const earlier = pending.get(store);
  if (!earlier && !(store.aside && SLOW.has(request.command))) return store.dispatch(request);
  const outcome = Promise.resolve(earlier).then(async () => store.dispatch(request, await rehearse(store, request)));
  const answered: Promise<unknown> = outcome
    .catch(() => undefined)
    .then(() => pending.get(store) === answered && pending.delete(store));
  pending.set(store, answered);
  return outcome;
}

/** Resolves once the store has answered all that it has been sent so far. Undefined if it has already. */
export const whenAnswered = (store: Store): Promise<unknown> | undefined => pending.get(store);
