import { type CellRule, holds, isNumeric, type Value } from '../../../graders/documents/values.ts';
import { addDays, formatLongDate } from '../../../server/values/time.ts';

export type Version = [name: string, content: string | Buffer];

/** A document written in other ways. */
export interface Versions {
  right: Version[];
  wrong: Version[];
}

export const SENTENCE = 'The rest will follow next week.';

function slightlyOff(value: Value, { type, within = 0 }: CellRule): Value {
  if (value === '') return '1';
  if (type === 'date') return addDays(String(value), 1);
  if (type === 'boolean') return value === 'yes' ? 'no' : 'yes';
  if (!isNumeric(type)) return `${value}x`;
  return Number((Number(value) + within + (type === 'integer' ? 1 : 0.01)).toFixed(6));
}

export function wrongValues(value: Value, rule: CellRule): [how: string, value: Value][] {
  const isSigned = isNumeric(rule.type) && Math.abs(Number(value)) > (rule.within ?? 0);
  const wrong: [string, Value | false][] = [
    ['off', slightlyOff(value, rule)],
    ['denied', `not ${value}`],
    ['with a remark', `${value} (unconfirmed)`],
    ['left as a blank', `[${rule.name}]`],
    ['with the other sign', isSigned && -Number(value)],
    ['in yen', rule.type === 'money' && !rule.units && `${value} JPY`],
  ];
  return wrong.filter((each): each is [string, Value] => each[1] !== false);
}

/** Whether it would be wrong to give the one value where the other belongs. */
export const differs = (other: Value, value: Value, rule: CellRule): boolean =>
  !holds(String(other), value, rule, { mark: '.', dayFirst: false });

export const withDecimalComma = (value: Value, { type }: CellRule): Value =>
  isNumeric(type) ? String(value).replace('.', ',') : value;

/** As a person might write it: with its unit, its month by name, or in another of its spellings. */
export function respelled(value: Value, { type, units = [], spellings = {} }: CellRule): Value {
  if (value === '') return value;
  if (type === 'date') return formatLongDate(String(value));
  if (type === 'percent') return `${value}%`;
  if (type === 'money')
    return Number(value).toLocaleString('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 6 });
  return isNumeric(type) ? `${value} ${units[0] ?? ''}` : (spellings[value]?.[0] ?? value);
}
