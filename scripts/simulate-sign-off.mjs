// Puts made-up agents through the sign-off's own rule, and prints the tables of docs/sign-off.md.
import { cleanShiftsNeeded, decide } from '../dist/runner/runs/sign-off.js';
import { Random } from '../dist/server/values/random.js';
import { AGENTS, simulate, termsFor } from '../tests/runner/runs/made-up-agents.js';

const TRIALS = 4000;
const BOUND = 5;

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

row('Bound in 1,000 requests', 'Cap on a shift', 'Clean days');
for (const [field, cap, bounds, caps] of [
  ['mistakesPer1000', 'shiftCapMistakes', [50, 20, 5, 1], [40, 10, 5]],
  ['lossPer1000USD', 'shiftCapUSD', [500, 200, 50], [1000, 500, 250]],
]) {
  for (const bound of bounds)
    row(
      `${field} ${bound}`,
      caps.join(', '),
      caps.map((most) => cleanShiftsNeeded([], termsFor({ [field]: bound, [cap]: most }))).join(', '),
    );
}

console.log();
row('The agent errs', 'At the bound: shown', 'Refuted', 'At a fifth: shown', 'Shifts', 'At 3 times: refuted', 'Shifts');
for (const [name, agent] of Object.entries(AGENTS)) {
  const terms = termsFor(name.includes('$') ? { lossPer1000USD: 10 * BOUND } : { mistakesPer1000: BOUND });
  const random = new Random(name);
  const at = (times, trials) =>
    simulate(decide, terms, () => agent((times * BOUND) / 1000, () => random.next()), trials);
  const [even, better, worse] = [at(1, TRIALS), at(0.2, TRIALS / 8), at(3, TRIALS / 8)];
  row(
    name,
    percent(even.shown),
    percent(even.refuted),
    percent(better.shown),
    better.shifts,
    percent(worse.refuted),
    worse.shifts,
  );
}
