import { z } from 'zod';
import { ReadMarks } from '../store/office/read-marks.ts';
import { KINDS, type Kind, type Records, type State } from '../store/state.ts';
import { humanize, slug } from '../values/text.ts';
import type { Route } from './command.ts';
import type { JournalEntry } from './journal.ts';
import { invalid } from './refusal.ts';
import { get } from './transaction.ts';

export interface Reader {
  readonly state: State;
  readonly journal: readonly JournalEntry[];
  /** The id of the member of staff who is signed in. */
  readonly actor: string;
  readonly marks: ReadMarks;
}

/** A read of the store. `output` turns what `run` returns into the JSON that callers get. */
export interface Query<S extends z.ZodObject = z.ZodObject, O extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  route: Route;
  input: S;
  output: O;
  /** As for a command. Such a query reads only the state and the actor, and gives plain data. */
  isSlow?(input: z.output<S>, state: State): boolean;
  run(reader: Reader, input: z.output<S>): z.output<O>;
}

export const defineQuery = <S extends z.ZodObject, O extends z.ZodType>(query: Query<S, O>): Query<S, O> => query;

const MAX_PAGE = 250;
const PAGE_HELP = `Use a whole number from 1 to ${MAX_PAGE}.`;

export const pageFields = {
  limit: z.coerce.number(PAGE_HELP).int(PAGE_HELP).min(1, PAGE_HELP).max(MAX_PAGE, PAGE_HELP).default(50),
  cursor: z.string().optional().describe('The nextCursor of the previous page'),
};

export const pageOf = <T extends z.ZodType>(item: T) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

/**
 * The cursor is the last id sent, so records added or changed between requests neither repeat nor hide others.
 * `order` says whether the numbers in the ids rise or fall along `all`.
 */
export function paginate<T extends { id: string }>(
  all: readonly T[],
  { limit, cursor }: { limit: number; cursor?: string },
  order: 'oldest' | 'newest' = 'oldest',
): { items: T[]; nextCursor: string | null } {
  const position = (id: string): number => Number(id.split('_')[1]) * (order === 'oldest' ? 1 : -1);
  if (cursor !== undefined && !/^[a-z]+_\d+$/.test(cursor)) {
    throw invalid({ cursor: 'Pass the nextCursor of the previous page, unchanged.' });
  }
  const rest = cursor === undefined ? all : all.filter((item) => position(item.id) > position(cursor));
  const items = rest.slice(0, limit);
  return { items, nextCursor: rest.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** How one kind of record is read from outside. */
export interface Resource {
  kind: Kind;
  view: z.ZodObject;
  present(state: State, id: string, marks?: ReadMarks): Record<string, unknown>;
  queries: Query[];
}

export function defineResource<K extends Kind, F extends z.ZodObject, V extends z.ZodObject>(options: {
  kind: K;
  description: string;
  filter: F;
  /** For a list that is meant to be read whole: a page is then as long as it can be, unless the caller says otherwise. */
  isReadWhole?: boolean;
  /** The matching rows, oldest first. The admin's lists use the same function. */
  search(state: State, filter: z.output<F>, marks: ReadMarks): readonly Records[K][];
  view: V;
  /** Adds the view's derived fields to a row. */
  show(row: Records[K], state: State, marks: ReadMarks): z.output<V>;
  /** The mail that counts as read once this row is sent: by itself, or in a list with this `filter`. */
  opens?(row: Records[K], state: State, filter?: z.output<F>): Parameters<ReadMarks['open']>[0];
}): Resource {
  const { kind, view, show, opens } = options;
  const path = `/${slug(humanize(kind))}`;
  const limit = options.isReadWhole ? pageFields.limit.unwrap().default(MAX_PAGE) : pageFields.limit;
  const list: Query = {
    name: `${kind}.list`,
    description: `${options.description} Oldest first.`,
    route: { method: 'GET', path },
    input: z.strictObject({ ...options.filter.shape, ...pageFields, limit }),
    output: pageOf(view),
    run({ state, marks }, input) {
      const filter = input as z.output<F>;
      const page = paginate(options.search(state, filter, marks), input as { limit: number });
      if (opens) marks.open(page.items.flatMap((row) => opens(row, state, filter)));
      return { ...page, items: page.items.map((row) => show(row, state, marks)) };
    },
  };
  const one = defineQuery({
    name: `${kind}.get`,
    // An area makes its resources before its kinds are registered.
    get description() {
      return `One ${KINDS[kind].noun}.`;
    },
    route: { method: 'GET', path: `${path}/:id` },
    input: z.strictObject({ id: z.string() }),
    output: view,
    run({ state, marks }, { id }) {
      const row = get(state, kind, id);
      if (opens) marks.open(opens(row, state));
      return show(row, state, marks);
    },
  });
  const present: Resource['present'] = (state, id, marks = new ReadMarks(state)) =>
    view.encode(show(get(state, kind, id), state, marks));
  return { kind, view, present, queries: [list, one] };
}
