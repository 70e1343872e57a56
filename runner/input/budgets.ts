// What an attempt may use where the user has set no budget.

import type { Scenario } from '../../scenarios/kit/define.ts';

/** In seconds, for a single job. */
export const USUAL_TIMEOUT = 600;
export const USUAL_STEPS = 10_000;

/** The most that a budget of steps can be. */
export const MAX_STEPS = 100_000;

// On screen a strong model takes about a minute and up to 35 steps for a request. A slower one should fail on its work.
const SECONDS_PER_REQUEST = 300;
const STEPS_PER_REQUEST = 150;

/** A week of a season may take a look at every product, and an entry on three sheets for each. */
const REQUESTS_PER_WEEK = 4;

type Length = Pick<Scenario, 'requests' | 'weeks'>;

const inRequests = ({ requests = 0, weeks = 0 }: Length): number => requests + weeks * REQUESTS_PER_WEEK;

export const timeoutFor = (length: Length): number => Math.max(USUAL_TIMEOUT, inRequests(length) * SECONDS_PER_REQUEST);

export const stepsFor = (length: Length): number => Math.max(USUAL_STEPS, inRequests(length) * STEPS_PER_REQUEST);
