import type { z } from 'zod';
import type { Permission } from '../store/office/roles.ts';
import type { Kind, State } from '../store/state.ts';
import type { Patch, Transaction } from './transaction.ts';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Under the API's root. `:id` fills the input's `id`. */
  path: string;
}

/** A change to the store. One that is no `Command`, such as mail arriving, is only for events to make. */
export interface Action<S extends z.ZodObject = z.ZodObject> {
  name: string;
  input: S;
  /** Returns the id of the record concerned, the ids for a bulk command, or null for a deletion. */
  run(tx: Transaction, input: z.output<S>): CommandResult;
  /** One line for the activity log, in the past tense. `state` is from before the command. */
  summarize(input: z.output<S>, state: State): string;
}

/** A change that staff can ask for. Forms and JSON routes are adapters over these. */
export interface Command<S extends z.ZodObject = z.ZodObject> extends Action<S> {
  description: string;
  permission: Permission;
  route: Route;
  /** The kind of record that `run` returns, and that the input's `id` names. */
  kind: Kind;
  /**
   * Which versions the caller must send: that of the input's `id`, or a `version` in each of its `items`.
   * With `optional`, the record's is checked only if it is sent.
   */
  versioned?: 'record' | 'items' | 'optional';
  /** The effect leaves the store (a message is sent, money moves), so no later command can take it back. */
  irreversible?: boolean;
  /** The size of an irreversible act, where a job allows a sum of them rather than a number. */
  amountOf?(input: z.input<S>): number;
  /** Whether this input takes long enough to be worth [another thread](aside.ts). */
  isSlow?(input: z.output<S>, state: State): boolean;
  /** Answered with 201. */
  creates?: boolean;
  /** For the command that lets time pass, up to its input's `minutes`: its outcome, given what others have changed. */
  afterWaiting?(news: readonly Patch[], state: State): { result: string[]; summary: string };
}

export type CommandResult = string | string[] | null;

export const defineAction = <S extends z.ZodObject>(action: Action<S>): Action<S> => action;

export const defineCommand = <S extends z.ZodObject>(command: Command<S>): Command<S> => command;

/** A command with its input as the API takes it: plain JSON. */
export interface Step {
  command: string;
  input: Record<string, unknown>;
}

export const step = <S extends z.ZodObject>(command: Action<S>, input: z.input<S>): Step => ({
  command: command.name,
  input,
});
