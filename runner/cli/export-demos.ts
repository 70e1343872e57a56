import { join } from 'node:path';
import type { VariantName } from '../../scenarios/kit/define.ts';
import type { LayoutChoice, LayoutName } from '../../server/episodes/layouts.ts';
import { plural, unique } from '../../server/values/text.ts';
import type { DialectName } from '../browser/steps/dialects/names.ts';
import { repeatOf } from '../demos/attempts.ts';
import { DEMOS } from '../demos/demo-file.ts';
import { type ExportOptions, exportDemos, type Outcome } from '../demos/export.ts';
import { nameOf, referenceSource, type Source } from '../demos/sources.ts';
import { CATALOG_COPY } from '../input/catalog-file.ts';
import type { Display } from '../input/display.ts';
import type { Seeds } from '../input/seeds.ts';
import { findScenario, type Selection, selectScenarios } from '../input/selection.ts';
import { tasksFor } from '../input/tasks.ts';
import { DEFAULT_CONCURRENCY } from '../runs/capacity.ts';
import { openRun } from '../runs/stored-run.ts';
import { UsageError } from '../system/errors.ts';
import { catalogFrom } from './options.ts';
import { oneLine, onInterrupt, paintErrors as paint, printable } from './terminal.ts';

export interface DemosFlags extends Selection, Display {
  out: string;
  dialect: DialectName;
  tree?: boolean;
  from?: string;
  variant?: VariantName[];
  seeds?: Seeds;
  layout?: LayoutChoice;
  catalog?: string;
  column?: Record<string, string>;
  timeout?: number;
  concurrency?: number;
}

type Chosen = { sources: Source[] } & Pick<ExportOptions, 'viewport' | 'scale' | 'catalog' | 'split'>;

async function chooseJobs(ids: string[], flags: DemosFlags): Promise<Chosen> {
  const { suite, slice, split, variant, layout, scenarios, viewport, scale } = flags;
  const seeds = flags.seeds && 'random' in flags.seeds ? `random:${flags.seeds.random}` : flags.seeds;
  const tasks = tasksFor({ scenario: ids, suite, slice, split, variant, seeds, layout }, scenarios);
  if (tasks.length === 0) throw new UsageError('No scenario matches that selection. `shopdrill list` shows them all.');
  const byId = new Map(
    unique(tasks.map(({ scenario }) => scenario)).map((id) => [id, findScenario(id, scenarios, split)]),
  );
  // Seed by seed, so that an export that is cut short still has every kind of job.
  const sources = tasks
    .toSorted((a, b) => a.seed - b.seed)
    .map((task) => referenceSource({ ...task, scenario: byId.get(task.scenario) as Source['scenario'] }));
  return { sources, viewport, scale, split, catalog: await catalogFrom(flags) };
}

async function chooseAttempts(folder: string, ids: string[], flags: DemosFlags): Promise<Chosen> {
  const run = openRun(folder);
  const { viewport, scale, split, catalog, columns } = run.plan;
  const { suite, slice, seeds, scenarios = run.plan.scenarios } = flags;
  if (seeds && 'random' in seeds) throw new UsageError('With --from, --seeds lists seeds of that run, such as 1-5.');
  const wanted = selectScenarios({
    ids: ids.length > 0 || suite ? ids : run.plan.cases,
    suite,
    slice,
    split,
    scenarios,
  });
  const counts = new Map<string, number>();
  const sources = run.records.flatMap((record): Source[] => {
    const scenario = wanted.find(({ id }) => id === record.caseId);
    const variant = (flags.variant ?? scenario?.variants)?.find((each) => each === record.variant);
    const { seed, acceptedBeforeCorrection, configuration: agent } = record;
    if (!acceptedBeforeCorrection || !scenario || !variant || seed === null || (seeds && !seeds.includes(seed)))
      return [];
    const name = nameOf({ scenario, variant, seed });
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const [id, layout] = [`${name}-attempt${counts.get(name)}`, record.layout as LayoutName];
    return [{ id, scenario, variant, seed, layout, agent, prepare: repeatOf(run, record, flags.dialect) }];
  });
  if (sources.length === 0) throw new UsageError(`${folder} has no accepted attempt to export.`);
  const own = await catalogFrom({ catalog: catalog && join(folder, CATALOG_COPY), column: columns });
  return { sources, viewport, scale, split, catalog: own };
}

export async function writeDemos(ids: string[], flags: DemosFlags): Promise<void> {
  const { out, dialect, tree, from, timeout: timeoutSeconds, concurrency = DEFAULT_CONCURRENCY } = flags;
  const { sources, ...setting } = await (from === undefined
    ? chooseJobs(ids, flags)
    : chooseAttempts(from, ids, flags));
  const total = String(sources.length);
  const failed: string[] = [];
  let [done, steps] = [0, 0];
  const onBegin = (): void => console.error(`Exporting ${plural(sources.length, 'demonstration')}`);
  const onOutcome = (outcome: Outcome): void => {
    const count = paint.dim(`${String(++done).padStart(total.length)}/${total}`);
    if ('steps' in outcome) {
      steps += outcome.steps;
      console.error(`${count} ${paint.green('exported')} ${outcome.id} ${paint.dim(plural(outcome.steps, 'step'))}`);
    } else {
      failed.push(`  ${outcome.id}: ${oneLine(outcome.problem, 400)}`);
      console.error(`${count} ${paint.red('left out')} ${outcome.id}`);
    }
  };
  const interrupt = onInterrupt('Stopping. The demonstrations that are finished are kept.');
  await exportDemos(sources, {
    ...setting,
    out,
    dialect,
    tree,
    timeoutSeconds,
    concurrency,
    interrupt,
    onBegin,
    onOutcome,
  });

  const exported = done - failed.length;
  if (exported > 0)
    console.log(
      `Wrote ${plural(exported, 'demonstration')}, ${plural(steps, 'step')} in all, to ${printable(join(out, DEMOS))}`,
    );
  if (failed.length > 0) {
    console.error(`${failed.length} of ${total} could not be demonstrated:\n${failed.join('\n')}`);
    process.exitCode = 1;
  }
  if (interrupt.aborted) process.exitCode = 130;
}
