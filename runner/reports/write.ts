import { join } from 'node:path';
import { sum } from '../../server/values/money.ts';
import { asJson, writeWhole } from '../system/files.ts';
import { toCsv, toJunit, toMarkdown } from './exports.ts';
import { removeOtherParts, writeParts } from './html/details.tsx';
import { toHtml } from './html/page.tsx';
import { toSignOffPage } from './html/sign-off.tsx';
import type { Results } from './results/results.ts';

/** Up to this many attempts, a run's page holds their details itself. Ten requests weigh as much as an attempt. */
const MAX_IN_PAGE = 200;

export const SIGN_OFF_PAGE = 'sign-off.html';

/** Each format with its file's name in a run. `home` is the folder that the file will lie in. */
export const FORMATS = {
  json: ['summary.json', ({ summary }) => asJson(summary)],
  html: ['report.html', toHtml],
  markdown: ['report.md', toMarkdown],
  csv: ['results.csv', toCsv],
  junit: ['junit.xml', toJunit],
} satisfies Record<string, [string, (results: Results, home: string, parts?: string[]) => string | Iterable<string>]>;

export type Format = keyof typeof FORMATS;

/** These files follow from the run's records, so writing them again loses nothing. */
export async function writeReports(results: Results, folder: string): Promise<void> {
  const { records, summary, run } = results;
  if (run && summary.signOff) writeWhole(join(folder, SIGN_OFF_PAGE), toSignOffPage(summary.signOff, run));
  const weight = sum(records.map(({ requests }) => Math.max(1, (requests?.length ?? 0) / 10)));
  const parts = weight > MAX_IN_PAGE ? writeParts(results, folder) : undefined;
  for (const [name, render] of Object.values(FORMATS)) writeWhole(join(folder, name), render(results, folder, parts));
  removeOtherParts(folder, parts ?? []);
}
