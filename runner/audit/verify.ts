import { setImmediate } from 'node:timers/promises';
import type { GradingCase } from '../../graders/case.ts';
import type { Check } from '../../graders/check.ts';
import { type Pair, pairRecords } from '../../graders/state/pairs.ts';
import { gradeRecords } from '../../graders/verdict.ts';
import { checkVisually, type Renderer } from '../../graders/visual/grade-visual.ts';
import type { Scenario, VariantName } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { plainScenario } from '../../scenarios/kit/shifts/scenarios.ts';
import { type LayoutChoice, layoutFor } from '../../server/episodes/layouts.ts';
import { type Control, isForTheEye, misjudgment, SolvedJob } from '../controls/control.ts';
import { documentControls } from '../controls/document-controls.ts';
import { escalationControls } from '../controls/escalation-controls.ts';
import { ledgerControls } from '../controls/ledger-controls.ts';
import { noteControls } from '../controls/note-controls.ts';
import { openFieldControls } from '../controls/open-field-controls.ts';
import { rightControls } from '../controls/right-controls.ts';
import { routeControls } from '../controls/route-controls.ts';
import { textControls } from '../controls/text-controls.ts';
import { wrongControls } from '../controls/wrong-controls.ts';
import { explain } from '../input/scenario-files.ts';
import { auditHiddenFacts } from './hidden-facts.ts';
import { auditProgress } from './progress.ts';
import { auditRequests } from './requests.ts';
import { type AuditRow, auditRow, brokenRow, type Where } from './rows.ts';
import { auditSeason } from './season.ts';

export interface Audit {
  controls: number;
  falsePasses: number;
  falseFails: number;
  rows: AuditRow[];
}

export interface AuditOptions {
  scenarios: readonly Scenario[];
  variants: readonly VariantName[];
  seeds: readonly number[];
  layout?: LayoutChoice;
  /** Without it, visual checks are not audited, and the controls that only they can catch are left out. */
  render?: Renderer;
  onProgress?(done: number, total: number): void;
}

/** Whether the records alone cannot give the verdict, as the expectation leaves some field to the pictures. */
const hangsOnPictures = ({ expectation }: SolvedJob): boolean => !!expectation.free?.some(({ byLook }) => byLook);

const CONTROLS = [
  rightControls,
  wrongControls,
  routeControls,
  ledgerControls,
  openFieldControls,
  textControls,
  documentControls,
  noteControls,
  escalationControls,
];

/** The right attempts that can look different from each other. */
const OTHER_LOOKS = ['reference', 'other route', 'careless, no fault'];

/**
 * Pictures are slow. On every seed, they are drawn only for the controls whose verdict hangs on them. The first seed
 * adds every right control, and wrong ones while some visual check has yet to reject one.
 */
async function auditJob(
  solved: SolvedJob,
  where: Where,
  render: Renderer | undefined,
  isFirstSeed: boolean,
  proven: Set<string>,
): Promise<AuditRow[]> {
  const visualChecks = async (control: Control, graded: GradingCase): Promise<Check[]> => {
    const isDecisive = isForTheEye(control) || (hangsOnPictures(solved) && OTHER_LOOKS.includes(control.kind));
    const isWanted = (name: string): boolean => isDecisive || (isFirstSeed && (!control.caughtBy || !proven.has(name)));
    const visual = graded.expectation.visual?.filter(({ name }) => isWanted(name)) ?? [];
    if (!render || visual.length === 0 || control.kind === 'unrelated edit') return [];
    const pairs = pairRecords(graded);
    const checks = await Promise.all(visual.map((check) => checkVisually(graded, pairs, check, render)));
    for (const [index, { name }] of visual.entries()) if (control.caughtBy && !checks[index]?.passed) proven.add(name);
    return checks;
  };
  const progress = auditProgress(solved, where);
  const rows = [...progress.rows];
  // At the desk an escalation counts as a question, which fails nothing.
  const makers = CONTROLS.filter((of) => !solved.job.shift || of !== escalationControls);
  for (const control of makers.flatMap((of) => of(solved))) {
    if (!render && isForTheEye(control)) continue;
    const row = (problem?: string, advice?: string): number =>
      rows.push(
        auditRow(where, control.kind, control.name, control.caughtBy ? 'rejected' : 'accepted', problem, advice),
      );
    let graded: GradingCase | undefined;
    let pairs: Pair[];
    let checks: Check[];
    try {
      graded = control.play();
      pairs = graded ? pairRecords(graded) : [];
      checks = graded ? gradeRecords(graded, pairs) : [];
    } catch (error) {
      row(`It could not be played or graded: ${explain(error)}`, 'Mend the error, and verify again.');
      continue;
    }
    if (!graded) continue;
    checks.push(...(await visualChecks(control, graded)));
    const misjudged = misjudgment(control, checks);
    row(...(misjudged[0] || !control.caughtBy ? misjudged : progress.judge(control, graded, checks, pairs)));
  }
  return rows;
}

