import { isDeepStrictEqual } from 'node:util';
import type { Row } from '../engine/table.ts';
import type { Patch } from '../engine/transaction.ts';
import { formatMoney } from '../values/money.ts';
import { humanize } from '../values/text.ts';
import { formatDateTime } from '../values/time.ts';
import { labelOf, labelRow } from './labels.ts';
import type { Kind, State } from './state.ts';

/** Fields that the store keeps for itself. */
export const BOOKKEEPING: ReadonlySet<string> = new Set<keyof Row | 'staffNotes'>([
  'id',
  'version',
  'createdAt',
  'updatedAt',
  'staffNotes',
]);

/** `registry.ts` fills these from the areas. */
export const FIELD_NAMES = new Map<string, string>();
export const MONEY_FIELDS = new Set<string>();

/** What the admin calls a field. */
export const fieldName = (field: string): string => FIELD_NAMES.get(field) ?? humanize(field.replace(/Id(s?)$/, '$1'));

/** Fields that hold a code, such as `partly_shipped`. */
const CODED = /^(status|reason|method|type|rejection|denial|disposition|paymentTerms|mode|font|fonts|layout|need)$/;

/** A field's value in a person's words: amounts as money, instants in the store's zone, ids as names. */
export function describeValue(state: State, field: string, value: unknown): string {
  if (value === null || value === undefined || value === '') return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return MONEY_FIELDS.has(field) ? formatMoney(value) : String(value);
  if (Array.isArray(value)) return value.map((each) => describeValue(state, field, each)).join(', ') || 'none';
  if (typeof value === 'string') {
    if (/At$/.test(field)) return formatDateTime(value, state.shop.timeZone);
    if (CODED.test(field)) return value.replaceAll('_', ' ');
    return /Ids?$|By$/.test(field) && field !== 'eventId' ? labelOf(state, value) : value;
  }
  const fields = value as Record<string, unknown>;
  if (field === 'attributes') return `${fields.name}: ${fields.value}`;
  if (field === 'content') return fields.type === 'text' ? String(fields.text) : 'binary content';
  if (typeof fields.variantId === 'string') return describeLine(state, fields.variantId, fields);
  return Object.entries(fields)
    .map(([name, each]) => `${fieldName(name).toLowerCase()}: ${describeValue(state, name, each)}`)
    .join('; ');
}

/** `Cove Mug – Red (quantity 12, unit cost $4.00)`. Counts of nothing are left out. */
function describeLine(state: State, variantId: string, fields: Record<string, unknown>): string {
  const details = Object.entries(fields)
    .filter(([name, each]) => name !== 'variantId' && each !== 0)
    .map(([name, each]) => `${fieldName(name).toLowerCase()} ${describeValue(state, name, each)}`);
  return `${labelOf(state, variantId)}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

export interface RecordChange {
  id: string;
  kind: Kind;
  label: string;
  action: 'created' | 'updated' | 'deleted';
  fields: { field: string; before: string; after: string }[];
}

/** A patch for people: conflict pages, the activity log and dry runs all show this. */
export function describePatch(state: State, { kind, id, before, after }: Patch): RecordChange {
  const [old, next] = [{ ...before }, { ...after }] as [Record<string, unknown>, Record<string, unknown>];
  const fields = Object.keys({ ...old, ...next })
    .filter((field) => !BOOKKEEPING.has(field) && !isDeepStrictEqual(old[field], next[field]))
    .map((field) => ({
      field,
      before: describeValue(state, field, old[field]),
      after: describeValue(state, field, next[field]),
    }))
    .filter((change) => (before && after) || change.before !== change.after);
  const action = !before ? 'created' : after ? 'updated' : 'deleted';
  return { id, kind, label: labelRow(state, kind, (after ?? before) as Row), action, fields };
}
