import { addAbortSignal } from 'node:stream';
import { finished } from 'node:stream/promises';
import { type Command, InvalidArgumentError } from 'commander';
import { type McpTools, unguessable } from '../../../server/episodes/episodes.ts';
import { plural, withoutEndSlashes } from '../../../server/values/text.ts';
import type { TraceLevel } from '../../browser/session.ts';
import { settleScenarioPaths } from '../../input/scenario-files.ts';
import type { DataFolder } from '../../serve/data/data-folder.ts';
import { DEFAULT_LIMITS, LIMIT_RANGES, type Limits } from '../../serve/limits.ts';
import { firstLine } from '../../system/errors.ts';
import { whenAborted } from '../../system/waiting.ts';
import {
  catalogFrom,
  catalogOption,
  columnOption,
  examples,
  livePortOption,
  parsePort,
  scenariosOption,
  traceOption,
  wholeNumber,
} from '../options.ts';
import { mcpToolsOption } from '../plain-options.ts';
import { onInterrupt } from '../terminal.ts';

interface ServeFlags extends Partial<Limits> {
  host: string;
  port: number;
  controlHost: string;
  controlPort?: number;
  livePort?: number;
  publicUrl?: string;
  scenarios?: string[];
  data?: string;
  catalog?: string;
  column?: Record<string, string>;
  out?: string;
  mcpTools?: McpTools;
  trace: TraceLevel;
  json?: boolean;
  untilStdinCloses?: boolean;
}

const IDLE_SECONDS = 3600;

const limit = (name: keyof Limits): ((text: string) => number) => wholeNumber(...LIMIT_RANGES[name]);

