import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { HABITS, isHabit } from '../../scenarios/kit/shifts/habits.ts';
import { listOf } from '../../server/values/text.ts';
import { inPackage } from '../../storefront/web/assets.ts';
import type { Agent } from '../agents/agent.ts';
import { carelessAgent } from '../agents/careless.ts';
import { programAgent } from '../agents/command.ts';
import { readReturnedReport } from '../agents/final-report.ts';
import { modelAgent } from '../agents/model/agent.ts';
import { noopAgent, referenceAgent, simpleAgent } from '../agents/reference.ts';
import type { Sandbox } from '../agents/sandbox/sandbox.ts';
import { siftSpec } from '../secrets/harmless.ts';
import { UsageError } from '../system/errors.ts';
import { shellWord } from '../system/shell.ts';

const LOAD_TIMEOUT = 60_000;

function tryModule(file: string, host: string, sandbox?: Sandbox): void {
  const path = resolve(file);
  if (!existsSync(path)) throw new UsageError(`The agent module ${file} does not exist.`);
  sandbox?.requireFile(file);
  // Loading a module runs its code.
  const { status, stderr } =
    sandbox?.trial([process.execPath, host, path, '--check']) ??
    spawnSync(process.execPath, [host, path, '--check'], {
      encoding: 'utf8',
      timeout: LOAD_TIMEOUT,
      killSignal: 'SIGKILL',
    });
  if (status !== 0)
    throw new UsageError(
      `The agent module ${file} does not load${sandbox ? ' in the sandbox, which has only what --mount and --pass-env name' : ''}: ${stderr.trim().split('\n').at(-1) || 'it never finished loading.'}`,
    );
}

function moduleAgent(file: string, sandbox?: Sandbox, isTried = false): Agent {
  const host = inPackage('dist/runner/agents/module-host.js');
  if (!isTried) tryModule(file, host, sandbox);
  return programAgent([process.execPath, host, resolve(file)], sandbox, readReturnedReport);
}

function unknownAgent(given: string): UsageError {
  const spec = siftSpec(given).kept;
  const meant = /^\S+\.[cm]?[jt]s$/.test(spec) ? `module:${spec}` : /\s/.test(spec) ? `cmd:${spec}` : undefined;
  return new UsageError(
    `Unknown agent "${spec}". ${meant ? `Did you mean ${shellWord(meant)}? ` : ''}Use reference, noop, cmd:<shell command>, module:<file> or model:<provider>/<model>. Requests and shifts also have the careless ${listOf(Object.keys(HABITS))}, and the season has simple.`,
  );
}

/** Turns the value of `--agent` into an agent, or says what is wrong with it before any attempt starts. */
export function agentFrom(spec: string, sandbox?: Sandbox, isTried = false): Agent {
  if (spec === 'reference') return referenceAgent;
  if (spec === 'noop') return noopAgent;
  if (spec === 'simple') return simpleAgent;
  if (isHabit(spec)) return carelessAgent(spec);
  if (spec.startsWith('model:')) return modelAgent(spec.slice('model:'.length));
  const [, kind, rest = ''] = /^(cmd|module):(.*)$/s.exec(spec) ?? [];
  if (!kind) throw unknownAgent(spec);
  if (rest.trim() === '')
    throw new UsageError(`The agent "${spec}" needs a ${kind === 'cmd' ? 'command' : 'file'} after the colon.`);
  if (kind === 'module') return moduleAgent(rest, sandbox, isTried);
  sandbox?.requireCommand(rest);
  return programAgent(rest, sandbox);
}
