// Fails on a regular expression whose time can grow faster than its input, as one long answer would freeze a whole run.
// Arguments: the folders to check.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { check } from 'recheck';
import { patternsIn } from './patterns-in.mjs';

const { version } = createRequire(import.meta.url)('recheck/package.json');
const CACHE = fileURLToPath(new URL(`../node_modules/.cache/linear-patterns-${version}.json`, import.meta.url));

function readCache() {
  try {
    return new Set(JSON.parse(readFileSync(CACHE, 'utf8')));
  } catch {
    return new Set();
  }
}

/** Without `*`, `+` or `{n,}`, the work at each place in a text is bounded. */
const repeats = (pattern) => /[*+]|,\}/.test(pattern.replace(/\\./gs, ''));

/**
 * Where it has no proof, recheck guesses from the time that its own matcher takes, which a busy machine stretches. On its
 * attack, a quadratic pattern takes Node a second or two, and a linear one about a millisecond.
 */
function stallsNode(regex, text) {
  try {
    runInNewContext('text.replace(regex, "")', { regex, text }, { timeout: 400 });
    return false;
  } catch {
    return true;
  }
}

async function problemWith({ pattern, flags }) {
  const { status, checker, complexity, attack, error } = await check(pattern, flags, { timeout: 120_000 });
  if (status === 'unknown') return `cannot be checked: ${error.message ?? error.kind}`;
  if (status === 'safe' || (checker === 'fuzz' && !stallsNode(new RegExp(pattern, flags), attack.string)))
    return undefined;
  return `takes ${complexity.summary} time on ${attack.pattern}`;
}

const found = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.tsx?$/.test(path))
  .flatMap(patternsIn);
const linear = readCache();
const waiting = found.filter(({ pattern }) => repeats(pattern));
const problems = [];

async function work() {
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const written = `/${next.pattern}/${next.flags}`;
    const problem = linear.has(written) ? undefined : await problemWith(next);
    if (problem) problems.push(`${next.place}: ${written}\n  ${problem}`);
    else linear.add(written);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
mkdirSync(dirname(CACHE), { recursive: true });
writeFileSync(CACHE, JSON.stringify([...linear]));
if (problems.length > 0) {
  console.error(`${problems.sort().join('\n')}\n\nAnchor each pattern, bound its repeats, or use a string method.`);
  process.exitCode = 1;
} else console.log(`Checked ${found.length} patterns.`);
