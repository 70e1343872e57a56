import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process's file in `/proc`, or nothing if it has ended meanwhile. */
export function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Every process, as `{pid, state, parent}`. A minimal Linux has no `ps`. */
export function processes() {
  const lines =
    process.platform === 'linux'
      ? readdirSync('/proc')
          .filter(Number)
          .map((pid) => readProc(pid, 'stat').replace(/\(.*\)/s, ''))
      : execFileSync('ps', ['-A', '-o', 'pid=,state=,ppid='], { encoding: 'utf8' }).split('\n');
  return lines.filter(Boolean).map((line) => {
    const [pid, state, parent] = line.trim().split(/\s+/);
    return { pid: Number(pid), state, parent: Number(parent) };
  });
}

export const isRunning = (id) => processes().some(({ pid, state }) => pid === id && !state.startsWith('Z'));

export const descendantsOf = (id, all = processes()) =>
  all.flatMap(({ pid, parent }) => (parent === id ? [pid, ...descendantsOf(pid, all)] : []));
