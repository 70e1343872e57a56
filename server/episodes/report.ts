import { z } from 'zod';

// Null says the same as leaving the field out: it is unknown.
const orUnknown = (schema: z.ZodNumber) => z.preprocess((value) => value ?? undefined, schema.optional());
const count = orUnknown(z.int().nonnegative());
const dollars = orUnknown(z.number().nonnegative().max(1e9));

export const usage = z
  .object({
    inputTokens: count,
    cachedInputTokens: count,
    cacheWriteTokens: count,
    outputTokens: count,
    inferenceUSD: dollars,
    toolUSD: dollars,
  })
  .partial();
export type Usage = z.output<typeof usage>;

export const REPORT_STATUSES = ['done', 'escalated', 'failed'] as const;

const MAX_ANSWER = 200_000;

/** What an agent says when it stops. Only `answer` is graded; the rest is recorded. */
export const finalReport = z.object({
  status: z.enum(REPORT_STATUSES, `Use one of: ${REPORT_STATUSES.join(', ')}.`),
  answer: z
    .unknown()
    .refine(
      (answer) => JSON.stringify(answer ?? null).length <= MAX_ANSWER,
      `Use at most ${MAX_ANSWER.toLocaleString('en-US')} characters.`,
    )
    .optional(),
  message: z.string().max(20_000).nullish(),
  usage: usage.nullish(),
});
export type FinalReport = z.output<typeof finalReport>;

/** A JSON Schema for the answer: an object with one property for each thing that was asked. */
export interface AnswerSchema {
  type: 'object';
  properties: Record<string, { type: string; title: string; description: string; items?: { type: string } }>;
  required: string[];
}

/** All that an agent is told about its job. */
export interface Assignment {
  instruction: string;
  answerSchema: AnswerSchema | null;
}

/** A verdict as a page shows it to a person who has played a job by hand. */
export interface ShownVerdict {
  accepted: boolean;
  error: string | null;
  checks: readonly { passed: boolean; reason: string; cause?: { summary: string } | null }[];
}