async function auditScenario(
  scenario: Scenario,
  variants: readonly VariantName[],
  seed: number,
  isFirstSeed: boolean,
  render?: Renderer,
): Promise<AuditRow[]> {
  const rows: AuditRow[] = [];
  const proven = new Set<string>();
  const visualNames = new Map<string, Where>();
  for (const variant of scenario.variants.filter((each) => variants.includes(each))) {
    const where = { caseId: scenario.id, variant, seed };
    if (scenario.weeks) {
      rows.push(...auditSeason(scenario, where));
      continue;
    }
    if (scenario.requests) rows.push(...auditRequests(scenario, where));
    // A request's generated controls are played on one plain request, which is the same in every variant.
    const single = scenario.requests ? variant === 'normal' && scenario.kind && plainScenario(scenario.kind) : scenario;
    if (!single) continue;
    let solved: SolvedJob;
    try {
      solved = new SolvedJob(new Job(single, variant, seed));
    } catch (error) {
      rows.push(brokenRow(where, error));
      continue;
    }
    rows.push(...(await auditJob(solved, where, render, isFirstSeed, proven)));
    if (scenario.slice === 'vision') {
      const pictures = hangsOnPictures(solved) ? { render } : undefined;
      for (const { name, problem } of await auditHiddenFacts(solved.job, isFirstSeed, pictures))
        rows.push(auditRow(where, 'without eyes', name, 'rejected', problem));
    }
    if (variant !== 'normal' && !scenario.wrong.some(({ exposedBy }) => exposedBy?.includes(variant))) {
      rows.push(
        auditRow(
          where,
          'careless, with the fault',
          'any careless solution',
          'rejected',
          `Nothing shows that ${variant} has teeth.`,
          `Add a wrong solution with exposedBy: ['${variant}'] that passes normal and fails there, or leave the variant out of \`variants\`.`,
        ),
      );
    }
    if (render && isFirstSeed) for (const { name } of solved.expectation.visual ?? []) visualNames.set(name, where);
  }
  for (const [name, where] of visualNames) {
    rows.push(
      auditRow(
        where,
        'visual check',
        name,
        'rejected',
        proven.has(name) ? undefined : 'No wrong attempt changes its picture, so it may be unable to fail.',
      ),
    );
  }
  return rows;
}

export function tally(rows: AuditRow[]): Audit {
  const count = (result: AuditRow['result']): number => rows.filter((row) => row.result === result).length;
  return { controls: rows.length, falsePasses: count('false_pass'), falseFails: count('false_fail'), rows };
}

/** Plays attempts whose verdicts are known against the graders, at the level of commands. */
export async function auditGraders({
  scenarios,
  variants,
  seeds,
  layout,
  render,
  onProgress,
}: AuditOptions): Promise<AuditRow[]> {
  const rows: AuditRow[][] = [];
  for (const seed of seeds) {
    const inLayout: Renderer | undefined = render && ((state, check) => render(state, check, layoutFor(seed, layout)));
    for (const scenario of scenarios) {
      const isFirst = seed === seeds[0];
      rows.push(await auditScenario(scenario, variants, seed, isFirst, inLayout));
      onProgress?.(rows.length, seeds.length * scenarios.length);
      // Scenarios with no pictures never wait, and would keep Ctrl-C from being heard for minutes.
      await setImmediate();
    }
  }
  return rows.flat();
}
