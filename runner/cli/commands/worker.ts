import type { Command } from 'commander';
import type { WorkerOptions } from '../../queue/worker.ts';
import { decimal, examples, scenariosOption, wholeNumber } from '../options.ts';
import { oneLine, onInterrupt } from '../terminal.ts';

const WARNING = `
A worker runs the shell commands and modules that the queue names, as you and with
your environment. Whoever can write to that Redis can run anything on this machine.
Its password may be given in SHOPDRILL_QUEUE_PASSWORD instead of the URL.`;

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('Run the attempts that `run --queue` hands out')
    .requiredOption('--queue <url>', 'the Redis, as redis://host:port or rediss://host:port')
    .option(
      '--concurrency <n>',
      'attempts at once (default: the cores, up to 4 unless all agents are built-in scripts)',
      wholeNumber(1, 1024),
    )
    .option(
      '--threads <n>',
      "the most processes that share a run's attempts (default: the cores)",
      wholeNumber(0, 1024),
    )
    .addOption(scenariosOption())
    .option('--once', 'wait for a run, and exit when none is left to work on')
    .option(
      '--outage-timeout <seconds>',
      'how long Redis may be away or refuse writes before the worker exits (default: 600 with --once, else no limit)',
      decimal(1, 86_400),
    )
    .addHelpText('after', WARNING)
    .addHelpText('after', examples('shopdrill worker --queue redis://queue.internal:6379 --concurrency 2'))
    .action(async (flags: Omit<WorkerOptions, 'interrupt' | 'say'>) => {
      const { work } = await import('../../queue/worker.ts');
      const interrupt = onInterrupt('Stopping. The running attempts go back to the queue.');
      await work({ ...flags, interrupt, say: (line) => console.error(oneLine(line, 1000)) });
      // An attempt that was waiting for a Redis that is gone would wait for ever.
      if (interrupt.aborted) process.exit(130);
    });
}
