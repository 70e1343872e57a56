import type { Scenario, Slice, Suite } from '../../scenarios/kit/define.ts';
import { INTERFACES, type InterfaceName } from '../../server/episodes/episodes.ts';
import { listOf } from '../../server/values/text.ts';
import { UsageError } from '../system/errors.ts';
import { withBuiltIn } from './own-shifts.ts';
import { loadScenarios } from './scenario-files.ts';
import { fits } from './scenario-filter.ts';
import { checkInSplit, isInSplit, SPLITS, type Split } from './splits.ts';

export interface Selection {
  ids?: readonly string[];
  suite?: Suite | 'all';
  slice?: Slice;
  split?: Split;
  /** Files and folders with scenarios of your own. */
  scenarios?: string | readonly string[];
}

const ownScenarios = (paths: Selection['scenarios'] = []): Scenario[] => loadScenarios([paths].flat());

/** With a split, it refuses a scenario outside it, and gives a shift that draws only its requests. */
export function findScenario(id: string, paths?: Selection['scenarios'], split?: Split): Scenario {
  const known = withBuiltIn(ownScenarios(paths), split);
  const found = known.find((scenario) => scenario.id === id);
  if (found) {
    checkInSplit(id, split);
    return found;
  }
  const words = id.split(/[^a-z]+/i).filter((word) => word.length > 3);
  const likeness = (scenario: Scenario): number => words.filter((word) => scenario.id.includes(word)).length;
  const best = Math.max(...known.map(likeness));
  const near = known.filter((scenario) => best > 0 && likeness(scenario) === best).map((scenario) => scenario.id);
  const hint = near.length > 0 ? `Did you mean ${listOf(near.slice(0, 3), 'or')}? ` : '';
  throw new UsageError(
    `Unknown scenario "${id}". ${hint}\`shopdrill list\` shows them all, and --scenarios PATH adds your own.`,
  );
}

/**
 * The named scenarios and those of the suite, narrowed to the slice and the split. With neither, the user's own, or else the single
 * jobs: nobody should pay for a week at the desk without naming it.
 */
export function selectScenarios({ ids = [], suite, slice, split, scenarios: paths }: Selection): Scenario[] {
  if (split && !SPLITS.includes(split))
    throw new UsageError(`There is no split "${split}". Use ${listOf(SPLITS, 'or')}.`);
  const own = ownScenarios(paths);
  const named = !suite && ids.length === 0 ? own : ids.map((id) => findScenario(id, paths, split));
  const isChosen = (each: Scenario): boolean =>
    suite || named.length > 0 ? named.includes(each) : !each.requests && !each.weeks;
  return withBuiltIn(own, split).filter(
    (each) => fits(each, isChosen(each) ? 'all' : suite, slice) && isInSplit(each.id, split),
  );
}

export const interfacesOf = (scenario: Scenario): readonly InterfaceName[] =>
  scenario.slice === 'text' ? INTERFACES : ['browser', 'pixels'];

function describeScenario(scenario: Scenario) {
  const { id, title, family, suites, slice, variants } = scenario;
  return { id, title, family, suites, slice, variants, interfaces: interfacesOf(scenario) };
}

/** As `shopdrill list --json`. */
export const listScenarios = (selection: Selection = {}): ReturnType<typeof describeScenario>[] =>
  selectScenarios({ ...selection, suite: selection.suite ?? (selection.ids?.length ? undefined : 'all') }).map(
    describeScenario,
  );

/** Refuses a variant or an interface that the scenario does not have. */
export function checkSupport(scenario: Scenario, variant: string, interfaceName: InterfaceName): void {
  if (!scenario.variants.some((each) => each === variant)) {
    throw new UsageError(`${scenario.id} has no variant "${variant}". It has ${listOf(scenario.variants)}.`);
  }
  if (!interfacesOf(scenario).includes(interfaceName)) {
    throw new UsageError(
      `${scenario.id} cannot be done over ${interfaceName}. Use ${listOf(interfacesOf(scenario), 'or')}.`,
    );
  }
}
