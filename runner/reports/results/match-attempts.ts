import type { RunRecord } from '../../episodes/record.ts';
import { UsageError } from '../../system/errors.ts';
import { nameAttempt } from './figures.ts';

/** A word that ends in a number means it whole, so that `seed1` is not `seed10`. */
const holds = (text: string, word: string): boolean =>
  text
    .split(word)
    .slice(1)
    .some((rest) => !(/\d$/.test(word) && /^\d/.test(rest)));

/** The attempt with this `#number`, name or folder, or else those whose configuration and folder hold all of the words. */
export function matchAttempts(records: readonly RunRecord[], words = ''): RunRecord[] {
  if (records.length === 0) throw new UsageError('This run has no attempts.');
  const given = words.trim().replace(/\/$/, '');
  const exact = records.filter(
    (record, index) =>
      given === `#${index + 1}` ||
      given === nameAttempt(record) ||
      (record.privateEvidenceReference && given.endsWith(record.privateEvidenceReference)),
  );
  if (exact.length > 0) return exact;
  const wanted = given.replace(/\b(seed|repeat) (?=\d)/g, '$1').match(/[^\s·]+/g) ?? [];
  const found = records.filter(({ configuration, privateEvidenceReference: folder }) =>
    wanted.every((word) => holds(`${configuration} ${folder ?? ''}`, word)),
  );
  if (found.length === 0)
    throw new UsageError(`No attempt matches "${words}". "shopdrill review" lists a run's attempts.`);
  return found;
}
