import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { VARIANTS, type VariantName } from '../../../scenarios/kit/define.ts';
import type { InterfaceName } from '../../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../../server/episodes/layouts.ts';
import type { Weakness } from '../../audit/weaknesses.ts';
import { fileOf } from '../../input/scenario-files.ts';
import { drawSeeds, type Seeds } from '../../input/seeds.ts';
import { type Selection, selectScenarios } from '../../input/selection.ts';
import { UsageError } from '../../system/errors.ts';
import { auditText, uncountedText } from '../audit-text.ts';
import { examples, interfaceOption, wholeNumber, withSelectionOptions } from '../options.ts';
import { printJson } from '../terminal.ts';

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

const progressOf =
  (what: string) =>
  (done: number, total: number): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `${what} ${done}/${total}` : ''}`);
  };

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
  const [{ auditGraders, tally }, { auditSolvers }, { StoreServer }, { weaknessesOf }, { withFactChecks }] =
    await Promise.all([
      import('../../audit/verify.ts'),
      import('../../audit/solvers.ts'),
      import('../../episodes/store-server.ts'),
      import('../../audit/weaknesses.ts'),
      import('../../audit/fact-checks.ts'),
    ]);
  const server = await StoreServer.start();
  try {
    const rows = await auditGraders({
      ...options,
      render: flags.visual ? server.renderOnce() : undefined,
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
    const solved = await auditSolvers(server, flags.interface ?? 'browser', concurrency, {
      ...solving,
      scenarios: solving.scenarios.map((each) => (own.includes(each) ? withFactChecks(each, report) : each)),
      onProgress: progressOf('Running the solvers'),
    });
    const replays = flags.replay
      ? await (await import('../../audit/replay.ts')).auditReplays(server, concurrency, {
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
    await server.close();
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
