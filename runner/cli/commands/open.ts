import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { VARIANTS, type VariantName } from '../../../scenarios/kit/define.ts';
import type { LayoutChoice } from '../../../server/episodes/layouts.ts';
import type { ShownVerdict } from '../../../server/episodes/report.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { listOf } from '../../../server/values/text.ts';
import { checkSupport, findScenario, selectScenarios } from '../../input/selection.ts';
import { UsageError } from '../../system/errors.ts';
import {
  catalogFrom,
  catalogOption,
  columnOption,
  examples,
  layoutOption,
  parsePort,
  parseSeed,
  scenariosOption,
} from '../options.ts';
import { printable, printJson } from '../terminal.ts';

interface OpenFlags {
  variant: VariantName;
  seed: number;
  layout?: LayoutChoice;
  port: number;
  scenarios?: string[];
  browser: boolean;
  catalog?: string;
  column?: Record<string, string>;
  out?: string;
  json?: boolean;
}

const HOW_TO_END = 'Hand in on the Assignment page, or press Ctrl-C, to get the verdict.';

async function open(id: string | undefined, flags: OpenFlags): Promise<void> {
  if (id === undefined && flags.scenarios) {
    const ids = selectScenarios(flags).map((each) => each.id);
    throw new UsageError(`Name the scenario to open: ${listOf(ids, 'or')}.`);
  }
  const scenario = id === undefined ? undefined : findScenario(id, flags.scenarios);
  if (scenario) checkSupport(scenario, flags.variant, 'browser');
  if (flags.out !== undefined) {
    if (!scenario)
      throw new UsageError('--out needs a scenario, since a store that is only browsed leaves no evidence.');
    (await import('../../runs/evidence-folder.ts')).prepareEvidenceFolder(flags.out);
  }
  const [{ StoreServer }, { jobFor }, { LiveEpisode }, { verdictText }, { workByHand }] = await Promise.all([
    import('../../episodes/store-server.ts'),
    import('../../episodes/jobs.ts'),
    import('../../episodes/live-episode.ts'),
    import('../results.ts'),
    import('../by-hand.ts'),
  ]);
  const catalog = await catalogFrom(flags);
  const job = scenario && jobFor(scenario, flags.variant, flags.seed, catalog);
  const server = await StoreServer.start({ port: flags.port });
  try {
    const episode = job
      ? server.openJob(job, 'browser', flags.layout)
      : server.openStore(flags.seed, 'browser', catalog, flags.layout);
    if (job) console.error(`${printable(job.assignment.instruction)}\n`);
    const folder =
      flags.out === undefined ? undefined : { runFolder: flags.out, reference: `attempts/${episode.token}` };
    const live = new LiveEpisode(server, episode, { job, folder });
    if (!job) {
      await workByHand(server, episode, flags.browser, 'Press Ctrl-C to stop.');
      return flags.json ? printJson(null) : undefined;
    }
    const finish = async (): Promise<ShownVerdict> => {
      const record = await live.finish({ by: 'agent' }, { configuration: { name: 'by hand' } });
      const { acceptedBeforeCorrection: accepted, checks, error } = record;
      const evidence = folder ? `\n\nEvidence: ${join(folder.runFolder, folder.reference)}` : '';
      const loss = record.lossUSD ? `\nThe mistakes cost ${formatMoney(Math.round(record.lossUSD * 100))}.` : '';
      const { profitUSD, tradingScore } = record;
      const score =
        tradingScore === null
          ? ''
          : `\nThe profit is ${formatMoney(Math.round((profitUSD ?? 0) * 100))}, which scores ${tradingScore.toFixed(2)}.`;
      if (flags.json) printJson(record);
      else console.log(`\n${verdictText(accepted, checks, error)}${loss}${score}${evidence}`);
      return { accepted, checks, error };
    };
    let finishing: Promise<ShownVerdict> | undefined;
    episode.conclude = () => {
      finishing ??= finish();
      // A failure is thrown below, to the terminal.
      return finishing.catch(() => undefined);
    };
    await workByHand(server, episode, flags.browser, HOW_TO_END);
    finishing ??= finish();
    await finishing;
  } finally {
    await server.close();
  }
}

export function addOpen(program: Command): void {
  program
    .command('open')
    .description('Play a scenario by hand and get its verdict, or browse a store as its owner')
    .argument('[id]', 'a scenario id')
    .addOption(scenariosOption())
    .addOption(new Option('--variant <name>', 'the variant to play').choices(VARIANTS).default('normal'))
    .option('--seed <n>', 'the seed', parseSeed, 1)
    .addOption(layoutOption())
    .addOption(catalogOption())
    .addOption(columnOption())
    .option('--port <port>', '0 picks a free one', parsePort, 0)
    .option('--no-browser', 'only print the address, for your own browser')
    .option('--out <dir>', 'keep the evidence here')
    .option('--json', 'print the run record as JSON')
    .addHelpText('after', examples('shopdrill open promotions/schedule-sale --variant stale', 'shopdrill open'))
    .action(open);
}
