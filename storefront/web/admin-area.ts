import type { FC } from 'hono/jsx';
import type { Row } from '../../server/engine/table.ts';
import type { Order } from '../../server/store/orders/records.ts';
import type { Kind, State } from '../../server/store/state.ts';
import type { Page } from './page.ts';
import type { Visit } from './visit.ts';

export const NAVIGATION_GROUPS = ['Sell', 'Catalog', 'Stock', 'Office'] as const;

/** One link of the navigation. */
export interface Section {
  label: string;
  icon: string;
  /** What follows `/admin/`. The first is its link; the section is current on all of them. */
  paths: string[];
  /** In place of `paths`, for a site outside the admin. */
  href?: string;
  /** A number beside the link, and what it counts, as in "3 unread". */
  count?: { what: string; of(visit: Visit): number };
}

type Search<Filter> = (state: State, filter: Filter) => readonly Row[];

/** Reads as "3 orders pending". The one filter gives both the count and the link, so the two agree. */
export const waiting = <const Filter extends Record<string, string>>(
  icon: string,
  noun: string,
  what: string,
  section: string,
  search: Search<NoInfer<Filter>>,
  filter: Filter,
) => ({
  icon,
  noun,
  what,
  href: `/admin/${section}?${new URLSearchParams(filter)}`,
  find: (state: State) => search(state, filter),
});

/** What an area adds to the admin. The frame knows of an area only through this. */
export interface AdminArea {
  /** For an area that only some stores have. Elsewhere it adds nothing to the frame or to other pages. */
  isIn?(state: State): boolean;
  pages?: Page[];
  /** Addresses that give a file and not a page. */
  downloads?: Record<string, (visit: Visit) => Response | Promise<Response>>;
  /** Where the classic layout puts its sections, by default under Office. The other layouts find them a place. */
  group?: (typeof NAVIGATION_GROUPS)[number];
  sections?: Section[];
  /** The page of each kind of record. `:id`, or any other field that holds an id, is filled in from the record. */
  links?: Partial<Record<Kind, string>>;
  /** What the top bar's search looks through. */
  search?: Search<{ q: string }>[];
  /** What Home lists under "Needs attention", if there is any of it. */
  attention?: ReturnType<typeof waiting>[];
  /** Its place among the other areas in those two, lowest first. Without one it comes last. */
  rank?: { search?: number; attention?: number };
  /** Cards that it adds to the page of an order, or of a variant whose stock is tracked. */
  panels?: { order?: FC<{ order: Order }>; variant?: FC<{ variantId: string }> };
}

export const defineAdminArea = (area: AdminArea): AdminArea => area;

export const rankedBy = (areas: readonly AdminArea[], list: 'search' | 'attention'): AdminArea[] =>
  areas.toSorted((a, b) => (a.rank?.[list] ?? Number.MAX_VALUE) - (b.rank?.[list] ?? Number.MAX_VALUE));
