import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { inPackage } from '../../storefront/web/assets.ts';
import { droppedHeading, type Log } from '../episodes/live-logs.ts';
import { Redactor } from '../secrets/redactor.ts';
import { asJson } from '../system/files.ts';
import { deepIn, discardFolder, scratchFolder } from '../system/scratch.ts';
import type { CommandLine } from '../system/shell.ts';
import { shellWord } from '../system/shell.ts';
import { bestEffort, whenAborted } from '../system/waiting.ts';
import type { Agent, TurnResult } from './agent.ts';
import { type Reading, readFinalReport } from './final-report.ts';
import { WorkingFolder } from './folder/working-folder.ts';
import type { Host } from './host.ts';
import { killTree } from './process-tree.ts';
import { requireProgram } from './require-program.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { STARTED, type Task } from './task.ts';
import { deliverOutputs, fillWorkspace } from './workspace.ts';

/** Of each output stream, the last this many bytes are kept. */
const MAX_LOG_BYTES = 4 * 1024 * 1024;

const START_TIMEOUT = 60_000;

function keepTail(stream: Readable | null, redactor: Redactor): () => { whole: string; redacted: string } {
  const chunks: Buffer[] = [];
  // A secret may lie across the cut.
  const margin = redactor.longest;
  let [size, dropped] = [0, 0];
  stream?.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size - dropped - (chunks[0]?.length ?? 0) > MAX_LOG_BYTES + margin) dropped += chunks.shift()?.length ?? 0;
  });
  return () => {
    const [bytes, from] = [Buffer.concat(chunks), dropped > 0 ? margin : 0];
    const heading = dropped > 0 ? droppedHeading(dropped + from) : '';
    return { whole: `${bytes}`, redacted: `${heading}${redactor.bytes(bytes, from)}` };
  };
}

function logAsItComes({ stdout, stderr }: ChildProcess, log: Log): void {
  let isFirst = true;
  stdout?.on('data', (chunk: Buffer) => {
    const skipped = isFirst && `${chunk.subarray(0, STARTED.length)}` === STARTED ? STARTED.length : 0;
    isFirst = false;
    log('stdout.log', chunk.subarray(skipped), MAX_LOG_BYTES);
  });
  stderr?.on('data', (chunk: Buffer) => log('stderr.log', chunk, MAX_LOG_BYTES));
}

function environmentFor(task: Task, taskFile: string, base: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // npm passes on its own command line, which may name the scenario.
  const inherited = Object.entries(base).filter(
    ([name]) => !/^SHOPDRILL_(?!BROWSER$)|^npm_lifecycle_script$/.test(name),
  );
  return {
    // Python would keep what it prints to a pipe until it ends, and lose it if it is killed.
    PYTHONUNBUFFERED: '1',
    ...Object.fromEntries(inherited),
    SHOPDRILL_INSTRUCTION: task.instruction,
    SHOPDRILL_TASK: taskFile,
    SHOPDRILL_WORKSPACE: task.workspace,
    SHOPDRILL_START_URL: task.startUrl,
    SHOPDRILL_CDP_URL: task.cdpUrl,
    SHOPDRILL_CDP_WS_URL: task.cdpWsUrl,
    SHOPDRILL_PLAYWRIGHT_ENDPOINT: task.playwrightEndpoint,
    SHOPDRILL_STEP_URL: task.stepUrl,
    SHOPDRILL_API_URL: task.apiUrl,
    SHOPDRILL_MCP_URL: task.mcpUrl,
    SHOPDRILL_CLI_URL: task.cliUrl,
    PATH: [join(dirname(taskFile), 'bin'), base.PATH].join(delimiter),
  };
}

/** So that an agent can call `shopdrill store` and `shopdrill mcp` however Shopdrill was installed. */
async function addShopdrillTo(folder: string, env: NodeJS.ProcessEnv): Promise<void> {
  const command = [process.execPath, inPackage('bin/shopdrill.js')].map(shellWord).join(' ');
  // An MCP client starts its servers with next to no environment.
  const exports = ['SHOPDRILL_TASK', 'SHOPDRILL_MCP_URL'].flatMap((name) =>
    env[name] ? `export ${name}=${shellWord(env[name])}\n` : [],
  );
  await mkdir(folder);
  await writeFile(join(folder, 'shopdrill'), `#!/bin/sh\n${exports.join('')}exec ${command} "$@"\n`, { mode: 0o755 });
}

/** The line of an agent's error output that most likely says what went wrong. */
function complaintIn(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '' && !/^\s+at |^Node\.js v/.test(line));
  return (lines.findLast((line) => /^[\w.]*(Error|Exception)\b/.test(line)) ?? lines.at(-1) ?? '').trim().slice(0, 300);
}

