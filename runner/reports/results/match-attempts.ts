import type { RunRecord } from '../../episodes/record.ts';
import { UsageError } from '../../system/errors.ts';
import { nameAttempt } from './figures.ts';

/** A word that ends in a number means it whole, so that `seed1` is not `seed10`. */
const holds = (text: string, word: string): boolean =>
  text
    .split(word)
    .slice(1)
    .some((rest) => !(/\d$/.test(word) && /^\d/.test(rest)));

/** A number alone is never a word to search for, or `4` would find seed 4. */
function matching(records: readonly RunRecord[], given: string): RunRecord[] {
  const [, number] = /^#?(\d+)$/.exec(given) ?? [];
  if (number) return records.filter((_, index) => index + 1 === Number(number));
  const exact = records.filter(
    (record) =>
      given === nameAttempt(record) ||
      (record.privateEvidenceReference && given.endsWith(record.privateEvidenceReference)),
  );
  if (exact.length > 0) return exact;
  const wanted = given.replace(/\b(seed|repeat) (?=\d)/g, '$1').match(/[^\s·]+/g) ?? [];
  return records.filter(({ configuration, privateEvidenceReference: folder }) =>
    wanted.every((word) => holds(`${configuration} ${folder ?? ''}`, word)),
  );
}

/** The attempt with this number, name or folder, or else those whose configuration and folder hold all of the words. */
export function matchAttempts(records: readonly RunRecord[], words = ''): RunRecord[] {
  if (records.length === 0) throw new UsageError('This run has no attempts.');
  const found = matching(records, words.trim().replace(/\/$/, ''));
  if (found.length === 0)
    throw new UsageError(`No attempt matches "${words}". "shopdrill review" lists a run's attempts.`);
  return found;
}
