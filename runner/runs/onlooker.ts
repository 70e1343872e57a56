import { byAgent, type JournalEntry } from '../../server/engine/journal.ts';
import type { InterfaceName } from '../../server/episodes/episodes.ts';
import { shorten } from '../../server/values/text.ts';
import { glanceAt } from '../browser/glance.ts';
import type { LiveEpisode } from '../episodes/live-episode.ts';

const [COMMANDS, ACTIONS] = [5, 3];
const MAX_LINE = 200;

/** How an episode stands. The lists are newest first. */
export interface Activity {
  interface: InterfaceName;
  steps?: number;
  hasEnded: boolean;
  commands: Pick<JournalEntry, 'outcome' | 'summary'>[];
  actions: { text: string; failed: boolean }[];
}

/** What can be seen of an episode, which may be in another process. */
export interface Onlooker {
  activity(): Promise<Activity | undefined>;
  /** A JPEG. */
  screen(): Promise<Uint8Array | undefined>;
}

function activityOf({ episode, stepper }: LiveEpisode): Activity {
  const commands = episode.store.journal.filter(byAgent).slice(-COMMANDS).reverse();
  const notes = stepper?.notes.slice(-ACTIONS).reverse() ?? [];
  return {
    interface: episode.interface,
    steps: stepper?.steps,
    hasEnded: !!episode.report || episode.store.closed,
    commands: commands.map(({ outcome, summary }) => ({ outcome, summary: shorten(summary, MAX_LINE) })),
    actions: notes.map(({ action, error }) => ({
      text: shorten(JSON.stringify(action ?? null), MAX_LINE),
      failed: !!error,
    })),
  };
}

export const onlookerOf = (live: LiveEpisode): Onlooker => ({
  activity: async () => activityOf(live),
  screen: async () => live.screen && glanceAt(live.screen),
});
