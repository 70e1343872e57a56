// `npm run bench [-- [--json] [id...]]`. Each measure runs in a process of its own, so that none inherits another's heap.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { table } from '../../dist/runner/cli/terminal.js';
import browser from './browser.js';
import commandLine from './command-line.js';
import load from './load.js';
import memory from './memory.js';
import report from './report.js';
import runs from './runs.js';
import season from './season.js';
import shifts from './shifts.js';
import steps from './steps.js';
import store from './store.js';

const MEASURES = [
  ...browser,
  ...steps,
  ...store,
  ...load,
  ...shifts,
  ...season,
  ...memory,
  ...report,
  ...commandLine,
  ...runs,
];

function readArguments() {
  try {
    const options = { json: { type: 'boolean' }, here: { type: 'boolean' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !MEASURES.some(({ id }) => id === name));
    if (unknown) throw new Error(`There is no measure "${unknown}".`);
    return { ...values, ids: positionals };
  } catch (error) {
    console.error(
      `${error.message}\nUsage: npm run bench -- [--json] [--here] [${MEASURES.map(({ id }) => id).join(' ')}]`,
    );
    process.exit(2);
  }
}

const { json, here, ids } = readArguments();

function takeApart({ id }) {
  const args = ['--expose-gc', fileURLToPath(import.meta.url), '--here', '--json', id];
  return JSON.parse(execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })).measures[0];
}

async function takeHere({ take, linux, ...measure }) {
  if (linux && process.platform !== 'linux') return { ...measure, value: null, met: null, note: 'needs Linux' };
  const { failed, ...result } = await take();
  if (result.value === null) return { ...measure, ...result, met: null };
  const met = !failed && result.value <= (measure.atMost ?? Infinity) && result.value >= (measure.atLeast ?? -Infinity);
  return { ...measure, ...result, met };
}

const machine = { cores: cpus().length, cpu: cpus()[0]?.model, node: process.version, platform: process.platform };
const figure = (value) => String(Number(value.toPrecision(3)));
const rowOf = ({ name, of, unit = 'x', value, atMost, atLeast, met, oursMs, floorMs, note = '' }) => [
  name,
  value === null ? '' : `${figure(value)}${unit}`,
  `${atMost ? `at most ${atMost}` : `at least ${atLeast}`}${unit} ${of ?? ''}`,
  met === null ? 'not taken' : met ? 'met' : 'MISSED',
  `${oursMs ? `${figure(oursMs)} against ${figure(floorMs)} ms ` : ''}${note}`,
];

const measures = [];
for (const measure of MEASURES.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
  measures.push(here ? await takeHere(measure) : takeApart(measure));
  if (!here) console.error(rowOf(measures.at(-1)).join('  '));
}

console.log(
  json
    ? JSON.stringify({ machine, measures })
    : table([['Measure', 'Result', 'Target', '', ''], ...measures.map(rowOf)]),
);
