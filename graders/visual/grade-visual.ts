import { applyPatches } from '../../server/engine/transaction.ts';
import type { LayoutName } from '../../server/episodes/layouts.ts';
import { fieldName } from '../../server/store/changes.ts';
import type { State } from '../../server/store/state.ts';
import { listOf, unique } from '../../server/values/text.ts';
import type { GradingCase } from '../case.ts';
import type { Check } from '../check.ts';
import type { VisualCheck } from '../expectation.ts';
import { gradeOutput } from '../output/grade-output.ts';
import { sameValue } from '../state/meaning.ts';
import { isByLook, isFree, type Pair } from '../state/pairs.ts';
import { causeOfLook } from './cause.ts';
import { comparePictures } from './compare.ts';
import { lastScreenShot, leftOpen } from './last-screen.ts';
import { type Measure, type Readings, takeMeasure } from './measure.ts';

/** Draws a check's region of its page for a state. Where the page lacks the region, it draws the whole page. */
export type Renderer = (state: State, check: VisualCheck, layout?: LayoutName) => Promise<Shot>;

type Shot = { png: Buffer; regionFound: boolean } & Readings;

export interface VisualResult {
  checks: Check[];
  /** PNGs by the file names that the checks give. */
  pictures: Map<string, Buffer>;
}

/** No other check reports on a field that is judged by its look, so a failed picture names those that may be to blame. */
function suspects(graded: GradingCase, pairs: readonly Pair[]): string {
  const fields = pairs.flatMap((pair) =>
    Object.entries(pair.expected?.meaning ?? {}).flatMap(([field, value]) =>
      isByLook(graded, pair, field) && !sameValue(value, pair.actual?.meaning[field])
        ? fieldName(field).toLowerCase()
        : [],
    ),
  );
  return fields.length > 0 ? ` Not set as intended: ${listOf(unique(fields))}.` : '';
}

/** The expected store, with the agent's own choice wherever it had one. A text that breaks its rules is no such choice. */
function withFreeValues(graded: GradingCase, pairs: readonly Pair[]): State {
  const broken = gradeOutput(graded, pairs).filter((check) => !check.passed);
  const patches = pairs.flatMap((pair) => {
    if (!pair.expected || !pair.actual) return [];
    const { id } = pair.actual.row;
    const chosen = Object.entries(pair.actual.row).filter(
      ([field]) =>
        isFree(graded, pair, field) &&
        !isByLook(graded, pair, field) &&
        !broken.some((check) => check.record?.id === id && check.field === field),
    );
    const { row } = pair.expected;
    return { kind: pair.kind, id: row.id, before: row, after: { ...row, ...Object.fromEntries(chosen) } };
  });
  return applyPatches(graded.expected, patches);
}

const rightFor = (graded: GradingCase, pairs: readonly Pair[], check: VisualCheck): State =>
  check.measure ? graded.expected : withFreeValues(graded, pairs);

type Finding = Pick<Check, 'id' | 'passed' | 'reason' | 'expected' | 'actual'>;

async function measured({ name, path }: VisualCheck, measure: Measure, right: Shot, shot: Shot): Promise<Finding> {
  const reference = await takeMeasure(measure, right);
  if (!reference.passed) throw new Error(`The visual check ${name} finds ${reference.actual} in the expected store.`);
  const { passed, expected, actual } = await takeMeasure(measure, shot);
  const reason = passed ? `${path} has ${actual}.` : `${path} should have ${expected}, but has ${actual}.`;
  return { id: `visual.${measure.type}:${name}`, passed, reason, expected, actual };
}

function compared({ name, path }: VisualCheck, differingPixels: number, hint: string): Finding {
  const passed = differingPixels === 0;
  const reason = passed
    ? `${path} looks as it should.`
    : `${path} differs from how it should look in ${differingPixels} pixels.${hint}`;
  return { id: `visual.page:${name}`, passed, reason };
}

interface Look {
  finding: Finding;
  expected: Buffer;
  actual: Buffer;
  drawDiff(): Promise<Buffer>;
}

async function look(
  graded: GradingCase,
  pairs: readonly Pair[],
  check: VisualCheck,
  render: Renderer,
  shown = graded.actual,
): Promise<Look> {
  const now = check.at ?? graded.actual.now;
  const right = { ...rightFor(graded, pairs, check), now };
  const drawing = render(right, check, graded.layout);
  const [expected, actual] = await Promise.all([
    drawing,
    check.lastScreen ? lastScreenShot(graded, check, drawing, render) : render({ ...shown, now }, check, graded.layout),
  ]);
  if (!expected.regionFound)
    throw new Error(`The visual check ${check.name} finds no ${check.region} on ${check.path} in the expected store.`);
  const pictures = { expected: expected.png, actual: actual.png };
  if (check.measure) {
    const finding = await measured(check, check.measure, expected, actual);
    return { ...pictures, finding, drawDiff: async () => (await comparePictures(expected.png, actual.png)).drawDiff() };
  }
  const { differingPixels, drawDiff } = await comparePictures(expected.png, actual.png);
  const finding = check.lastScreen
    ? leftOpen(graded, check, differingPixels)
    : compared(check, differingPixels, suspects(graded, pairs));
  return { ...pictures, finding, drawDiff };
}

/** One check's result without its pictures, for an audit. */
export async function checkVisually(
  graded: GradingCase,
  pairs: readonly Pair[],
  check: VisualCheck,
  render: Renderer,
): Promise<Check> {
  return { ...(await look(graded, pairs, check, render)).finding, group: 'visual' };
}

/** `decisive` says that all other checks passed, so that the verdict hangs on the pictures. */
export async function gradeVisual(
  graded: GradingCase,
  pairs: readonly Pair[],
  render: Renderer,
  decisive: boolean,
): Promise<VisualResult> {
  const result: VisualResult = { checks: [], pictures: new Map() };
  for (const check of graded.expectation.visual ?? []) {
    let seen = await look(graded, pairs, check, render);
    // A real difference shows every time, so a browser's hiccup cannot fail an agent.
    if (decisive && !seen.finding.passed) seen = await look(graded, pairs, check, render);
    const { name } = check;
    const pictures = { expected: `${name}-expected.png`, actual: `${name}-actual.png`, diff: `${name}-diff.png` };
    result.pictures.set(pictures.expected, seen.expected).set(pictures.actual, seen.actual);
    result.pictures.set(pictures.diff, await seen.drawDiff());
    const looksRight = async (actual: State): Promise<boolean> =>
      (await look(graded, pairs, check, render, actual)).finding.passed;
    const cause = seen.finding.passed
      ? undefined
      : await causeOfLook(graded, pairs, check, rightFor(graded, pairs, check), looksRight);
    result.checks.push({ ...seen.finding, group: 'visual', ...(cause && { cause }), pictures });
  }
  return result;
}
