import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { VARIANTS, type VariantName } from '../../../scenarios/kit/define.ts';
import type { InterfaceName } from '../../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../../server/episodes/layouts.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { plural, unique } from '../../../server/values/text.ts';
import { UsageError } from '../../errors.ts';
import { fileOf } from '../../input/scenario-files.ts';
import { drawSeeds, type Seeds } from '../../input/seeds.ts';
import { type Selection, selectScenarios } from '../../selection.ts';
import type { Uncounted } from '../../verify/replay.ts';
import type { Audit, AuditRow } from '../../verify/verify.ts';
import type { Weakness } from '../../verify/weaknesses.ts';
import { examples, interfaceOption, wholeNumber, withSelectionOptions } from '../options.ts';
import { oneLine, paint, printJson, table } from '../terminal.ts';

interface VerifyFlags extends Selection {
  variant?: VariantName[];
  seeds?: Seeds;
  layout?: LayoutChoice;
  interface?: InterfaceName;
  concurrency?: number;
  visual: boolean;
  replay?: boolean;
  json?: boolean;
}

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

function auditText({ controls, falsePasses, falseFails, rows }: Audit, weaknesses: readonly Weakness[]): string {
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

const progressOf =
  (what: string) =>
  (done: number, total: number): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `${what} ${done}/${total}` : ''}`);
  };

const uncountedText = ({ caseId, variant, seed, layout, accepted }: Uncounted): string =>
  `notice: ${caseId} (${variant}) has the same right outcome on seed ${seed} as on the recorded seed, so its replay in the ${layout} layout is not counted. It was ${accepted ? 'accepted' : 'rejected'}.`;

function seedsFor({ replay, seeds = replay ? [1, 2, 3] : [1] }: VerifyFlags): number[] {
  if (replay && (Array.isArray(seeds) ? seeds.length : seeds.random) < 2)
    throw new UsageError('--replay needs two seeds or more: one to record on, and others to replay on.');
  if (Array.isArray(seeds)) return seeds;
  const drawn = drawSeeds(seeds.random);
  console.error(`Random seeds: ${drawn.join()}`);
  return drawn;
}

async function verify(ids: string[], flags: VerifyFlags): Promise<void> {
  const scenarios = selectScenarios({ ...flags, ids });
  const options = { scenarios, variants: flags.variant ?? VARIANTS, seeds: seedsFor(flags), layout: flags.layout };
  if (!scenarios.some((scenario) => scenario.variants.some((each) => options.variants.includes(each)))) {
    throw new UsageError('No scenario matches that selection. `shopdrill list` shows them all.');
  }
  const [{ auditGraders, tally }, { auditSolvers }, { Bench }, { weaknessesOf }, { withFactChecks }] =
    await Promise.all([
      import('../../verify/verify.ts'),
      import('../../verify/solvers.ts'),
      import('../../bench/bench.ts'),
      import('../../verify/weaknesses.ts'),
      import('../../verify/fact-checks.ts'),
    ]);
  const bench = await Bench.start();
  try {
    const rows = await auditGraders({
      ...options,
      render: flags.visual ? bench.renderOnce() : undefined,
      onProgress: progressOf('Auditing the graders'),
    });
    const concurrency = flags.concurrency ?? Math.min(4, availableParallelism());
    const own = scenarios.filter(fileOf);
    const weaknesses = own.flatMap((scenario) => weaknessesOf(scenario, options.seeds));
    const report = (weakness: Weakness): void => {
      if (!weaknesses.some((each) => isDeepStrictEqual(each, weakness))) weaknesses.push(weakness);
    };
    // A user's solver has no other test, so it runs even when no interface is named.
    const solving = flags.interface
      ? options
      : { ...options, scenarios: flags.visual ? own : [], seeds: options.seeds.slice(0, 1) };
    const solved = await auditSolvers(bench, flags.interface ?? 'browser', concurrency, {
      ...solving,
      scenarios: solving.scenarios.map((each) => (own.includes(each) ? withFactChecks(each, report) : each)),
      onProgress: progressOf('Running the solvers'),
    });
    const replays = flags.replay
      ? await (await import('../../verify/replay.ts')).auditReplays(bench, concurrency, {
          ...options,
          onProgress: progressOf('Replaying'),
        })
      : undefined;
    for (const each of replays?.uncounted ?? []) console.error(uncountedText(each));
    const audit = tally([...rows, ...solved, ...(replays?.rows ?? [])]);
    const drawn = flags.seeds && !Array.isArray(flags.seeds) ? options.seeds : undefined;
    if (flags.json) printJson({ ...audit, weaknesses, seeds: drawn, uncounted: replays?.uncounted });
    else console.log(auditText(audit, weaknesses));
    if (own.length > 0 && !flags.visual && !flags.interface && !flags.replay)
      console.error('notice: With --no-visual, `solve` was not run.');
    if (audit.falsePasses + audit.falseFails + weaknesses.length > 0) process.exitCode = 1;
  } finally {
    await bench.close();
  }
}

export function addVerify(program: Command): void {
  withSelectionOptions(program.command('verify'))
    .description('Audit the graders with attempts whose verdicts are known')
    .addOption(interfaceOption('also run the reference agent through this interface'))
    .option('--replay', 'also record clicks and keys on the first seed and replay them blind (default seeds: 1-3)')
    .option('--concurrency <n>', 'reference attempts at once', wholeNumber(1, 64))
    .option('--no-visual', 'skip the visual checks, and so need no browser')
    .option('--json', 'print {controls, falsePasses, falseFails, rows, weaknesses}')
    .addHelpText(
      'after',
      examples(
        'shopdrill verify --suite core --seeds 0-19',
        'shopdrill verify promotions/schedule-sale --interface browser',
        'shopdrill verify --suite smoke --variant normal --replay --seeds random:3',
        'shopdrill verify --scenarios drills',
      ),
    )
    .action(verify);
}
