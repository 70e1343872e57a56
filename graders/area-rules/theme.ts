import type { Row } from '../../server/engine/table.ts';
import type { Change } from '../cause.ts';
import type { WrongPair } from '../state/field-cause.ts';
import { sameValue } from '../state/meaning.ts';
import type { AreaRules } from './rules.ts';

/** The draft theme is judged by its unpublished settings. One that the job asks for only waits to be published. */
function draftCulprit(changes: readonly Change[], { expected, actual }: WrongPair): Change | undefined {
  const settingOf = (row: Row | null, name: string): unknown => Reflect.get(row ?? {}, name);
  const stray = Object.keys(actual.meaning.unpublishedChanges ?? {}).filter(
    (name) => !sameValue(settingOf(actual.row, name), settingOf(expected.row, name)),
  );
  const setters = stray.map((name) =>
    changes.findLast(({ patch }) => !sameValue(settingOf(patch.before, name), settingOf(patch.after, name))),
  );
  return changes.find((each) => setters.includes(each));
}

export const themeRules: AreaRules = { themes: { culpritInDraft: draftCulprit } };
