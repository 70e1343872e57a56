import { applyPatches } from '../../server/engine/transaction.ts';
import { findAny, KINDS, type State } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import { changesTo, MAX_VERSIONS } from '../cause.ts';
import { type Check, causeOf } from '../check.ts';
import type { VisualCheck } from '../expectation.ts';
import { sameValue } from '../state/meaning.ts';
import { type Pair, refersTo } from '../state/pairs.ts';

/** The agent's commands on each field that only this check judges, and that is not as intended. */
function settingsOf({ expectation, journal }: GradingCase, pairs: readonly Pair[], check: VisualCheck) {
  return (expectation.free ?? [])
    .filter((ref) => ref.byLook || check.measure)
    .flatMap((ref) =>
      pairs.flatMap((pair) => {
        const [{ kind, expected, actual }, { field }] = [pair, ref];
        // No shopper sees the draft.
        if (!expected || !actual || !refersTo(ref, pair) || actual.row.id === KINDS[kind].draftId) return [];
        if (sameValue(expected.meaning[field], actual.meaning[field])) return [];
        return changesTo(journal, actual.row.id).flatMap(({ entry, patch }) => {
          const [old, value] = [patch.before, patch.after].map((row) => Reflect.get(row ?? {}, field));
          return sameValue(old, value) ? [] : { entry, kind, id: expected.row.id, field, value };
        });
      }),
    );
}

/**
 * The command from which on a page has looked wrong. The agent's values are tried in the `right` store, so that no other
 * fault is laid at their door: a fault in any other field has a check and a cause of its own.
 */
export async function causeOfLook(
  graded: GradingCase,
  pairs: readonly Pair[],
  check: VisualCheck,
  right: State,
  looksRight: (state: State) => Promise<boolean>,
): Promise<Check['cause']> {
  if (check.lastScreen) return undefined;
  const settings = settingsOf(graded, pairs, check).sort((a, b) => a.entry.seq - b.entry.seq);
  const storeAfter = (seq: number): State =>
    settings
      .filter(({ entry }) => entry.seq <= seq)
      .reduce((state, { kind, id, field, value }) => {
        const before = findAny(state, id) ?? null;
        return applyPatches(state, [{ kind, id, before, after: before && { ...before, [field]: value } }]);
      }, right);
  const entries = unique(settings.map(({ entry }) => entry)).reverse();
  for (const [age, { seq }] of entries.slice(0, MAX_VERSIONS).entries()) {
    const next = entries[age - 1];
    if (await looksRight(storeAfter(seq))) return next && causeOf(next);
  }
  const first = entries.at(-1);
  return first && causeOf(first);
}
