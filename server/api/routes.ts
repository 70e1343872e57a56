import { type Context, Hono } from 'hono';
import { runQuery } from '../engine/aside.ts';
import type { Command } from '../engine/command.ts';
import type { Query } from '../engine/query.ts';
import { invalid, parseOrRefuse, Refusal } from '../engine/refusal.ts';
import { send } from '../engine/send.ts';
import { get } from '../engine/transaction.ts';
import type { EpisodeEnv } from '../episodes/episodes.ts';
import { describePatch } from '../store/changes.ts';
import { addFile } from '../store/office/file-commands.ts';
import { fileResponse } from '../store/office/file-content.ts';
import { COMMANDS, QUERIES, resourceFor } from '../store/registry.ts';
import { entityTag, versionFrom } from './entity-tags.ts';
import { limitBody, limitFileBody, readJsonObject } from './json-body.ts';
import { openApiDocument } from './openapi.ts';
import { problem, problemFor } from './problem.ts';
import { routeIndex } from './route-index.ts';

type ApiContext = Context<EpisodeEnv>;

function isDryRun(c: ApiContext): boolean {
  // A misspelt dryRun must not turn a preview into a real write.
  const { dryRun = ['false'], ...others } = c.req.queries();
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw invalid({ [unknown]: 'A write takes no query parameter but dryRun.' });
  if (dryRun.join() !== 'true' && dryRun.join() !== 'false') throw invalid({ dryRun: 'Use true or false.' });
  return dryRun.join() === 'true';
}

function idempotencyKeyFrom(header: string | undefined): string | undefined {
  if (header === '' || (header?.length ?? 0) > 255) throw invalid({ 'Idempotency-Key': 'Use 1 to 255 characters.' });
  return header;
}

function withId(c: ApiContext, fields: Record<string, unknown>): Record<string, unknown> {
  const id = c.req.param('id');
  if (id === undefined) return fields;
  if (fields.id !== undefined && fields.id !== id) throw invalid({ id: `The path names ${id}. Leave this field out.` });
  return { ...fields, id };
}

function sendRecord(c: ApiContext, body: unknown, status: 200 | 201 = 200): Response {
  const { version } = body as { version?: number };
  if (version !== undefined) c.header('ETag', entityTag(version, body));
  return c.json(body as object, status);
}

async function answerQuery(c: ApiContext, query: Query): Promise<Response> {
  const given = query.route.method === 'GET' ? c.req.query() : await readJsonObject(c);
  const input = parseOrRefuse(query.input, withId(c, given));
  return sendRecord(c, query.output.encode(await runQuery(query, c.var.episode.store, input)));
}

async function answerCommand(c: ApiContext, command: Command): Promise<Response> {
  const dryRun = isDryRun(c);
  const input = withId(c, await readJsonObject(c));
  const { store } = c.var.episode;
  const ifMatch = c.req.header('If-Match');
  const outcome = await send(store, {
    command: command.name,
    input,
    version: ifMatch === undefined ? undefined : versionFrom(ifMatch, store.state, command, input.id),
    idempotencyKey: idempotencyKeyFrom(c.req.header('Idempotency-Key')),
    dryRun,
  });
  if (!outcome.ok) throw outcome.refusal;
  if (outcome.replyLost)
    return problem(504, 'GATEWAY_TIMEOUT', 'No reply came in time. The request may or may not have been carried out.');

  const { state, result, patches, summary } = outcome;
  if (dryRun) return c.json({ dryRun, summary, changes: patches.map((patch) => describePatch(state, patch)) });
  if (outcome.replayed) c.header('Idempotent-Replayed', 'true');
  if (result === null) return c.body(null, 204);
  const { present } = resourceFor(command.kind);
  if (Array.isArray(result)) {
    const items = result.map((id) => present(state, id, store.marks));
    return c.json(command.afterWaiting ? { now: state.now, summary, items } : { items });
  }
  return sendRecord(c, present(state, result, store.marks), command.creates ? 201 : 200);
}

/** The JSON API: one route for each query and command in the registry. */
export function createApi(): Hono<EpisodeEnv> {
  const api = new Hono<EpisodeEnv>();
  api.use((c, next) => (c.req.path.endsWith(addFile.route.path) ? limitFileBody : limitBody)(c, next));
  api.get('/', (c) => c.text(routeIndex()));
  api.get('/index', (c) => c.text(routeIndex()));
  api.get('/openapi.json', (c) => c.json(openApiDocument(c.req.query('path'))));
  api.get('/files/:id/content', (c) => fileResponse(get(c.var.episode.store.state, 'files', c.req.param('id'))));
  for (const query of QUERIES) api.on(query.route.method, query.route.path, (c) => answerQuery(c, query));
  for (const command of COMMANDS) api.on(command.route.method, command.route.path, (c) => answerCommand(c, command));
  api.all('*', (c) => {
    throw new Refusal(
      'NOT_FOUND',
      `No route answers ${c.req.method} here. GET /index lists them all in short, and GET /openapi.json in full.`,
    );
  });
  api.onError(problemFor);
  return api;
}
