import { type Context, Hono } from 'hono';
import { limitBody, readJsonObject } from '../../server/api/json-body.ts';
import { problem, problemFor } from '../../server/api/problem.ts';
import { hashState } from '../../server/engine/hash.ts';
import { parseOrRefuse } from '../../server/engine/refusal.ts';
import { finalReport } from '../../server/episodes/report.ts';
import { plainState } from '../../server/store/state.ts';
import { listScenarios } from '../input/selection.ts';
import { tasksFor } from '../input/tasks.ts';
import { HarnessError, UsageError } from '../system/errors.ts';
import { controlOpenApi } from './control-openapi.ts';
import type { EpisodeService } from './episode-service.ts';
import { forkRequest } from './schemas.ts';
import { describeBriefly, describeStart, describeStatus } from './status.ts';
import { isToken } from './token.ts';

export interface ControlOptions {
  service: EpisodeService;
  token: string;
  /** The store's address as the caller can reach it, given the host name that it used for this API. */
  storeUrl(controlHost: string): string;
}

/** The API that starts, inspects and grades episodes. It knows the answers, so agents never get its token. */
export function createControlApp({ service, token, storeUrl }: ControlOptions): Hono {
  const storeFor = (c: Context): string => storeUrl(new URL(c.req.url).hostname);

  const app = new Hono();
  app.use(async (c, next) => {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    if (isToken(given, token)) return next();
    return problem(
      401,
      'UNAUTHORIZED',
      'Send the token that `shopdrill serve` printed, as "Authorization: Bearer <token>".',
      {},
      { 'WWW-Authenticate': 'Bearer' },
    );
  });
  app.use(limitBody);

  app.get('/v1/openapi.json', (c) => c.json(controlOpenApi(storeFor(c))));

  app.get('/v1/scenarios', (c) => c.json(listScenarios({ scenarios: service.options.scenarios })));

  app.get('/v1/tasks', (c) => {
    const given = Object.entries(c.req.queries()).map(([name, values]) => [name, values.join()]);
    const filters = Object.fromEntries(given.filter(([, value]) => value !== ''));
    return c.json({ tasks: tasksFor(filters, service.options.scenarios) });
  });

  app.get('/v1/episodes', (c) => c.json(service.list().map((served) => describeBriefly(served, storeFor(c)))));

  app.post('/v1/episodes', async (c) =>
    c.json(describeStart(await service.open(await readJsonObject(c)), storeFor(c)), 201),
  );

  app.get('/v1/episodes/:id', async (c) => c.json(await describeStatus(service.get(c.req.param('id')), storeFor(c))));

  app.get('/v1/episodes/:id/state', (c) => {
    const { state } = service.get(c.req.param('id')).episode.store;
    return c.json({ hash: hashState(state), state: plainState(state) });
  });

  app.post('/v1/episodes/:id/fork', async (c) => {
    const { count } = parseOrRefuse(forkRequest, await readJsonObject(c));
    const episodes = (await service.forkMany(c.req.param('id'), count ?? 1)).map((each) =>
      describeStart(each, storeFor(c)),
    );
    return c.json(count === undefined ? episodes[0] : { episodes }, 201);
  });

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
  app.onError((error) => {
    if (error instanceof UsageError) return problem(400, error.code, error.message);
    return error instanceof HarnessError ? problem(500, error.code, error.message) : problemFor(error);
  });
  return app;
}
