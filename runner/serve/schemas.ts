// What the control API takes and gives. Requests are parsed by these, replies are typed by them, and the OpenAPI document is made from them.

import { z } from 'zod';
import { SLICES, SUITES, VARIANTS } from '../../scenarios/kit/define.ts';
import { INTERFACES, MCP_TOOLS } from '../../server/episodes/episodes.ts';
import { LAYOUT_CHOICES, LAYOUT_NAMES } from '../../server/episodes/layouts.ts';
import type { AnswerSchema } from '../../server/episodes/report.ts';
import { MAX_SEED } from '../../server/values/seed.ts';
import { ACTION_ERROR_CODES } from '../browser/steps/dialects/actions.ts';
import type { Observation } from '../browser/steps/observe.ts';
import { MAX_STEPS } from '../input/budgets.ts';
import { displayFields } from '../input/display.ts';
import { SPLITS } from '../input/splits.ts';

export const newEpisode = z.strictObject({
  scenario: z.string().nullish().describe("Without one, an ungraded store with the owner's rights"),
  variant: z.enum(VARIANTS).default('normal'),
  seed: z.int().min(0).max(MAX_SEED).optional().describe("By default 1, or the split's first"),
  split: z.enum(SPLITS).optional().describe('Refuses what lies outside it, and narrows what a shift draws'),
  interface: z.enum(INTERFACES).default('browser'),
  layout: z.enum(LAYOUT_CHOICES).default('seed'),
  mcpTools: z
    .enum(MCP_TOOLS)
    .optional()
    .describe('The tools that MCP lists. By default as the server was told, or else the common ones'),
  ...displayFields,
  maxSteps: z.int().min(1).max(MAX_STEPS).optional(),
});
export type NewEpisode = z.input<typeof newEpisode>;

const MAX_FORKS = 1000;

export const forkRequest = z.strictObject({
  count: z.int().min(1).max(MAX_FORKS).optional().describe('With a count, the reply is {episodes}'),
});

const answerSchema: z.ZodType<AnswerSchema> = z.object({
  type: z.literal('object'),
  properties: z.record(
    z.string(),
    z.object({
      type: z.string(),
      title: z.string(),
      description: z.string(),
      items: z.object({ type: z.string() }).optional(),
    }),
  ),
  required: z.array(z.string()),
});

const url = z.string().optional();

export const startedEpisode = z.object({
  id: z.string(),
  instruction: z.string().nullable(),
  answerSchema: answerSchema.nullable().describe('A JSON Schema for the answer, if the job asks for one'),
  startUrl: url,
  stepUrl: url,
  apiUrl: url,
  mcpUrl: url,
  cliUrl: url,
});
export type StartedEpisode = z.output<typeof startedEpisode>;

const stepCount = {
  steps: z.int().describe('The actions taken so far'),
  terminated: z.boolean().describe('A report has been handed in, or the episode was finished with steps to spare'),
  truncated: z.boolean().describe('The budget of steps is spent, and no report has been handed in'),
};

export const listedEpisode = startedEpisode.extend({
  scenario: z.string().nullable(),
  variant: z.enum(VARIANTS).nullable(),
  seed: z.int().nullable(),
  interface: z.enum(INTERFACES),
  layout: z.enum(LAYOUT_NAMES),
  split: z.enum(SPLITS).nullable(),
  startedAt: z.string(),
  closed: z.boolean().describe('The store takes no more writes'),
  ...stepCount,
});
export type ListedEpisode = z.output<typeof listedEpisode>;

export const episodeStatus = listedEpisode.extend({
  progress: z
    .number()
    .min(0)
    .max(1)
    .nullable()
    .describe("How much of the job is done. Null for an ungraded store, or after a fault that is not the agent's"),
});
export type EpisodeStatus = z.output<typeof episodeStatus>;

export const storeState = z.object({ hash: z.string(), state: z.record(z.string(), z.unknown()) });

export const listedScenario = z.object({
  id: z.string(),
  title: z.string(),
  family: z.string(),
  suites: z.array(z.enum(SUITES)),
  slice: z.enum(SLICES),
  variants: z.array(z.enum(VARIANTS)),
  interfaces: z.array(z.enum(INTERFACES)),
});

export const observation = z.object({
  screenshot: z.string().optional().describe('In base64. A PNG, unless observe.format names another format'),
  viewport: z.object({ width: z.int(), height: z.int() }),
  cursor: z.object({ x: z.number(), y: z.number() }),
  tabs: z.array(z.object({ index: z.int(), title: z.string(), active: z.boolean() })),
  snapshot: z.string().optional().describe('The accessibility tree, with refs'),
  url: z.string().optional(),
  text: z.string().optional().describe("The page's text, after the action read"),
  error: z.string().optional().describe('Why an action failed. Those after it were skipped'),
  errorCode: z.enum(ACTION_ERROR_CODES).optional(),
  ...stepCount,
  done: z.boolean().describe('No more actions are taken, not even finish'),
}) satisfies z.ZodType<Observation>;
