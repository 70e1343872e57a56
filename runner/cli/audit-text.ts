import { groupBy } from '../../server/values/groups.ts';
import { plural, unique } from '../../server/values/text.ts';
import type { Uncounted } from '../audit/replay.ts';
import type { AuditRow } from '../audit/rows.ts';
import type { Audit } from '../audit/verify.ts';
import type { Weakness } from '../audit/weaknesses.ts';
import { oneLine, paint, table } from './terminal.ts';

const LISTED = 30;

/** The same problem in several variants and seeds is told once. */
function problemTexts(rows: readonly AuditRow[]): string[] {
  const same = groupBy(rows, (row) => JSON.stringify([row.caseId, row.result, row.kind, row.control, row.reason]));
  return [...same.values()].map((own) => {
    const { result, caseId, kind, control, reason = '', advice } = own[0] as AuditRow;
    const seeds = unique(own.map(({ seed }) => seed));
    const where = `${unique(own.map(({ variant }) => variant)).join(', ')} · seed${seeds.length > 1 ? 's' : ''} ${oneLine(seeds.join(', '), 40)}`;
    return [
      `${paint.red(result.replace('_', ' '))} ${caseId} · ${where} · ${kind}: ${oneLine(control, 120)}`,
      oneLine(reason, 400),
      ...(advice ? [`To do: ${advice}`] : []),
    ].join('\n  ');
  });
}

const weaknessText = ({ caseId, problem, advice }: Weakness): string =>
  `${paint.red('weak')} ${caseId}\n  ${oneLine(problem, 500)}\n  To do: ${advice}`;

export function auditText({ controls, falsePasses, falseFails, rows }: Audit, weaknesses: readonly Weakness[]): string {
  const misjudged = (own: readonly AuditRow[]): AuditRow[] => own.filter((row) => row.result !== 'ok');
  const kinds = [...groupBy(rows, (row) => row.kind)].map(([kind, own]) => [
    kind,
    own[0]?.expected ?? '',
    String(own.length),
    String(misjudged(own).length),
  ]);
  const problems = [...weaknesses.map(weaknessText), ...problemTexts(misjudged(rows))];
  const verdict = `${plural(controls, 'control')}, ${plural(falsePasses, 'false pass', 'false passes')}, ${plural(falseFails, 'false fail')}${weaknesses.length > 0 ? `, ${plural(weaknesses.length, 'weakness', 'weaknesses')}` : ''}`;
  return [
    table([
      ['Control', 'Must be', 'Played', 'Misjudged'],
      ...kinds.sort((a, b) => `${a[1]}`.localeCompare(`${b[1]}`, 'en')),
    ]),
    ...problems.slice(0, LISTED),
    ...(problems.length > LISTED ? [`${problems.length - LISTED} more; --json gives them all.`] : []),
    (problems.length > 0 ? paint.red : paint.green)(verdict),
  ].join('\n\n');
}

export const uncountedText = ({ caseId, variant, seed, layout, accepted }: Uncounted): string =>
  `notice: ${caseId} (${variant}) has the same right outcome on seed ${seed} as on the recorded seed, so its replay in the ${layout} layout is not counted. It was ${accepted ? 'accepted' : 'rejected'}.`;
