import { actionNamed, commandNamed, GUARDS } from '../store/registry.ts';
import { KINDS, type State } from '../store/state.ts';
import { later } from '../values/time.ts';
import type { Action, Command, CommandResult, Step } from './command.ts';
import type { Actor } from './journal.ts';
import { checkPermission } from './permission.ts';
import { parseOrRefuse, Refusal } from './refusal.ts';
import { get, type Patch, Transaction } from './transaction.ts';

/** How far a change moves the store's clock, unless its job says otherwise. */
const TICK = 1000;

export interface Execution {
  readonly state: State;
  readonly result: CommandResult;
  readonly patches: readonly Patch[];
  readonly summary: string;
}

/** From a caller who means to write over whatever the record holds now. */
export const ANY_VERSION = '*';

export type SentVersion = number | typeof ANY_VERSION;

type Item = { id: string; version?: SentVersion };

/** The records whose versions a command needs, each with the version that the caller sent. */
export function guardedRecords(command: Command, input: Record<string, unknown>, version?: SentVersion): Item[] {
  if (command.versioned === 'items') return input.items as Item[];
  if (command.versioned === 'optional' && version === undefined) return [];
  return command.versioned ? [{ id: input.id as string, version }] : [];
}

export function checkVersions(state: State, command: Command, records: readonly Item[]): void {
  const { noun } = KINDS[command.kind];
  const conflicts = records.flatMap(({ id, version }) => {
    const currentVersion = get(state, command.kind, id).version;
    if (version === undefined) {
      const where =
        command.versioned === 'items' ? 'as the item\'s "version"' : 'in If-Match, or as the argument "version"';
      throw new Refusal('VERSION_REQUIRED', `Read ${noun} ${id} first, and send its version ${where}.`);
    }
    return version === currentVersion || version === ANY_VERSION ? [] : [{ id, sentVersion: version, currentVersion }];
  });
  if (conflicts.length > 0) {
    const ids = conflicts.map((conflict) => conflict.id).join(', ');
    throw new Refusal('VERSION_MISMATCH', `Changed since you read it: ${noun} ${ids}. Nothing was saved.`, {
      conflicts,
    });
  }
}

/** Runs a command's rules on parsed input and returns the state that would follow. */
export function execute(
  state: State,
  actor: string,
  command: Action,
  input: Record<string, unknown>,
  duration = TICK,
): Execution {
  const tx = new Transaction(state, actor, later(state.now, duration));
  const result = command.run(tx, input);
  for (const guard of GUARDS) guard(tx.state, state, actor);
  const patches = tx.patches();
  return { state: patches.length ? tx.state : state, result, patches, summary: command.summarize(input, state) };
}

/** Runs a step for someone who has just read the records, so no versions are asked for. */
export function executeStep(state: State, actor: string, { command: name, input }: Step): Execution {
  const command = commandNamed(name);
  checkPermission(state, actor, command);
  return execute(state, actor, command, parseOrRefuse(command.input, input));
}

/** Why the store would refuse a step now, if it would. Nothing is changed or logged. */
export function refusalOf(state: State, actor: string, step: Step): Refusal | undefined {
  try {
    executeStep(state, actor, step);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Runs an event's step. Only members of staff have roles, and only others can do what no interface offers. */
export function executeAs(state: State, { type, id }: Actor, step: Step): Execution {
  if (type === 'agent' || type === 'colleague') return executeStep(state, id, step);
  const action = actionNamed(step.command);
  return execute(state, id, action, parseOrRefuse(action.input, step.input));
}