function parseUrl(text: string): string {
  if (!/^https?:\/\/[^?#]+$/.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Use an http or https URL with no query.');
  return withoutEndSlashes(text);
}

function parseFolder(text: string): string {
  if (text === '') throw new InvalidArgumentError('Name a folder.');
  return text;
}

/** A pipe closes however the program at its other end dies. After an interrupt, it must not keep this one alive. */
const whenStdinCloses = (interrupt: AbortSignal): Promise<void> =>
  finished(addAbortSignal(interrupt, process.stdin).resume()).catch(() => undefined);

const portOf = (url: string): number => Number(new URL(url).port || 80);

/** Where any port will do, the last one comes first, so that the URLs which were handed out go on working. */
async function onPort<T>(port: number, last: number | undefined, start: (port: number) => Promise<T>): Promise<T> {
  return port === 0 && last !== undefined ? start(last).catch(() => start(0)) : start(port);
}

function tellRecovery(data: DataFolder, episodes: number, ports: { store: number; control: number }): void {
  for (const notice of data.notices) console.error(`notice: ${notice}`);
  if (episodes > 0) console.error(`Recovered ${plural(episodes, 'episode')} from ${data.path}.`);
  if (episodes > 0 && data.ports && data.ports.store !== ports.store)
    console.error(
      `notice: The store has moved from port ${data.ports.store} to ${ports.store}, and episodes' URLs with it.`,
    );
  try {
    data.rememberPorts(ports);
  } catch (error) {
    // On a full disk the server must still start, so that episodes can be read and deleted.
    console.error(`notice: The ports could not be stored for the next start: ${firstLine(error)}`);
  }
}

async function serveFrom(data: DataFolder | undefined, flags: ServeFlags): Promise<void> {
  const [{ StoreServer }, { createControlApp }, { listen, listensEverywhere }, { EpisodeService }] = await Promise.all([
    import('../../episodes/store-server.ts'),
    import('../../serve/control.ts'),
    import('../../system/listen.ts'),
    import('../../serve/episode-service.ts'),
  ]);
  const [{ serveLivePage }, { serverBoard }] = await Promise.all([
    import('../../live/app.tsx'),
    import('../../live/boards.ts'),
  ]);
  const catalog = await catalogFrom(flags);
  const interrupt = onInterrupt();
  const token = data?.token ?? unguessable();
  const server = await onPort(flags.port, data?.ports?.store, (port) => StoreServer.start({ host: flags.host, port }));
  const service = new EpisodeService(server, {
    ...flags,
    // What was put on disk to last is not deleted unasked.
    idleSeconds: flags.idleSeconds ?? (data ? 0 : IDLE_SECONDS),
    catalog,
    data,
  });
  let live: Awaited<ReturnType<typeof serveLivePage>> | undefined;
  try {
    live = await serveLivePage(serverBoard(service), token, flags.livePort);
    const { url } = server.listener;
    // A store that listens everywhere is reached by whatever name the caller used for the control API.
    const storeUrl = (host: string): string =>
      flags.publicUrl ?? (listensEverywhere(flags.host) ? `http://${host}:${new URL(url).port}` : url);
    const app = createControlApp({ service, token, storeUrl });
    const control = await onPort(flags.controlPort ?? (flags.port === 0 ? 0 : 4401), data?.ports?.control, (port) =>
      listen(app, { host: flags.controlHost, port }),
    );
    if (data) tellRecovery(data, service.list().length, { store: portOf(url), control: portOf(control.url) });
    if (flags.json)
      console.log(
        JSON.stringify({ storeUrl: flags.publicUrl ?? url, controlUrl: control.url, token, liveUrl: live.link }),
      );
    else {
      const { maxEpisodes, maxPages, idleSeconds } = service.limits;
      const limits = `${maxEpisodes} episodes, ${maxPages} with a page, ${idleSeconds ? `${idleSeconds} s idle` : 'no idle limit'}`;
      console.log(
        `Store    ${flags.publicUrl ?? url}\nControl  ${control.url}\nLive     ${live.link}\nToken    ${token}\nLimits   ${limits}\n\nStart an episode:`,
      );
      console.log(
        `  curl -H 'Authorization: Bearer ${token}' -d '{"scenario":"promotions/schedule-sale"}' ${control.url}/v1/episodes`,
      );
    }
    await Promise.race([whenAborted(interrupt), ...(flags.untilStdinCloses ? [whenStdinCloses(interrupt)] : [])]);
    await control.close();
  } finally {
    await live?.close();
    await service.close();
    await server.close();
  }
}

async function serve(flags: ServeFlags): Promise<void> {
  flags.scenarios = settleScenarioPaths(flags.scenarios);
  if (flags.out !== undefined) (await import('../../runs/evidence-folder.ts')).prepareEvidenceFolder(flags.out);
  if (flags.data === undefined) return serveFrom(undefined, flags);
  const data = await (await import('../../serve/data/data-folder.ts')).DataFolder.open(flags.data);
  try {
    await serveFrom(data, flags);
  } finally {
    data.close();
  }
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('Serve episodes for your own harness, through the control API')
    .option('--host <host>', 'where the store listens', '127.0.0.1')
    .option('--port <port>', "the store's port; 0 picks a free one", parsePort, 4400)
    .option('--control-host <host>', 'where the control API listens', '127.0.0.1')
    .option('--control-port <port>', "the control API's port (default: 4401, or a free one with --port 0)", parsePort)
    .addOption(livePortOption())
    .option('--public-url <url>', "the store's address behind a proxy or a mapped port", parseUrl)
    .option('--data <dir>', 'keep episodes here, so that they outlive the server', parseFolder)
    .addOption(catalogOption())
    .addOption(columnOption())
    .option('--out <dir>', 'keep the evidence of finished episodes here')
    .addOption(scenariosOption())
    .addOption(mcpToolsOption())
    .addOption(traceOption('off'))
    .option('--max-episodes <n>', 'live episodes', limit('maxEpisodes'), DEFAULT_LIMITS.maxEpisodes)
    .option('--max-pages <n>', 'episodes with a browser page open', limit('maxPages'), DEFAULT_LIMITS.maxPages)
    .option('--warm-pages <n>', 'fresh pages to keep ready', limit('warmPages'), DEFAULT_LIMITS.warmPages)
    .option(
      '--threads <n>',
      'threads for new episodes and large imports (default: one for each core)',
      limit('threads'),
    )
    .option(
      '--idle-seconds <n>',
      `delete an episode after so long with no request; 0 never does (default: ${IDLE_SECONDS}, or 0 with --data)`,
      limit('idleSeconds'),
    )
    .option('--json', 'print one line: {storeUrl, controlUrl, token, liveUrl}')
    .option(
      '--until-stdin-closes',
      'stop when standard input closes, so as never to outlive the program that started it',
    )
    .addHelpText('after', examples('shopdrill serve --port 0 --json', 'shopdrill serve --data shopdrill-data'))
    .action(serve);
}
