import { stripVTControlCharacters } from 'node:util';

const MAIN = new URL('../../dist/runner/cli/bin/main.js', import.meta.url);
const STREAMS = ['stdout', 'stderr'];

let calls = 0;

/** Returns what removes the listeners that are added from now on. */
function watchListeners(emitter) {
  const all = () => emitter.eventNames().flatMap((name) => emitter.listeners(name).map((each) => [name, each]));
  const before = new Set(all().map(([, each]) => each));
  return () => {
    // What a module leaves for the exit, such as a folder to remove, is still due then.
    for (const [name, each] of all()) if (name !== 'exit' && !before.has(each)) emitter.off(name, each);
  };
}

/**
 * Runs a command line in this process, where the modules are loaded and the stores seeded already. A process of its own
 * spends seconds on both, so it is for tests of signals, the environment, files that are imported, and ending.
 */
export async function runInProcess(args, folder) {
  const output = { stdout: '', stderr: '' };
  const [argv, cwd] = [process.argv, process.cwd()];
  const undo = [process, process.stdout, process.stderr].map(watchListeners);
  for (const name of STREAMS) {
    const { write } = process[name];
    undo.push(() => Object.assign(process[name], { write }));
    process[name].write = (chunk, done) => {
      output[name] += stripVTControlCharacters(String(chunk));
      done?.();
      return true;
    };
  }
  process.argv = [process.execPath, 'shopdrill', ...args];
  process.chdir(folder);
  try {
    // Under a new address the entry point runs again, and what it imports does not.
    await import(`${MAIN}?call=${++calls}`);
    return { status: process.exitCode ?? 0, ...output };
  } finally {
    Object.assign(process, { argv, exitCode: undefined });
    process.chdir(cwd);
    for (const each of undo) each();
  }
}
