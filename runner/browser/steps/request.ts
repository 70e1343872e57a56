import { z } from 'zod';
import { invalid } from '../../../server/engine/refusal.ts';
import { DEFAULT_VIEWPORT, type Size } from '../../input/display.ts';
import { type Action, parseAction } from './dialects/actions.ts';
import { anthropic } from './dialects/anthropic.ts';
import type { Dialect } from './dialects/dialect.ts';
import { gemini } from './dialects/gemini.ts';
import { DIALECT_NAMES, type DialectName } from './dialects/names.ts';
import { openai } from './dialects/openai.ts';
import { qwen3, qwen25 } from './dialects/qwen.ts';
import { uiTars10, uiTars15 } from './dialects/ui-tars.ts';

const MAX_BATCH = 100;

export const IMAGE_FORMATS = ['png', 'jpeg', 'webp'] as const;

export const DIALECTS: Record<DialectName, Dialect> = {
  shopdrill: { translate: (given) => [given] },
  anthropic,
  openai,
  gemini,
  'qwen2.5-vl': qwen25,
  'qwen3-vl': qwen3,
  'ui-tars-1.0': uiTars10,
  'ui-tars-1.5': uiTars15,
};

const wanted = z
  .strictObject({
    screenshot: z.boolean().default(true).describe('False leaves it out, which saves its time'),
    snapshot: z.boolean().default(true).describe('False leaves it out, which saves its time'),
    format: z.enum(IMAGE_FORMATS).default('png').describe("The screenshot's format"),
    quality: z.int().min(1).max(100).optional().describe('For jpeg and webp. By default 80'),
  })
  .refine(({ format, quality }) => format !== 'png' || quality === undefined, {
    path: ['quality'],
    message: 'A PNG has no quality. Set format to jpeg or webp.',
  });

export const stepRequest = z.strictObject({
  actions: z.array(z.unknown()).default([]),
  dialect: z.enum(DIALECT_NAMES).default('shopdrill'),
  observe: wanted.prefault({}),
});
export type StepRequest = z.output<typeof stepRequest>;
export type Encoding = Pick<StepRequest['observe'], 'format' | 'quality'>;

/** What the agent sent, one item for each step. */
export function stepsIn({ actions, dialect }: StepRequest): unknown[] {
  const { unbatch = (given) => [given] } = DIALECTS[dialect];
  const steps = actions.flatMap(unbatch);
  if (steps.length > MAX_BATCH) throw invalid({ actions: `Send at most ${MAX_BATCH} actions at once.` });
  return steps;
}

/** Few vendors have an action that ends the job, so Shopdrill's `finish` is taken in every dialect. */
const isOwnFinish = (given: unknown): boolean => Object(given).type === 'finish';

export const actionsFor = (given: unknown, dialect: DialectName, frame: Size): Action[] =>
  (isOwnFinish(given) ? [given] : DIALECTS[dialect].translate(given, frame)).map(parseAction);

export function isFinish(given: unknown, dialect: DialectName): boolean {
  try {
    return isOwnFinish(given) || actionsFor(given, dialect, DEFAULT_VIEWPORT)[0]?.type === 'finish';
  } catch {
    return false;
  }
}
