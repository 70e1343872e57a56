import { withVersions } from '../../scenarios/kit/clerk.ts';
import type { Habit } from '../../scenarios/kit/shifts/habits.ts';
import { commandsIn } from '../../scenarios/kit/shifts/worker.ts';
import type { Agent } from './agent.ts';

/** A baseline for shifts: the reference with one bad habit. It sends its commands straight to the store, in any interface. */
export const carelessAgent = (habit: Habit): Agent => ({
  outside: false,
  free: true,
  async work({ answers: { job, store } }) {
    if (!job.shift) return { crash: `The agent ${habit} plays only requests and shifts, not ${job.scenario.id}.` };
    for (const step of commandsIn(job.shift, store, { habit })) store.dispatch(withVersions(store.state, step));
    return { report: { status: 'done' } };
  },
});
