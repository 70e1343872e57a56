import { shorten } from '../../server/values/text.ts';
import type { Finding } from '../output/text.ts';
import { isDayFirst, type Notation } from './values.ts';

export const quote = (text: string): string => `"${shorten(text.replace(/\s+/g, ' ').trim(), 120)}"`;

/** The findings under the decimal mark that suits the file best. `values` are all that it holds. */
export function inBestNotation(values: readonly string[], check: (notation: Notation) => Finding[]): Finding[] {
  const trouble = (findings: Finding[]): number => findings.reduce((sum, { problem = '' }) => sum + problem.length, 0);
  const dayFirst = values.some(isDayFirst);
  const byPoint = check({ mark: '.', dayFirst });
  if (trouble(byPoint) === 0) return byPoint;
  const byComma = check({ mark: ',', dayFirst });
  return trouble(byComma) < trouble(byPoint) ? byComma : byPoint;
}
