import { hashState } from '../../server/engine/hash.ts';
import { parseOrRefuse } from '../../server/engine/refusal.ts';
import { type AnswerSchema, type FinalReport, finalReport } from '../../server/episodes/report.ts';
import { plainState } from '../../server/store/state.ts';
import { asBinary, type BinaryObservation } from '../browser/steps/binary.ts';
import type { StepOptions } from '../browser/steps/client.ts';
import type { ActionInput } from '../browser/steps/dialects/actions.ts';
import type { Observation } from '../browser/steps/observe.ts';
import { stepRequest } from '../browser/steps/request.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { EpisodeUrls } from '../episodes/store-server.ts';
import type { EpisodeService, ServedEpisode } from '../serve/episode-service.ts';
import { progressSoFar } from '../serve/progress.ts';
import { forkRequest, type ListedEpisode } from '../serve/schemas.ts';
import { describeBriefly, describeStart } from '../serve/status.ts';
import { UsageError } from '../system/errors.ts';

type Actions = readonly (ActionInput | object)[];

/** One store and one job, with the URLs of its interface. Hand an agent the instruction and the URLs, not this object. */
export interface Episode extends EpisodeUrls {
  id: string;
  /** Null for an ungraded store. */
  instruction: string | null;
  answerSchema: AnswerSchema | null;
  /** As a POST to `stepUrl`. With no actions, it only observes. */
  step(actions?: Actions, options?: StepOptions & { binary?: false }): Promise<Observation>;
  /** The screenshot comes as the bytes of `image`. */
  step(actions: Actions, options: StepOptions & { binary: true }): Promise<BinaryObservation>;
  state(): { hash: string; state: Record<string, unknown> };
  /** As `GET /v1/episodes/:id`, but for `progress`. */
  status(): ListedEpisode;
  /** How much of the job is done, from 0 to 1. Null for an ungraded store, or after a fault that is not the agent's. */
  progress(): Promise<number | null>;
  /** A new episode from this moment, on the same page. */
  fork(): Promise<Episode>;
  /** So many from one moment: all of them, or none. */
  fork(count: number): Promise<Episode[]>;
  /** Closes the store to writes and grades it. A repeat gives the same record. */
  finish(report?: FinalReport): Promise<RunRecord>;
  /** Frees it. */
  close(): Promise<void>;
}

/** `hold` keeps the server up, and returns what lets it go again. */
export function episodeOf(service: EpisodeService, served: ServedEpisode, hold: () => () => Promise<void>): Episode {
  const { id, episode } = served;
  const { stepper } = served.live;
  const release = hold();
  let closing: Promise<void> | undefined;
  function fork(): Promise<Episode>;
  function fork(count: number): Promise<Episode[]>;
  async function fork(count?: number): Promise<Episode | Episode[]> {
    if (count === undefined) return episodeOf(service, await service.fork(id), hold);
    parseOrRefuse(forkRequest, { count });
    return (await service.forkMany(id, count)).map((each) => episodeOf(service, each, hold));
  }
  return {
    ...describeStart(served),
    async step(actions: Actions = [], { binary, ...options }: StepOptions & { binary?: boolean } = {}) {
      service.get(id);
      if (!stepper) throw new UsageError(`An episode over ${episode.interface} takes no steps. Use browser or pixels.`);
      const observation = await stepper.step(parseOrRefuse(stepRequest, { actions, ...options }));
      return binary ? asBinary(observation) : observation;
    },
    // A copy, since episodes on one seed share their records.
    state: () => ({ hash: hashState(episode.store.state), state: structuredClone(plainState(episode.store.state)) }),
    status: () => describeBriefly(service.get(id)),
    progress: async () => progressSoFar(service.get(id)),
    fork,
    finish: async (report) => service.finish(id, report ? parseOrRefuse(finalReport, report) : null),
    close() {
      closing ??= service.delete(id).finally(release);
      return closing;
    },
  };
}
