import { createContext, useContext } from 'hono/jsx';
import type { z } from 'zod';
import type { Store } from '../../server/engine/store.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import type { State } from '../../server/store/state.ts';
import type { AdminArea } from './admin-area.ts';
import type { Page } from './page.ts';
import type { PostedForm } from './posted-form.ts';

/** A form that was sent and refused. The page shows it again as it was typed. */
export interface Rejection {
  action: string;
  form: PostedForm;
  message: string;
  fields: Readonly<Record<string, string>>;
}

/** One request for a page. */
export interface Visit {
  /** Handed down to the frame, which cannot import them, as their pages import it. */
  areas: readonly AdminArea[];
  episode: Episode;
  store: Store;
  state: State;
  /** From the episode's root, such as `/admin/products`. */
  path: string;
  /** The `:id` in the page's path. */
  id: string;
  query: URLSearchParams;
  /** What the page's forms do. */
  actions?: Page['actions'];
  rejection?: Rejection;
}

export const VisitContext = createContext<Visit | null>(null);

export function useVisit(): Visit {
  const visit = useContext(VisitContext);
  if (!visit) throw new Error('This component must be rendered inside a page.');
  return visit;
}

/** The query parameter that names the audit entry which a page confirms. */
export const SAVED = 'saved';

/** This page's address with some query parameters changed. Null removes one. */
export function here({ path, query }: Visit, changes: Record<string, string | null> = {}): string {
  const next = new URLSearchParams(query);
  for (const [name, value] of Object.entries({ [SAVED]: null, ...changes })) {
    if (value === null) next.delete(name);
    else next.set(name, value);
  }
  return next.size > 0 ? `${path}?${next}` : path;
}

/** A list's filter from the address. Blank and unknown values filter nothing. */
export function filterFrom<S extends z.ZodObject>({ query }: Visit, schema: S): z.output<S> {
  const entries = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => [
    name,
    field.safeParse(query.get(name) || undefined).data,
  ]);
  return Object.fromEntries(entries);
}
