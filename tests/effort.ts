/** `.ci/run` sets THOROUGH. Without it, a test that repeats itself on many seeds or random inputs tries a few. */
const isThorough = !!process.env.THOROUGH;

/** How many random inputs to try, of the `most` that a thorough run does. */
export const runs = (most) => (isThorough ? most : Math.ceil(most / 10));

/** Seed 1, whose store most tests share, and in a thorough run the others too. */
export const seeds = (...others) => (isThorough ? [1, ...others] : [1]);

/** For a test that starts an agent, Redis or a browser, or that takes many seconds. `npm run check` leaves it out. */
export const LONG = { tags: ['long'] };

/** For an audit of every scenario, which `npm run check` does for the smoke suite alone. */
export const longUnlessSmoke = ({ suites }) => (suites.includes('smoke') ? {} : LONG);
