import { z } from 'zod';
import { invalid } from '../../../server/engine/refusal.ts';
import type { Size } from '../../input/display.ts';
import { type Action, parseAction } from './dialects/actions.ts';
import { anthropic } from './dialects/anthropic.ts';
import type { Dialect } from './dialects/dialect.ts';
import { gemini } from './dialects/gemini.ts';
import { openai } from './dialects/openai.ts';

const MAX_BATCH = 100;

const DIALECTS = {
  shopdrill: { translate: (given) => [given] },
  anthropic,
  openai,
  gemini,
} satisfies Record<string, Dialect>;
export type DialectName = keyof typeof DIALECTS;

export const stepRequest = z.strictObject({
  actions: z.array(z.unknown()).default([]),
  dialect: z.enum(Object.keys(DIALECTS) as DialectName[]).default('shopdrill'),
  /** False leaves that part out of the observation, which saves its time. */
  observe: z.strictObject({ screenshot: z.boolean().default(true), snapshot: z.boolean().default(true) }).prefault({}),
});
export type StepRequest = z.output<typeof stepRequest>;

/** What the agent sent, one item for each step. */
export function stepsIn({ actions, dialect }: StepRequest): unknown[] {
  const { unbatch = (given) => [given] }: Dialect = DIALECTS[dialect];
  const steps = actions.flatMap(unbatch);
  if (steps.length > MAX_BATCH) throw invalid({ actions: `Send at most ${MAX_BATCH} actions at once.` });
  return steps;
}

/** No vendor has an action that ends the job, so `finish` is the same in every dialect. */
export const isFinish = (given: unknown): boolean => Object(given).type === 'finish';

export const actionsFor = (given: unknown, dialect: DialectName, frame: Size): Action[] =>
  (isFinish(given) ? [given] : DIALECTS[dialect].translate(given, frame)).map(parseAction);
