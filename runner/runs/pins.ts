import { canonicalJson, hashState, sha256 } from '../../server/engine/hash.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import { PASTS } from '../../server/values/seed.ts';
import { unique } from '../../server/values/text.ts';
import { jobFor } from '../episodes/jobs.ts';
import { ownRequestsIn } from '../input/own-shifts.ts';
import type { Plan } from '../input/plan.ts';
import { findScenario } from '../input/selection.ts';
import { VERSION, versionOf } from '../system/version.ts';

/** What a result depends on besides the agent. */
export interface Pins {
  shopdrill: string;
  playwright: string;
  browser: string;
  node: string;
  /** `none`: the agent ran as the user, and could have read the scenarios on disk. `bubblewrap`: as the plan's `sandbox` says. */
  isolation: string;
  scenarios: Record<string, string>;
  /** A hash of the merchant's products, in a run with a catalog. */
  catalog?: string;
}

function scenarioHash(id: string, plan: Plan): string {
  const scenario = findScenario(id, plan.scenarios, plan.split);
  // One seed of a shift may not draw each of the user's requests.
  const jobs = [scenario, ...ownRequestsIn(scenario)].flatMap((each) =>
    each.variants.map((variant) => jobFor(each, variant, 0)),
  );
  // A seed that goes on from another's past is built in a way that seed 0 does not show.
  return sha256(canonicalJson([jobs.map((job) => job.signature), hashState(seedStore(PASTS))])).slice(0, 16);
}

export const pinsFor = (plan: Plan, browser: string, catalog?: string): Pins => ({
  shopdrill: VERSION,
  playwright: versionOf('playwright'),
  browser,
  catalog,
  node: process.versions.node,
  isolation: plan.sandbox ? 'bubblewrap' : 'none',
  scenarios: Object.fromEntries(plan.cases.map((id) => [id, scenarioHash(id, plan)])),
});

/** Where two pieces of plain data differ, as `budgets.timeoutSeconds: 600 and 60`. */
export function differences(a: unknown, b: unknown, path = ''): string[] {
  if (canonicalJson(a ?? null) === canonicalJson(b ?? null)) return [];
  const isRecord = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && (!Array.isArray(value) || typeof value[0] === 'object');
  if (!isRecord(a) || !isRecord(b))
    return [`${path}: ${[a, b].map((value) => (JSON.stringify(value) ?? 'none').slice(0, 120)).join(' and ')}`];
  return unique([...Object.keys(a), ...Object.keys(b)]).flatMap((key) =>
    differences(a[key], b[key], path ? `${path}.${key}` : key),
  );
}
