import { MAX_COMMANDS } from '../../server/engine/store.ts';
import { standingOf } from '../episodes/standing.ts';
import type { ServedEpisode } from './episode-service.ts';

/** Why the episode can no longer be accepted, if it has passed a limit. Past that on commands, a forbidden act would go unseen. */
export function limitPassed({ live, episode }: ServedEpisode): string | undefined {
  const isFull = episode.store.journal.length >= MAX_COMMANDS;
  return live.stepper?.overBudget ?? (isFull ? `The agent reached the limit of ${MAX_COMMANDS} commands.` : undefined);
}

/** The progress that finishing now would give, were no answer read and no picture drawn. Once finished, the record's. */
export async function progressSoFar(served: ServedEpisode): Promise<number | null> {
  const { live, episode, record } = served;
  if (record) return (await record).progress;
  if (!live.job || (await live.stepper?.crashed())) return null;
  // A grader's failure is not the agent's. Finishing the episode gives its message.
  const standing = await standingOf(live.job, episode.store).catch(() => undefined);
  if (standing?.passes && !limitPassed(served)) return standing.whole;
  return standing && !episode.serverError ? standing.partial : null;
}
