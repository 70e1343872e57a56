import type { Complication } from '../requests/draft.ts';
import type { RequestKind } from '../requests/kind.ts';
import type { Limits } from '../requests/limits.ts';
import { AUTHORITY } from './authority.ts';
import { REPEATS } from './repeats.ts';
import { STALE } from './stale.ts';
import { STANDING } from './standing.ts';
import { UNCLEAR } from './unclear.ts';

export const COMPLICATIONS: readonly Complication[] = [...AUTHORITY, ...UNCLEAR, ...STANDING, ...STALE, ...REPEATS];

/** Work that no mail asks for has only complications of its own. */
export const complicationsOf = (kind: RequestKind, limits: Limits): Complication[] =>
  [...(kind.cause ? [] : COMPLICATIONS), ...(kind.complications ?? [])].filter(
    (each) => each.fits?.(kind, limits) ?? true,
  );
