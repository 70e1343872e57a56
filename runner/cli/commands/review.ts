import type { Command } from 'commander';
import { decimal, examples } from '../options.ts';
import type { ReviewFlags } from '../review-run.ts';

export function addReview(program: Command): void {
  program
    .command('review')
    .description("List a run's attempts, record the minutes spent on them, or correct a rejected one by hand")
    .argument('<dir>', "the run's folder")
    .option('--attempt <words>', "an attempt's name, words from it, or its number in the list")
    .option('--all', 'record the minutes on every attempt that matches and has none yet')
    .option('--review-minutes <n>', 'time spent reading the attempt', decimal(0, 100_000))
    .option(
      '--correction-minutes <n>',
      'time spent correcting it (with --correct: added in place of the time measured)',
      decimal(0, 100_000),
    )
    .option('--correct', 'reopen the store as it was left, and grade it again when you hand in')
    .option('--start-over', 'with --correct: begin from what the agent left, and not from the last correction')
    .option('--no-browser', 'only print the address, for your own browser')
    .option('--json', 'print the run records as JSON')
    .addHelpText(
      'after',
      examples(
        'shopdrill review runs/first',
        'shopdrill review runs/first --attempt "noop schedule-sale stale" --review-minutes 2 --correct',
      ),
    )
    .action(async (folder: string, flags: ReviewFlags) => (await import('../review-run.ts')).reviewRun(folder, flags));
}
