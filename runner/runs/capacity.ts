import { availableParallelism, totalmem } from 'node:os';
import { isHabit } from '../../scenarios/kit/shifts/habits.ts';
import type { Plan } from '../input/plan.ts';

/** Room for a shard with its seeded stores and its browsers. */
const SHARD_BYTES = 2 ** 30;

/** A container may see all of its host's cores, and have the memory for few of them. */
const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

export const DEFAULT_THREADS = Math.min(availableParallelism(), Math.ceil(memory / SHARD_BYTES));

export const DEFAULT_CONCURRENCY = Math.min(4, availableParallelism());

const isScript = (agent: string): boolean => ['reference', 'noop', 'simple'].includes(agent) || isHabit(agent);

/** A command or a module may call a provider too. */
export const mayCallProvider = ({ configurations, judge }: Plan): boolean =>
  !!judge || !configurations.every(({ agent }) => isScript(agent));

/** A larger machine must not raise the rate at which a provider is asked, or open more windows. */
export const defaultConcurrency = (isHeldBack: boolean, threads = DEFAULT_THREADS): number =>
  isHeldBack ? DEFAULT_CONCURRENCY : Math.max(DEFAULT_CONCURRENCY, threads);
