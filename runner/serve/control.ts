import { timingSafeEqual } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { limitBody, readJsonObject } from '../../server/api/json-body.ts';
import { problem, problemFor } from '../../server/api/problem.ts';
import { hashState, sha256 } from '../../server/engine/hash.ts';
import { parseOrRefuse, Refusal } from '../../server/engine/refusal.ts';
import { finalReport } from '../../server/episodes/report.ts';
import { plainState } from '../../server/store/state.ts';
import { listScenarios } from '../input/selection.ts';
import { UsageError } from '../system/errors.ts';
import type { EpisodeService, ServedEpisode } from './episode-service.ts';

export interface ControlOptions {
  service: EpisodeService;
  token: string;
  /** The store's address as the caller can reach it, given the host name that it used for this API. */
  storeUrl(controlHost: string): string;
}

/** The API that starts, inspects and grades episodes. It knows the answers, so agents never get its token. */
export function createControlApp({ service, token, storeUrl }: ControlOptions): Hono {
  const digest = (text: string): Buffer => Buffer.from(sha256(text));

  const describe = (c: Context, { id, episode }: ServedEpisode) => {
    const { instruction = null, answerSchema = null } = episode.assignment ?? {};
    const urls = service.server.urlsOf(episode, storeUrl(new URL(c.req.url).hostname));
    return { id, instruction, answerSchema, ...urls };
  };
  const created = (c: Context, served: ServedEpisode): Response => c.json(describe(c, served), 201);

  const app = new Hono();
  app.use(async (c, next) => {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1] ?? '';
    if (timingSafeEqual(digest(given), digest(token))) return next();
    return problem(
      401,
      'UNAUTHORIZED',
      'Send the token that `shopdrill serve` printed, as "Authorization: Bearer <token>".',
      {},
      { 'WWW-Authenticate': 'Bearer' },
    );
  });
  app.use(limitBody);

  app.get('/v1/scenarios', (c) => c.json(listScenarios({ scenarios: service.options.scenarios })));

  app.get('/v1/episodes', (c) => {
    const items = service.list().map((served) => ({
      ...describe(c, served),
      scenario: served.live.job?.scenario.id ?? null,
      startedAt: served.live.startedAt.toISOString(),
      closed: served.episode.store.closed,
    }));
    return c.json(items);
  });

  app.post('/v1/episodes', async (c) => created(c, service.open(await readJsonObject(c))));

  app.get('/v1/episodes/:id/state', (c) => {
    const { state } = service.get(c.req.param('id')).episode.store;
    return c.json({ hash: hashState(state), state: plainState(state) });
  });

  app.post('/v1/episodes/:id/fork', async (c) => created(c, await service.fork(c.req.param('id'))));

  app.post('/v1/episodes/:id/finish', async (c) => {
    const { id, record } = service.get(c.req.param('id'));
    const body = await readJsonObject(c);
    const report = record || Object.keys(body).length === 0 ? null : parseOrRefuse(finalReport, body);
    return c.json(await service.finish(id, report));
  });

  app.delete('/v1/episodes/:id', async (c) => {
    await service.delete(c.req.param('id'));
    return c.body(null, 204);
  });

  app.notFound((c) => problem(404, 'NOT_FOUND', `No route answers ${c.req.method} ${c.req.path}.`));
  app.onError((error) => problemFor(error instanceof UsageError ? new Refusal('VALIDATION', error.message) : error));
  return app;
}
