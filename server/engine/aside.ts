// Commands and queries that take seconds, as a large import does, can run in another thread while the server goes on.

import type { z } from 'zod';
import type { State } from '../store/state.ts';
import { sum } from '../values/money.ts';
import type { Execution } from './execute.ts';
import type { Query, Reader } from './query.ts';

/** A command's outcome, worked out before it is sent to the store. `size` is that of its patches. */
export type Rehearsal = Execution & { size: number };

/** Both take parsed input, and fail as the query or the command would. */
export interface Aside {
  query(state: State, actor: string, name: string, input: Record<string, unknown>): Promise<unknown>;
  execute(
    state: State,
    actor: string,
    name: string,
    input: Record<string, unknown>,
    duration?: number,
  ): Promise<Rehearsal>;
}

/** As JSON. */
export const sizeOf = (values: readonly unknown[]): number =>
  sum(values.map((each) => JSON.stringify(each ?? null).length));

export async function runQuery<S extends z.ZodObject, O extends z.ZodType>(
  query: Query<S, O>,
  reader: Reader & { aside?: Aside },
  input: z.output<S>,
): Promise<z.output<O>> {
  const { aside, state, actor } = reader;
  if (!aside || !query.isSlow?.(input, state)) return query.run(reader, input);
  return (await aside.query(state, actor, query.name, input)) as z.output<O>;
}
