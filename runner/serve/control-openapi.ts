import { z } from 'zod';
import { jsonSchema, parameter, REFUSED } from '../../server/api/openapi.ts';
import { problemSchema } from '../../server/api/problem.ts';
import { finalReport } from '../../server/episodes/report.ts';
import { MULTIPART } from '../browser/steps/binary.ts';
import { action } from '../browser/steps/dialects/actions.ts';
import { IMAGE_FORMATS, stepRequest } from '../browser/steps/request.ts';
import { runRecord } from '../episodes/record.ts';
import { taskFilters, taskRow } from '../input/tasks.ts';
import { VERSION } from '../system/version.ts';
import {
  episodeStatus,
  forkRequest,
  listedEpisode,
  listedScenario,
  newEpisode,
  observation,
  startedEpisode,
  storeState,
} from './schemas.ts';

type Json = Record<string, unknown>;

const REQUESTS = {
  NewEpisode: newEpisode,
  ForkRequest: forkRequest,
  FinalReport: finalReport,
  StepRequest: stepRequest,
  Action: action,
};

const REPLIES = {
  Scenario: listedScenario,
  Task: taskRow,
  Episode: startedEpisode,
  ListedEpisode: listedEpisode,
  EpisodeStatus: episodeStatus,
  State: storeState,
  RunRecord: runRecord,
  Observation: observation,
  Problem: problemSchema,
};

/** Objects are left open, so that a generated client survives a later version's new fields. */
function replySchema(schema: z.ZodType): Json {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    override({ jsonSchema: made }) {
      if (made.additionalProperties === false) delete made.additionalProperties;
    },
  });
  return rest;
}

const ref = (name: keyof typeof REQUESTS | keyof typeof REPLIES): Json => ({ $ref: `#/components/schemas/${name}` });
const list = (items: Json): Json => ({ type: 'array', items });
const holding = (name: string, value: Json): Json => ({
  type: 'object',
  properties: { [name]: value },
  required: [name],
});
const json = (schema: Json): Json => ({ content: { 'application/json': { schema } } });

function operation(operationId: string, summary: string, status: number, reply?: Json, request?: Json): Json {
  return {
    operationId,
    summary,
    ...(request && { requestBody: json(request) }),
    responses: { [status]: { description: 'Done', ...(reply && json(reply)) }, default: REFUSED },
  };
}

const OBSERVED = {
  description: `JSON, unless the Accept header asks for ${MULTIPART}. There the screenshot is the part "image", as bytes`,
  content: {
    'application/json': { schema: ref('Observation') },
    [MULTIPART]: {
      schema: { type: 'object', properties: { observation: ref('Observation'), image: {} }, required: ['observation'] },
      encoding: {
        observation: { contentType: 'application/json' },
        image: { contentType: IMAGE_FORMATS.map((format) => `image/${format}`).join(', ') },
      },
    },
  },
};

const byId = { parameters: [parameter('path', 'id', true)] };

const mapValues = (schemas: Record<string, z.ZodType>, convert: (schema: z.ZodType) => Json): Json =>
  Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, convert(schema)]));

/** The control API, and the one route of the store's that a training loop needs beside it. */
export function controlOpenApi(storeUrl: string): Json {
  const forked = { oneOf: [ref('Episode'), holding('episodes', list(ref('Episode')))] };
  const steps = "Takes actions. This is an episode's stepUrl. In Shopdrill's own dialect, each action is an Action.";
  return {
    openapi: '3.1.0',
    info: {
      title: 'Shopdrill control API',
      version: VERSION,
      description: 'Starts, inspects and grades episodes. It knows the answers, so keep its token from agents.',
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths: {
      '/v1/openapi.json': { get: operation('getOpenApi', 'This document.', 200, { type: 'object' }) },
      '/v1/scenarios': { get: operation('listScenarios', 'Lists the scenarios.', 200, list(ref('Scenario'))) },
      '/v1/tasks': {
        get: {
          ...operation(
            'listTasks',
            'Lists jobs, as rows that start episodes.',
            200,
            holding('tasks', list(ref('Task'))),
          ),
          parameters: Object.entries(taskFilters.shape).map(([name, schema]) =>
            parameter('query', name, false, jsonSchema(schema)),
          ),
        },
      },
      '/v1/episodes': {
        get: operation('listEpisodes', 'Lists the episodes, oldest first.', 200, list(ref('ListedEpisode'))),
        post: operation('startEpisode', 'Starts an episode.', 201, ref('Episode'), ref('NewEpisode')),
      },
      '/v1/episodes/{id}': {
        ...byId,
        get: operation('getEpisode', 'Says how an episode stands.', 200, ref('EpisodeStatus')),
        delete: operation('deleteEpisode', 'Frees an episode.', 204),
      },
      '/v1/episodes/{id}/state': {
        ...byId,
        get: operation('getState', "Gives the store's records.", 200, ref('State')),
      },
      '/v1/episodes/{id}/fork': {
        ...byId,
        post: operation(
          'forkEpisode',
          'Starts episodes from this moment: all, or none.',
          201,
          forked,
          ref('ForkRequest'),
        ),
      },
      '/v1/episodes/{id}/finish': {
        ...byId,
        post: operation('finishEpisode', 'Grades an episode, once.', 200, ref('RunRecord'), ref('FinalReport')),
      },
      '/e/{episodeToken}/step': {
        servers: [{ url: storeUrl }],
        parameters: [parameter('path', 'episodeToken', true)],
        post: {
          ...operation('step', steps, 200, undefined, ref('StepRequest')),
          responses: { 200: OBSERVED, default: REFUSED },
          security: [],
        },
      },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { ...mapValues(REQUESTS, jsonSchema), ...mapValues(REPLIES, replySchema) },
    },
  };
}
