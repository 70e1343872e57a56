// The container beside a Harbor agent's. It holds one episode, and has no control API: only a process in this
// container can have the episode graded, through a Unix socket.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { connect, createServer as createSocketServer } from 'node:net';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { limitBody, readJsonObject } from '../../server/api/json-body.ts';
import { problem, problemFor } from '../../server/api/problem.ts';
import { episodePath } from '../../server/app.ts';
import { parseOrRefuse } from '../../server/engine/refusal.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { finalReport } from '../../server/episodes/report.ts';
import { jobFor } from '../episodes/jobs.ts';
import { isOutsideFault, type RunRecord, whyRejected } from '../episodes/record.ts';
import { StoreServer } from '../episodes/store-server.ts';
import { readCatalogFile } from '../input/catalog-file.ts';
import { findScenario } from '../input/selection.ts';
import { prepareEvidenceFolder } from '../runs/evidence-folder.ts';
import { EpisodeService } from '../serve/episode-service.ts';
import { firstLine, HarnessError, UsageError } from '../system/errors.ts';
import { writeWhole } from '../system/files.ts';
import { type Address, PATIENT } from '../system/listen.ts';
import { listenAt } from '../system/relay.ts';
import { FINISH_SOCKET, REWARD_FILE, SPEC_FILE, taskSpec, VERDICT_FILE } from './task-spec.ts';

/** A task's files are written before its episode has a token, so they name these paths without one. */
const WITHOUT_TOKEN = /^\/(api|mcp|step)(\/|\?|$)/;
const THE_STORES_OWN = /^\/(e|assets)\//;

/** All that the agent can reach: its episode, and a place for its final report. */
function frontOf(store: Server, episode: Episode): Server {
  const app = new Hono();
  app.post('/report', limitBody, async (c) => {
    const report = parseOrRefuse(finalReport, await readJsonObject(c));
    episode.report = { ...report, answer: report.answer ?? episode.report?.answer };
    return c.json({ received: true });
  });
  if (episode.interface === 'browser') app.get('/admin', (c) => c.redirect(`${episodePath(episode)}/admin`));
  app.notFound(() => problem(404, 'NOT_FOUND', 'Nothing has this address. Use those in your instruction.'));
  app.onError(problemFor);
  const answer = getRequestListener(app.fetch);
  return createServer(PATIENT, (request, response) => {
    if (WITHOUT_TOKEN.test(request.url ?? '')) request.url = episodePath(episode) + request.url;
    if (THE_STORES_OWN.test(request.url ?? '')) store.emit('request', request, response);
    else void answer(request, response);
  });
}

function leaveVerdict(record: RunRecord, out: string): string {
  const failure = `${isOutsideFault(record) ? 'No reward' : 'Not accepted'}: ${whyRejected(record)}`;
  const verdict = `${record.reward === 1 ? 'Accepted.' : failure}\n`;
  writeWhole(join(out, VERDICT_FILE), verdict);
  if (record.reward !== null) writeWhole(join(out, REWARD_FILE), `${record.reward}\n`);
  return verdict;
}

function readTask(folder: string) {
  const path = join(folder, SPEC_FILE);
  const { data: spec } = taskSpec.safeParse(JSON.parse(readFileSync(path, 'utf8')));
  const remedy = 'Export the tasks and build the image with the same version of Shopdrill.';
  if (!spec) throw new UsageError(`${path} is not a job that this image knows. ${remedy}`);
  const { scenario, variant, seed, split } = spec.episode;
  const scenarios = spec.scenarios.map((file) => resolve(folder, file));
  const catalog = spec.catalog === undefined ? undefined : readCatalogFile(join(folder, spec.catalog), spec.columns);
  if (jobFor(findScenario(scenario, scenarios, split), variant, seed, catalog).fingerprint !== spec.fingerprint)
    throw new UsageError(`This image sets up another job than the one that was exported. ${remedy}`);
  return { request: spec.episode, scenarios, catalog };
}

/** Serves the job in `folder`. `out` gets the verdict and the evidence, and has the socket once all is ready. */
export async function startSidecar(
  folder: string,
  out: string,
  address: Address,
): Promise<{ port: number; close(): Promise<void> }> {
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new UsageError(`${out} is not empty. A task's store starts only once, so that no work is wiped out.`);
  const { request, scenarios, catalog } = readTask(folder);
  prepareEvidenceFolder(out);
  const server = await StoreServer.start();
  const service = new EpisodeService(server, { out, scenarios, catalog, idleSeconds: 0, warmPages: 0, threads: 0 });
  const closeStore = (): Promise<void> => service.close().then(() => server.close());
  try {
    const { id, episode, live } = await service.open(request);
    // A browser that cannot start must fail the container, and not the agent.
    if (live.stepper) await service.browsers.browser.get();
    const front = await listenAt(frontOf(server.listener.server, episode), address);
    const finisher = createSocketServer(async (socket) => {
      socket.on('error', () => socket.destroy());
      finish.stopListening();
      front.close();
      const graded = service.finish(id, null).then((record) => leaveVerdict(record, out));
      socket.end(await graded.catch((error) => `No reward: ${firstLine(error)}\n`));
    });
    const finish = await listenAt(finisher, { path: join(out, FINISH_SOCKET) });
    return {
      port: front.port,
      close() {
        for (const listener of [front, finish]) listener.close();
        return closeStore();
      },
    };
  } catch (error) {
    await closeStore();
    throw error;
  }
}

/** Has the sidecar that writes to `out` grade its episode, and returns the verdict in words. */
export async function finishSidecar(out: string): Promise<string> {
  const socket = connect(join(out, FINISH_SOCKET));
  await once(socket, 'connect').catch(() => {
    throw new HarnessError(`No store is waiting at ${out}. It has stopped, or has been graded already.`);
  });
  return text(socket);
}
