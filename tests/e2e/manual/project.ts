import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { inRepo, readLines } from '../fixtures.ts';

const LINKS = {
  shopdrill: '',
  playwright: 'node_modules/playwright',
  '@modelcontextprotocol': 'node_modules/@modelcontextprotocol',
  '.bin/shopdrill': 'bin/shopdrill.js',
  '.bin/playwright': 'node_modules/playwright/cli.js',
};

// No key, proxy or display is passed on, so a sample can reach no provider and open no window.
const PASSED_ON = ['HOME', 'LANG', 'TMPDIR', 'SHOPDRILL_BROWSER', 'PLAYWRIGHT_BROWSERS_PATH'];

/** What a command prints when it will go on until it is stopped. */
const WAITS = /Ctrl-C|^Token /m;

/** A reader's folder, with the built package installed and the examples at hand. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), 'manual-'));
  #shells = [];

  constructor() {
    mkdirSync(this.path('node_modules/.bin'), { recursive: true });
    for (const [name, target] of Object.entries(LINKS)) symlinkSync(inRepo(target), this.path('node_modules', name));
    cpSync(inRepo('examples'), this.path('examples'), { recursive: true });
  }

  path(...parts) {
    return join(this.folder, ...parts);
  }

  save(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  /** Runs a script up to its first failure, and presses Ctrl-C when a command waits for that. */
  async shell(script, variables = {}) {
    // The real npx would ask a registry for a program that is not installed.
    const child = spawn('bash', ['-e', '-c', `npx() { "$@"; }\n${script}\nfor job in $(jobs -p); do wait $job; done`], {
      cwd: this.folder,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: {
        ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
        PATH: [this.path('node_modules/.bin'), process.env.PATH].join(delimiter),
        ...variables,
      },
    });
    this.#shells.push(child);
    let [output, answered] = ['', 0];
    const hear = (chunk) => {
      output += chunk;
      if (!WAITS.test(output.slice(answered))) return;
      answered = output.length;
      process.kill(-child.pid, 'SIGINT');
    };
    child.stdout.on('data', hear);
    child.stderr.on('data', hear);
    const [status] = await once(child, 'close');
    this.#shells.pop();
    return { status, output };
  }

  /** The records of every run so far. */
  records() {
    mkdirSync(this.path('runs'), { recursive: true });
    return readdirSync(this.path('runs')).flatMap((run) => readLines(this.path('runs', run, 'results.jsonl')));
  }

  remove() {
    for (const { pid } of this.#shells) process.kill(-pid, 'SIGKILL');
    rmSync(this.folder, { recursive: true });
  }
}
