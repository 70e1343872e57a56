import type { Scenario } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { seasonControls } from '../controls/season-controls.ts';
import { type AuditRow, brokenRow, playedRow, type Where } from './rows.ts';

export function auditSeason(scenario: Scenario, where: Where): AuditRow[] {
  try {
    const controls = seasonControls(new Job(scenario, where.variant, where.seed));
    return controls.map(({ kind, name, expected, play }) => playedRow(where, kind, name, expected, play));
  } catch (error) {
    return [brokenRow(where, error)];
  }
}
