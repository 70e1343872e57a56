import type { Scenario, Slice, Suite } from '../../scenarios/kit/define.ts';

/** With no suite, nothing fits. This is apart from `selection.ts`, which loads every scenario. */
export const fits = (scenario: Pick<Scenario, 'suites' | 'slice'>, suite?: Suite | 'all', slice?: Slice): boolean =>
  (suite === 'all' || scenario.suites.some((each) => each === suite)) && (!slice || scenario.slice === slice);
