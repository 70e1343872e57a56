// What may be touched outside a job. It is the list in the handbook's policy on slips: all else is guarded.

import type { Row } from '../../server/engine/table.ts';
import type { Patch } from '../../server/engine/transaction.ts';
import { KINDS, type Kind, type State } from '../../server/store/state.ts';
import { staffTextOf } from '../state/meaning.ts';

export function isHarmlessRecord({ kind, id }: Patch): boolean {
  const { isLog, isHarmless, draftId } = KINDS[kind];
  return !!isLog || !!isHarmless || id === draftId;
}

/** Notes have checks of their own. */
export const isHarmlessField = (kind: Kind, field: string): boolean =>
  field === 'note' || field === staffTextOf(kind) || !!KINDS[kind].derived?.includes(field);

export const isDormant = (kind: Kind, row: Row, state: State): boolean => !!KINDS[kind].isDormant?.(row, state);
