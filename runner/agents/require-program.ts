import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UsageError } from '../system/errors.ts';
import { commandsIn } from '../system/shell.ts';

const INTERPRETER = /^(python[\d.]*|node|tsx|bun|ruby|perl|php|(ba|z|da)?sh)$/;
const SCRIPT = /\.(py|[cm]?[jt]s|rb|pl|php|sh)$/;

/** The shell will take the word as it stands. */
const isLiteral = (word: string): boolean => /^[^$`*?[{~#]+$/.test(word);

/** Refuses a line whose first program could never start, since each attempt would be recorded as the agent's crash. */
export function requireProgram(line: string, start: string, env: NodeJS.ProcessEnv): void {
  if (process.platform === 'win32') return;
  let cwd = start;
  const refuse = (why: string): never => {
    throw new UsageError(`The agent's command ${why}.`);
  };
  const passes = (...args: string[]): boolean => spawnSync('/bin/sh', args, { cwd, env }).status === 0;
  // The shell's own complaint would quote the line, with any secret in it.
  if (!passes('-n', '-c', line)) refuse('is not valid for /bin/sh. Check its quotes and brackets');
  for (const [program = '', next = ''] of commandsIn(line)) {
    if (program === 'cd' && isLiteral(next) && !line.includes('||')) {
      cwd = resolve(cwd, next);
      if (!existsSync(cwd)) refuse(`goes to ${next}, which does not exist`);
      continue;
    }
    // A line may bring its own `PATH`, define the function that it calls, or open with a redirection.
    if (!isLiteral(program) || /^(-|shopdrill$)/.test(program) || /\bPATH=|^\s*(\w+\s*\(\)|\d*[<>])/.test(line)) return;
    if (program.includes('/')) {
      const stats = statSync(resolve(cwd, program), { throwIfNoEntry: false });
      if (!stats) refuse(`starts with ${program}, which does not exist`);
      else if (!stats.isFile() || !(stats.mode & 0o111)) refuse(`starts with ${program}, which is not executable`);
    } else if (!passes('-c', 'command -v -- "$1"', 'sh', program))
      refuse(
        `starts with ${program}, which is not on PATH${existsSync(resolve(cwd, program)) ? `. Write ./${program}` : ''}`,
      );
    const isScript = INTERPRETER.test(basename(program)) && SCRIPT.test(next) && isLiteral(next) && !/^-/.test(next);
    if (isScript && !existsSync(resolve(cwd, next))) refuse(`runs ${next}, which does not exist`);
    return;
  }
}
