// What the live page is told of a run, and of a server.

import type { LiveEpisode } from '../episodes/live-episode.ts';
import { type AttemptKey, isOutsideFault, keyOf, type RunRecord } from '../episodes/record.ts';
import { nameAttempt } from '../reports/results/figures.ts';
import { type Onlooker, onlookerOf } from '../runs/onlooker.ts';
import type { EpisodeService } from '../serve/episode-service.ts';
import { Totals } from './totals.ts';

export interface Watched {
  id: string;
  name: string;
  startedAt: Date;
  /** Missing while it is being set up, and where a queue's worker has it. */
  onlooker?: Onlooker;
}

export interface Board {
  readonly title: string;
  readonly totals: Totals;
  /** How many attempts will have finished in the end, at most. A server has no such number. */
  readonly planned?: number;
  readonly isQueued?: boolean;
  /** Oldest first. */
  underWay(): Watched[];
}

/** Listens to a run's progress. */
export class RunBoard implements Board {
  readonly totals = new Totals('configuration');
  planned?: number;
  readonly #running = new Map<string, Watched>();
  #started = 0;

  /** `earlier` are the records of a run that is resumed. Those of outside faults are about to be replaced. */
  constructor(
    readonly title: string,
    readonly isQueued: boolean,
    earlier: readonly RunRecord[],
  ) {
    for (const record of earlier) if (!isOutsideFault(record)) this.totals.add(record);
  }

  begin(total: number): void {
    this.planned = this.totals.finished + total;
  }

  start(attempt: AttemptKey): void {
    const watched = { id: String(++this.#started), name: nameAttempt(attempt), startedAt: new Date() };
    this.#running.set(keyOf(attempt), watched);
  }

  open(attempt: AttemptKey, onlooker: Onlooker): void {
    const watched = this.#running.get(keyOf(attempt));
    if (watched) watched.onlooker = onlooker;
  }

  finish(record: RunRecord): void {
    this.#running.delete(keyOf(record));
    this.totals.add(record);
  }

  underWay(): Watched[] {
    return [...this.#running.values()];
  }
}

/** It only lists the episodes, so looking at one does not keep it from being deleted as idle. */
export function serverBoard(service: EpisodeService): Board {
  const totals = new Totals('caseId');
  service.onRecord = (record) => totals.add(record);
  const nameOf = ({ job }: LiveEpisode): string =>
    job ? `${job.scenario.id} · ${job.variant} · seed ${job.seed}` : 'An ungraded store';
  return {
    title: 'the control API',
    totals,
    underWay: () =>
      service
        .list()
        .flatMap(({ id, live, record }) =>
          record ? [] : { id, name: nameOf(live), startedAt: live.startedAt, onlooker: onlookerOf(live) },
        ),
  };
}
