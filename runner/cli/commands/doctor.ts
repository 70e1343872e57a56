import type { Command } from 'commander';
import { examples } from '../options.ts';
import { paint, printJson } from '../terminal.ts';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Check that this machine can run Shopdrill')
    .option('--install', "with no browser, try Playwright's download and then, as root on Debian, apt")
    .option('--quiet', 'print only problems')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', examples('shopdrill doctor --install'))
    .action(async (flags: { install?: boolean; quiet?: boolean; json?: boolean }) => {
      const { examineMachine } = await import('../doctor.ts');
      const checks = await examineMachine(flags);
      const ok = checks.every((check) => check.ok || check.optional);
      if (flags.json) printJson({ ok, checks });
      else {
        for (const { name, ok, detail, optional } of checks) {
          if (flags.quiet && (ok || optional)) continue;
          const problem = optional ? paint.yellow('no  ') : paint.red('FAIL');
          console.log(`${ok ? paint.green('ok  ') : problem} ${name.padEnd(9)} ${detail}`);
        }
      }
      if (!ok) process.exitCode = 1;
    });
}
