import { Command, CommanderError } from 'commander';
import { HarnessError, messageOf, UsageError } from '../system/errors.ts';
import { VERSION } from '../system/version.ts';
import { printable } from './terminal.ts';

export const newProgram = (): Command =>
  new Command('shopdrill')
    .description('A test bench for agents that run shops.')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help to see the options.');

function fail(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const explained =
    error instanceof UsageError || error instanceof HarnessError || (error instanceof Error && 'syscall' in error);
  console.error(`error: ${printable(messageOf(error))}`);
  if (process.env.SHOPDRILL_DEBUG) console.error(error);
  else if (!explained)
    console.error('This looks like a bug in Shopdrill. Set SHOPDRILL_DEBUG=1 to see where it happened.');
  return error instanceof UsageError ? 2 : 1;
}

/** Runs the command that this process was started with, and turns a failure into a message and an exit status. */
export async function execute(program: Command): Promise<void> {
  // A reader that stops early, such as `head`, must not end a run.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (stream === process.stdout && error.code !== 'EPIPE') process.exitCode = fail(error);
    });
  }
  process.on('uncaughtException', (error) => process.exit(fail(error)));

  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = fail(error);
  }
}
