import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { HarnessError, UsageError } from '../../system/errors.ts';
import { whenAborted } from '../../system/waiting.ts';
import { examples, parsePort } from '../options.ts';
import { onInterrupt } from '../terminal.ts';

interface TraceFlags {
  attempt?: string;
  port: number;
  json?: boolean;
}

async function findTrace(path: string, attempt: string | undefined): Promise<string> {
  if (existsSync(path) && statSync(path).isFile()) {
    if (!path.endsWith('.zip')) throw new UsageError(`${path} is not a trace.zip.`);
    return path;
  }
  if (existsSync(join(path, 'trace.zip'))) return join(path, 'trace.zip');
  const [{ openAttempts }, { matchAttempts }, { nameAttempt }] = await Promise.all([
    import('../../runs/evidence-folder.ts'),
    import('../../reports/results/match-attempts.ts'),
    import('../../reports/results/figures.ts'),
  ]);
  const stored = openAttempts(path);
  const records = matchAttempts(stored.records, attempt);
  const record = records.find((each) => !each.acceptedBeforeCorrection) ?? records[0];
  const trace = join(stored.folder, record?.privateEvidenceReference ?? '', 'trace.zip');
  if (!record || !existsSync(trace)) throw new UsageError(`There is no trace at ${trace}.`);
  console.error(
    `${nameAttempt(record)}${records.length > 1 ? ` (one of ${records.length}; choose another with --attempt)` : ''}`,
  );
  return trace;
}

async function trace(path: string, flags: TraceFlags): Promise<void> {
  const file = await findTrace(path, flags.attempt);
  const [{ playwrightCli }, { listen }] = await Promise.all([
    import('../../browser/install.ts'),
    import('../../system/listen.ts'),
  ]);
  // The viewer would report a busy port with a stack trace.
  if (flags.port !== 0) await (await listen({ fetch: () => new Response() }, flags)).close();
  const interrupt = onInterrupt();
  // Served over HTTP, the viewer opens in any browser and needs none of Playwright's own.
  const viewer = spawn(
    process.execPath,
    [playwrightCli(), 'show-trace', '--host', '127.0.0.1', '--port', String(flags.port), file],
    { stdio: ['ignore', 'pipe', 'inherit'] },
  );
  viewer.stdout.on('data', (chunk) => {
    const url = /http:\/\/\S+/.exec(String(chunk))?.[0];
    if (url)
      console.log(
        flags.json ? JSON.stringify({ trace: file, url }) : `The trace viewer is at ${url}\nPress Ctrl-C to stop.`,
      );
  });
  const [code] = (await Promise.race([once(viewer, 'exit'), whenAborted(interrupt)])) ?? [0];
  viewer.kill();
  if (code && !interrupt.aborted) throw new HarnessError(`The trace viewer exited with status ${code}.`);
}

export function addTrace(program: Command): void {
  program
    .command('trace')
    .description("Open an attempt in Playwright's trace viewer")
    .argument(
      '<dir>',
      "a run or an --out folder (its first rejected attempt opens), an attempt's folder, or a trace.zip",
    )
    .option('--attempt <words>', "in a run, the attempt's name, words from it, or its number in the report")
    .option('--port <port>', '0 picks a free one', parsePort, 0)
    .option('--json', 'print one line: {trace, url}')
    .addHelpText('after', examples('shopdrill trace runs/first --attempt "schedule-sale stale"'))
    .action(trace);
}
