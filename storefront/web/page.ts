import type { FC } from 'hono/jsx';
import type { z } from 'zod';
import type { Command } from '../../server/engine/command.ts';
import type { PostedForm } from './posted-form.ts';
import type { Visit } from './visit.ts';

/** What one form does: it turns its fields into one command. */
export interface CommandAction {
  command: Command;
  input(form: PostedForm, visit: Visit): Record<string, unknown> | Promise<Record<string, unknown>>;
  /** Where to go once it is done, given the id that the command returned. By default, the same page. */
  next?(id: string, visit: Visit): string;
}

/** A form that changes nothing in the store. It returns where to go, or throws a `Refusal`. */
export type PlainAction = (form: PostedForm, visit: Visit) => string | Promise<string>;

export interface Page<Loaded = unknown> {
  /** From the episode's root. `:id` becomes the visit's `id`. */
  path: string;
  /** Of a list, for the pages under its path to link back to it. */
  title?: string;
  /** Slow work that comes before the page is drawn. `View` gets what it gives as `loaded`. */
  load?(visit: Visit): Promise<Loaded>;
  View(visit: Visit & { loaded?: Loaded }): ReturnType<FC>;
  /** What a lost reply looks like, on a site other than the admin. */
  Timeout?: FC;
  /** Forms post to their own page, and name one of these. */
  actions?: Record<string, CommandAction | PlainAction>;
}

type Reader<S extends z.ZodObject> = (form: PostedForm, visit: Visit) => z.input<S> | Promise<z.input<S>>;

export const action = <S extends z.ZodObject>(
  command: Command<S>,
  input: Reader<S>,
  next?: CommandAction['next'],
): CommandAction => ({ command, input, next });

/** Makes a record, and goes to its page under `list`. */
export const createAction = <S extends z.ZodObject>(
  command: Command<S>,
  list: string,
  input: Reader<S>,
): CommandAction => action(command, input, (id) => `${list}/${id}`);

/** The input of a command that needs only the id of the page's record. */
export const thisRecord = (_: PostedForm, { id }: Visit): { id: string } => ({ id });