type ReportReader = (stdout: string) => Reading;

async function supervise(
  child: ChildProcess,
  marker: string,
  signal: AbortSignal,
  readReport: ReportReader,
  redactor: Redactor,
  host?: Host,
): Promise<TurnResult> {
  const [stdout, stderr] = [keepTail(child.stdout, redactor), keepTail(child.stderr, redactor)];
  const closed = new Promise((resolve) => child.on('close', resolve));
  const kill = (): void => {
    if (child.pid !== undefined) killTree(child.pid, marker);
  };
  process.on('exit', kill);
  if (child.pid !== undefined) host?.onProcesses([child.pid, marker]);
  let exit: unknown[] | undefined;
  try {
    exit = await Promise.race([once(child, 'exit'), whenAborted(signal)]);
  } finally {
    // Also after a normal exit, since whatever it left running could still write to the store.
    kill();
    process.off('exit', kill);
    host?.onProcesses();
  }
  await bestEffort(closed, 5000);
  // A process that escaped could hold the pipes open, and so keep Shopdrill from exiting.
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  const printed = stdout();
  const logs = { 'stdout.log': printed.redacted.replace(STARTED, ''), 'stderr.log': stderr().redacted };
  const [code, killedBy] = exit ?? [0];
  const how = killedBy ? `was killed by ${killedBy}` : `exited with status ${code}`;
  const crash =
    code === 0 ? undefined : [`The agent ${how}`, complaintIn(logs['stderr.log'])].filter(Boolean).join(': ');
  return { ...readReport(printed.whole.replace(STARTED, '')), crash, logs };
}

function start(command: CommandLine, env: NodeJS.ProcessEnv, cwd = process.cwd()): ChildProcess {
  const options: SpawnOptions = {
    cwd,
    env: { ...env, PWD: cwd },
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
  };
  return typeof command === 'string'
    ? spawn(command, { ...options, shell: true })
    : spawn(command[0], command.slice(1), options);
}

/** A module's host and a sandbox are Shopdrill's own, and each says when it hands over to the agent. */
function whenStarted(child: ChildProcess, command: CommandLine): Promise<unknown> {
  const herald = typeof command === 'string' ? child.stdio[3] : child.stdout;
  return bestEffort(herald ? Promise.race([once(herald, 'data'), once(child, 'exit')]) : undefined, START_TIMEOUT);
}

/** An agent that is a program. It starts in its working folder, and learns its task from the environment. */
export function programAgent(
  command: CommandLine,
  sandbox?: Sandbox,
  readReport: ReportReader = readFinalReport,
): Agent {
  const line = typeof command === 'string' ? command : undefined;
  let workingFolder: WorkingFolder | undefined;
  return {
    outside: true,
    sandbox,
    async prepare(_, plan) {
      if (line) requireProgram(line, process.cwd(), sandbox?.environment ?? process.env);
      if (!sandbox) workingFolder = new WorkingFolder(line, plan.scenarios);
    },
    async work({ task: given, instance, signal, clock, log, host, redactor = Redactor.of(), answers: { job, store } }) {
      clock?.pause();
      if (sandbox && !instance) throw new Error('A sandboxed agent was started without its sandbox.');
      const scratch = instance?.folder ?? (await scratchFolder());
      const folder = instance?.agentFolder ?? deepIn(scratch);
      try {
        const workspace = join(folder, 'workspace');
        const task = { ...given, workspace, files: await fillWorkspace(workspace, job) };
        const taskFile = join(folder, 'task.json');

        await writeFile(taskFile, asJson(task));
        const env = environmentFor(task, taskFile, sandbox?.environment ?? process.env);
        await addShopdrillTo(join(folder, 'bin'), env);
        const visit = await workingFolder?.enter(join(scratch, 'disk'));
        const child = instance ? instance.startAgent(command, env) : start(command, env, visit?.cwd);
        if (log) logAsItComes(child, log);
        void whenStarted(child, command).then(() => clock?.resume());
        child.once('exit', () => clock?.pause());
        const result = await supervise(child, `SHOPDRILL_TASK=${taskFile}`, signal, readReport, redactor, host);
        const { files, notice } = await deliverOutputs(workspace, job, store, redactor);
        const notices =
          [result.notice, notice, await visit?.leave(host?.inTurn)].filter(Boolean).join(' ') || undefined;
        const whole = { ...result, files, notice: notices };
        return instance?.explain(whole) ?? whole;
      } finally {
        if (!instance) await discardFolder(scratch);
      }
    },
  };
}
