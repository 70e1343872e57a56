// An error loses its class and its fields on the way from one thread to another, and callers go by both.

import { Refusal } from '../../server/engine/refusal.ts';
import { LayoutRefusal } from '../../server/store/sheets/layouts.ts';
import { HarnessError, messageOf, UsageError } from '../system/errors.ts';

/** The narrowest first. */
const CLASSES = [LayoutRefusal, Refusal, UsageError, HarnessError];

export interface SentError {
  index: number;
  fields: object;
}

export function sendError(error: unknown): SentError {
  const index = CLASSES.findIndex((each) => error instanceof each);
  const stack = error instanceof Error ? error.stack : undefined;
  return { index, fields: { ...(index >= 0 && (error as object)), message: messageOf(error), stack } };
}

export const receiveError = ({ index, fields }: SentError): Error =>
  Object.assign(Reflect.construct(Error, [], CLASSES[index] ?? Error), fields);
