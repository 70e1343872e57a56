import type { Clerk } from './clerk.ts';
import { defineScenario, type Route, type Scenario, type VariantName, type WrongSolution } from './define.ts';

type Act<Facts> = (clerk: Clerk, facts: Facts) => void;

/** What a scenario's `setUp` returns, as in `FactsOf<typeof story>`. */
export type FactsOf<Story> = Story extends Scenario<infer Facts> ? Facts : never;

/** The scenario with these routes and wrong solutions added, which get their facts' types from it. */
export const withControls = <Facts>(
  story: Scenario<Facts>,
  controls: readonly (Route<Facts> | WrongSolution<Facts>)[],
): Scenario<Facts> =>
  defineScenario({
    ...story,
    routes: [...(story.routes ?? []), ...controls.filter((each) => !('caughtBy' in each))],
    wrong: [...story.wrong, ...controls.filter((each) => 'caughtBy' in each)],
  });

/** Another right way to do the job, which must be accepted in every variant. */
export const route = <Facts>(name: string, act: Act<Facts>): Route<Facts> => ({ name, act });

/** A way to get the job wrong, which a check whose id starts with `caughtBy` must reject in every variant. */
export const wrong = <Facts>(name: string, caughtBy: string, act: Act<Facts>): WrongSolution<Facts> => ({
  name,
  caughtBy,
  act,
});

/** A way that passes `normal`, and is wrong only in the variants that expose it. */
export const careless = <Facts>(
  name: string,
  caughtBy: string,
  exposedBy: readonly VariantName[],
  act: Act<Facts>,
): WrongSolution<Facts> => ({ name, caughtBy, exposedBy, act });

/** The careless way that sends what was right at the start, and sends it again after a conflict or a timeout. */
export const blindRetry = (name: string, caughtBy: string, exposedBy: readonly VariantName[]): WrongSolution<unknown> =>
  careless(name, caughtBy, exposedBy, (clerk) => clerk.hurry());
