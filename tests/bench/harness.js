import assert from 'node:assert/strict';
import { Agent, request } from 'node:http';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { StoreServer } from '../../dist/runner/episodes/store-server.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { createControlApp } from '../../dist/runner/serve/control.js';
import { EpisodeService } from '../../dist/runner/serve/episode-service.js';
import { listen } from '../../dist/runner/system/listen.js';
import { readJsonObject } from '../../dist/server/api/json-body.js';
import { PASTS } from '../../dist/server/values/seed.js';

const TOKEN = 'bench';

/** A job with no visual check, whose solver reads mail, searches and saves forms. */
export const JOB = { scenario: 'orders/correct-address', variant: 'normal', seed: 1 };

export function benchJob() {
  const job = jobFor(findScenario(JOB.scenario), JOB.variant, JOB.seed);
  assert.equal(job.expect(job.start).visual, undefined);
  return job;
}

/** What `shopdrill serve` runs, with a client. The client is node:http, as fetch would cost more than most of what it measures. */
export async function startHarness(limits = {}) {
  const server = await StoreServer.start();
  const service = new EpisodeService(server, { warmPages: 0, idleSeconds: 3600, ...limits });
  const app = createControlApp({ service, token: TOKEN, storeUrl: () => server.listener.url });
  app.post('/v1/empty', async (c) => c.json(await readJsonObject(c)));
  const listener = await listen(app);
  const agent = new Agent({ keepAlive: true });

  const send = (method, url, body) =>
    new Promise((resolve, reject) => {
      const headers = { Authorization: `Bearer ${TOKEN}`, 'Content-Type': 'application/json' };
      request(url, { method, agent, headers }, (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => {
          const text = Buffer.concat(chunks).toString();
          if (response.statusCode >= 400) reject(new Error(`${method} ${url}: ${text}`));
          else resolve(response.headers['content-type']?.includes('json') ? JSON.parse(text) : text);
        });
      })
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  const control = (method, path, body) => send(method, `${listener.url}/v1${path}`, body);

  return {
    server,
    service,
    send,
    control,
    browser: () => service.browsers.browser.get(),
    empty: () => control('POST', '/empty', {}),
    open: (fields) => control('POST', '/episodes', { ...JOB, ...fields }),
    free: ({ id }) => control('DELETE', `/episodes/${id}`),
    async step({ stepUrl }, ...actions) {
      const view = await send('POST', stepUrl, { actions });
      if (view.error || !view.screenshot) throw new Error(view.error ?? 'The step gave no screenshot.');
      return view;
    },
    async close() {
      agent.destroy();
      await listener.close();
      await service.close();
      await server.close();
    },
  };
}

let fresh = 1000;

/** One that this process has not used. */
export const freshSeed = () => fresh++;

/** Leaves the server as it is after its first episodes: each of its threads has built each of the pasts that seeds share. */
export async function buildPasts(harness) {
  const open = async (seed) => harness.free(await harness.open({ interface: 'api', seed }));
  for (let past = 0; past < PASTS; past++)
    await Promise.all(
      Array.from({ length: harness.service.limits.threads }, (_, at) => open(past + PASTS * (1000 + at))),
    );
}

export async function withHarness(limits, work) {
  const harness = await startHarness(limits);
  try {
    return await work(harness);
  } finally {
    await harness.close();
  }
}
