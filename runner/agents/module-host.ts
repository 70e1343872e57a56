// Runs a `module:` agent in a process of its own, where a hang or a crash cannot take the run with it.
// Arguments: the module's path, and `--check` to only load it.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright';
import { firstLine } from '../system/errors.ts';
import { shellWord } from '../system/shell.ts';
import { type AgentFunction, RETURNED, STARTED, type Task } from './task.ts';

async function load(path: string): Promise<AgentFunction> {
  const isTypeScript = /\.[cm]?tsx?$/.test(path);
  const loaded = isTypeScript
    ? await (await import('jiti')).createJiti(import.meta.url).import(path)
    : await import(pathToFileURL(path).href);
  const agent = (loaded as { default?: unknown }).default;
  if (typeof agent !== 'function') throw new Error('its default export must be a function (page, task).');
  return agent as AgentFunction;
}

async function pageFor({ playwrightEndpoint }: Task): Promise<Page | undefined> {
  if (!playwrightEndpoint) return undefined;
  const { chromium } = await import('playwright');
  return (await chromium.connect(playwrightEndpoint)).contexts()[0]?.pages()[0];
}

/** What the error itself leaves out. */
function hintFor(error: unknown, path: string, task?: Task): string {
  if (!task && error instanceof SyntaxError) return ` (\`node ${shellWord(path)}\` shows where.)`;
  if (task && !task.playwrightEndpoint && error instanceof TypeError && error.message.includes('of undefined'))
    return ` (With --interface ${task.interface}, a module gets no page, only the URLs in its task.)`;
  return '';
}

// The open connection to the browser would keep this process alive.
const leave = (stream: NodeJS.WriteStream, text: string, code: number): boolean =>
  stream.write(text, () => process.exit(code));

const [path = '', check] = process.argv.slice(2);
let task: Task | undefined;
try {
  if (check) await load(path).then(() => process.exit(0));
  const given: Task = JSON.parse(readFileSync(process.env.SHOPDRILL_TASK ?? '', 'utf8'));
  const page = await pageFor(given);
  process.stdout.write(STARTED);
  const agent = await load(path);
  task = given;
  const report = await agent(page as Page, task);
  leave(process.stdout, report ? `\n${RETURNED}${JSON.stringify(report)}\n` : '', 0);
} catch (error) {
  const stack = error instanceof Error && !check ? `${error.stack}\n` : '';
  leave(process.stderr, `${stack}${check ? '' : 'Error: '}${firstLine(error)}${hintFor(error, path, task)}\n`, 1);
}
