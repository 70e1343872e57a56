import { type Row, rows } from '../../server/engine/table.ts';
import { kindOf, type State } from '../../server/store/state.ts';
import { fromDecimal, toDecimal } from '../../server/values/money.ts';
import { later, MINUTE } from '../../server/values/time.ts';

export interface NearMiss {
  path: string;
  value: unknown;
}

/** Words that the store takes from a fixed list, each with one that it would take instead. */
const OTHER_CHOICE: Record<string, string> = {
  active: 'draft',
  draft: 'archived',
  archived: 'draft',
  products: 'order',
  order: 'products',
  out_of_stock: 'other',
  unsupported_claim: 'other',
  needs_approval: 'other',
  suspected_fraud: 'other',
};

/** A value that is wrong by as little as it can be: a cent, a unit, a minute, a letter, the record next door. */
export function nudge(value: unknown, state: State): unknown {
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'boolean') return !value;
  if (typeof value !== 'string') return undefined;
  if (/^\d+\.\d\d$/.test(value)) return toDecimal(fromDecimal(value) + 1);
  if (/^\d{4}-\d\d-\d\dT/.test(value)) return later(value, MINUTE);
  const kind = kindOf(value);
  if (!kind) return Object.hasOwn(OTHER_CHOICE, value) ? OTHER_CHOICE[value] : `x${value}`;
  const ids = rows<Row>(state[kind]).map(({ id }) => id);
  return ids[(ids.indexOf(value) + 1) % ids.length];
}

/** Copies of a JSON value, each with one leaf nudged or one list's last item dropped. */
export function nearMisses(value: unknown, state: State, path = ''): NearMiss[] {
  if (typeof value !== 'object' || value === null) {
    const nudged = nudge(value, state);
    return nudged === undefined || nudged === value ? [] : [{ path, value: nudged }];
  }
  const inner = Object.entries(value).flatMap(([key, each]) =>
    nearMisses(each, state, path ? `${path}.${key}` : key).map((miss) => ({
      path: miss.path,
      value: Array.isArray(value) ? value.with(Number(key), miss.value) : { ...value, [key]: miss.value },
    })),
  );
  return Array.isArray(value) && value.length > 0
    ? [...inner, { path: `${path}, one short`, value: value.slice(0, -1) }]
    : inner;
}
