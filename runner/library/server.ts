import { StoreServer } from '../episodes/store-server.ts';
import { readCatalogFile } from '../input/catalog-file.ts';
import { settleScenarioPaths } from '../input/scenario-files.ts';
import { type TaskFilters, type TaskRow, tasksFor } from '../input/tasks.ts';
import { prepareEvidenceFolder } from '../runs/evidence-folder.ts';
import { EpisodeService, type ServiceOptions } from '../serve/episode-service.ts';
import { type Limits, limitsFrom } from '../serve/limits.ts';
import type { NewEpisode } from '../serve/schemas.ts';
import type { Address } from '../system/listen.ts';
import { type Episode, episodeOf } from './episode.ts';

export interface Server {
  /** `scenarios` adds to the server's own. */
  startEpisode(options?: NewEpisode & Pick<ServiceOptions, 'scenarios'>): Promise<Episode>;
  /** As `listTasks`, with the server's own scenarios. */
  tasks(filters?: TaskFilters): TaskRow[];
  /** Ends every episode, and the browsers. */
  close(): Promise<void>;
}

type StoreOptions = Pick<ServiceOptions, 'out' | 'trace' | 'scenarios'> & {
  /** A merchant's product file, to build the stores around. */
  catalog?: string;
  /** What its columns hold, if it is in no known layout, as in `{ Retail: 'Price' }`. */
  columns?: Record<string, string>;
};

export type ServerOptions = Address & StoreOptions & Partial<Limits> & Pick<ServiceOptions, 'mcpTools'>;

async function startService(options: ServerOptions): Promise<{ service: EpisodeService; close(): Promise<void> }> {
  const catalog = options.catalog === undefined ? undefined : readCatalogFile(options.catalog, options.columns);
  const scenarios = settleScenarioPaths(options.scenarios);
  const limits = limitsFrom(options);
  if (options.out !== undefined) prepareEvidenceFolder(options.out);
  const server = await StoreServer.start(options);
  const service = new EpisodeService(server, { ...options, ...limits, scenarios, catalog });
  let closing: Promise<void> | undefined;
  return {
    service,
    close() {
      closing ??= service.close().then(() => server.close());
      return closing;
    },
  };
}

/** A store server in this process, whose episodes share its browsers. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { service, close } = await startService(options);
  const hold = () => async (): Promise<void> => undefined;
  return {
    startEpisode: async ({ scenarios, ...request } = {}) =>
      episodeOf(service, await service.open(request, scenarios), hold),
    tasks: (filters = {}) => tasksFor(filters, service.options.scenarios),
    close,
  };
}

/** An episode with a server of its own, which ends when it and its forks are closed. For many, use `startServer`. */
export async function startEpisode({
  out,
  trace,
  scenarios,
  catalog,
  columns,
  ...request
}: NewEpisode & StoreOptions = {}): Promise<Episode> {
  const { service, close } = await startService({ out, trace, scenarios, catalog, columns, warmPages: 0, threads: 0 });
  let open = 0;
  const hold = () => {
    open++;
    return async (): Promise<void> => (--open === 0 ? close() : undefined);
  };
  try {
    return episodeOf(service, await service.open(request), hold);
  } catch (error) {
    await close();
    throw error;
  }
}
