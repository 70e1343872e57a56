import { find, type Row, rows, type Table } from '../engine/table.ts';
import type { Cents } from '../values/money.ts';
import { type Instant, toLocal } from '../values/time.ts';
import type { KindDefinition } from './kind.ts';

/** Naming the list also brings in each area's declarations, wherever the state's type is used. */
export type Areas = typeof import('./areas.ts');

/** The type of each kind's records, as in `Records['orders']`. Each area declares its own. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Records {}

/** The names of each area's permissions, declared in the same way. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Permissions {}

/** The name of a table of the state, such as `orders`. */
export type Kind = keyof Records;

/**
 * The areas' code reads these, so they cannot be imported from the areas: `registry.ts` fills them. Nothing makes a
 * state without loading that, so read them in a function, and never while a module loads.
 */
export const KINDS = {} as Readonly<Record<Kind, KindDefinition>>;
export const ALL_KINDS: Kind[] = [];
const KIND_BY_PREFIX = new Map<string, Kind>();

export function registerKind(kind: Kind, definition: KindDefinition): void {
  const other = KIND_BY_PREFIX.get(definition.prefix);
  if (other) throw new Error(`The kinds ${other} and ${kind} both have the prefix ${definition.prefix}. Change one.`);
  Object.assign(KINDS, { [kind]: definition });
  ALL_KINDS.push(kind);
  KIND_BY_PREFIX.set(definition.prefix, kind);
}

export interface Shop {
  readonly name: string;
  readonly domain: string;
  readonly timeZone: string;
  readonly currency: 'USD';
  readonly taxPercent: number;
  readonly shippingRate: Cents;
  /** Only in a shift. */
  readonly shiftEndsAt?: Instant;
}

type Tables = { readonly [K in Kind]: Table<Records[K]> };

/** The whole store as immutable plain data. */
export type State = Tables & { readonly shop: Shop; readonly now: Instant };

/** The date in the store's time zone, as `2027-03-04`. */
export const todayIn = ({ now, shop }: State): string => toLocal(now, shop.timeZone).date;

export const tableOf = <K extends Kind>(state: Tables, kind: K): Table<Records[K]> => state[kind];

export const kindOf = (id: string): Kind | undefined =>
  /^[a-z]+_\d+$/.test(id) ? KIND_BY_PREFIX.get(id.slice(0, id.indexOf('_'))) : undefined;

export function findAny(state: State, id: string): Row | undefined {
  const kind = kindOf(id);
  return kind && find<Row>(state[kind], id);
}

/** A record with the definition of its kind. */
export function findWithKind(state: State, id: string): { row: Row; kind: KindDefinition } | undefined {
  const [kind, row] = [kindOf(id), findAny(state, id)];
  return kind && row && { row, kind: KINDS[kind] };
}

/** The state with each table as a plain list, for readers outside the store. */
export function plainState(state: State): Record<string, unknown> {
  return { ...state, ...Object.fromEntries(ALL_KINDS.map((kind) => [kind, rows<Row>(state[kind])])) };
}
