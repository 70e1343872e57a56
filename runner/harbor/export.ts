import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import type { Scenario } from '../../scenarios/kit/define.ts';
import { canonicalJson, sha256 } from '../../server/engine/hash.ts';
import type { OwnCatalog } from '../../server/store/catalog/own-seed.ts';
import { SharedBrowser } from '../browser/launch.ts';
import { jobFor } from '../episodes/jobs.ts';
import { StoreServer } from '../episodes/store-server.ts';
import { filesOf } from '../input/own-shifts.ts';
import type { Plan } from '../input/plan.ts';
import { loadedSources } from '../input/scenario-files.ts';
import { findScenario, interfacesOf } from '../input/selection.ts';
import { layoutIn } from '../input/splits.ts';
import { attemptsOf, variantsByCase } from '../runs/plan.ts';
import { UsageError } from '../system/errors.ts';
import { PARTIAL } from '../system/files.ts';
import { oracleFor } from './oracle.ts';
import { SIDECAR_FOLDER, taskFiles } from './task-files.ts';
import type { HarborInterface, TaskSpec } from './task-spec.ts';

export interface ExportOptions {
  out: string;
  /** Shopdrill's own, on which each sidecar is built. */
  image: string;
  /** By default `mcp`, or `browser` for a job that needs the pages. */
  interface?: HarborInterface;
  catalog?: OwnCatalog;
  interrupt: AbortSignal;
  onTask(folder: string, episode: TaskSpec['episode']): void;
}

type Files = Record<string, string | Uint8Array>;

const CATALOG_FILE = 'catalog.csv';

/** The user's scenarios with all that they import, laid out as they are below the folder that holds them all. */
function ownScenarios(scenario: Scenario): { entries: string[]; files: Files } {
  const entries = filesOf(scenario);
  if (entries.length === 0) return { entries, files: {} };
  const sources = loadedSources();
  let root = dirname(entries[0] ?? '');
  while (sources.some((file) => relative(root, file).startsWith(`..${sep}`))) root = dirname(root);
  const placeOf = (file: string): string => posix.join('scenarios', ...relative(root, file).split(sep));
  return {
    entries: entries.map(placeOf),
    files: Object.fromEntries(sources.map((file) => [`${SIDECAR_FOLDER}/${placeOf(file)}`, readFileSync(file)])),
  };
}

/** The agent can read this name in its container's mounts, so it tells no scenario, variant or seed. */
const folderName = ({ family }: Scenario, spec: TaskSpec): string =>
  `${family}-${sha256(canonicalJson(spec)).slice(0, 12)}`;

/** Harbor takes a folder for a task once it has `task.toml`, so that file comes last. */
function writeTask(folder: string, files: Files): void {
  const config = join(folder, 'task.toml');
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path === config ? path + PARTIAL : path, content, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
  }
  renameSync(config + PARTIAL, config);
}

/** Writes a Harbor task for each job of the plan, and returns how many. */
export async function exportTasks(plan: Plan, options: ExportOptions): Promise<number> {
  const { out, image, catalog, interrupt } = options;
  if (out === '' || (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0)))
    throw new UsageError(`Harbor runs every task in a folder, so --out must name a new or empty one, not "${out}".`);
  const { split } = plan;
  const catalogFiles = plan.catalog && { [`${SIDECAR_FOLDER}/${CATALOG_FILE}`]: readFileSync(plan.catalog) };
  const place = { server: await StoreServer.start(), browser: new SharedBrowser(), interrupt };
  let written = 0;
  try {
    for (const { caseId, variant, seed } of attemptsOf(plan, variantsByCase(plan))) {
      const scenario = findScenario(caseId, plan.scenarios, split);
      const job = jobFor(scenario, variant, seed, catalog);
      const through = options.interface ?? (interfacesOf(scenario).includes('mcp') ? 'mcp' : 'browser');
      const layout = layoutIn(split, seed, plan.layout);
      const own = ownScenarios(scenario);
      const spec: TaskSpec = {
        episode: { scenario: caseId, variant, seed, interface: through, layout, ...(split && { split }) },
        scenarios: own.entries,
        ...(plan.catalog && { catalog: CATALOG_FILE, columns: plan.columns }),
        fingerprint: job.fingerprint,
      };
      const oracle = await oracleFor(job, spec.episode, place).catch((error) => {
        if (!interrupt.aborted) throw error;
      });
      if (!oracle) break;
      const folder = join(out, folderName(scenario, spec));
      writeTask(folder, { ...own.files, ...catalogFiles, ...taskFiles(job, spec, { oracle, image }) });
      options.onTask(folder, spec.episode);
      written++;
    }
  } finally {
    await place.browser.close();
    await place.server.close();
  }
  return written;
}
