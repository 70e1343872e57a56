import { humanize } from '../values/text.ts';
import { fieldName } from './changes.ts';
import { labelOf } from './labels.ts';
import type { State } from './state.ts';

/** What the admin calls the field at an input's path, such as `items.2.price`. */
export function fieldAt(path: string): string | undefined {
  const field = path.split('.').findLast((part) => /^[a-z]/.test(part));
  return field && fieldName(field);
}

/** A refusal is worded for programs, which need its ids, paths and codes. This is the same for a person. */
export const inPlainWords = (state: State, message: string): string =>
  message
    .replace(/There is no ([a-z ]{1,40}) with the id \S{0,80}\./g, 'There is no such $1.')
    .replace(/ \([a-z]{1,10}_\d{1,10}\)/g, '')
    .replace(/(?<=^|\. )([a-z][\w.]{0,80}): /g, (_, path: string) => `${fieldAt(path)}: `)
    .replace(/(?<=Choose an? [a-z]{1,20}: )[a-z_, ]{1,400}/g, (codes) => humanize(codes).toLowerCase())
    .replace(/(?<=^Changed since you read it: )[^.]+/, (ids) =>
      ids.replace(/\b[a-z]+_\d+/g, (id) => labelOf(state, id)),
    );
