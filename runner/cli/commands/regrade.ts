import type { Command } from 'commander';
import { plural } from '../../../server/values/text.ts';
import { examples } from '../options.ts';
import { oneLine, printJson } from '../terminal.ts';

async function regrade(folder: string, flags: { json?: boolean }): Promise<void> {
  const [{ openAttempts }, { regradeRun }, { StoreServer }, { nameAttempt }] = await Promise.all([
    import('../../runs/evidence-folder.ts'),
    import('../../runs/regrade.ts'),
    import('../../episodes/store-server.ts'),
    import('../../reports/results/figures.ts'),
  ]);
  const stored = openAttempts(folder);
  for (const notice of stored.notices) console.error(`notice: ${notice}`);
  console.error(`Regrading ${plural(stored.records.length, 'attempt')}`);
  const server = await StoreServer.start();
  const result = await regradeRun(stored, server.render).finally(() => server.close());
  if (result.skipped.length > 0) process.exitCode = 1;
  if (flags.json) return printJson(result);
  for (const { before, after, ...attempt } of result.changed) {
    const isOnlyProgress =
      before.failureType === after.failureType && before.lossUSD === after.lossUSD && before.progress !== null;
    const say = ({ accepted, failureType, progress, mistakes, lossUSD, tradingScore }: typeof before): string => {
      const loss = mistakes ? ` with ${plural(mistakes.length, 'request')} amiss and $${lossUSD?.toFixed(2)} lost` : '';
      const reached = isOnlyProgress ? ` at a progress of ${progress}` : '';
      const score = tradingScore === null ? '' : ` with a score of ${tradingScore}`;
      return accepted ? `accepted${score}` : `rejected (${failureType})${loss}${score}${reached}`;
    };
    console.log(oneLine(`${nameAttempt(attempt)}: was ${say(before)}, is now ${say(after)}`, 300));
    for (const { reason } of after.failedChecks) console.log(`  ${oneLine(reason, 300)}`);
  }
  for (const each of result.skipped) console.log(oneLine(`${nameAttempt(each)}: skipped. ${each.reason}`, 400));
  console.log(`${plural(result.regraded, 'attempt')} regraded, ${plural(result.changed.length, 'verdict')} changed.`);
}

export function addRegrade(program: Command): void {
  program
    .command('regrade')
    .description('Grade a run again from what it stored, and show the verdicts that changed')
    .argument('<dir>', "a run, an --out folder or an attempt's folder, which is left as it is")
    .option('--json', 'print {regraded, changed, skipped}')
    .addHelpText('after', examples('shopdrill regrade runs/first'))
    .action(regrade);
}
