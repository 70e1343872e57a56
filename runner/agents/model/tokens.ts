import type { LanguageModelUsage } from 'ai';
import { z } from 'zod';
import type { TOKEN_FIELDS } from '../../episodes/costs.ts';

export type Tokens = Record<(typeof TOKEN_FIELDS)[number], number>;

const count = z.int().nonnegative().optional().catch(undefined);

/** What servers report and the SDK does not read. */
const unread = z
  .object({
    total_tokens: count,
    completion_tokens: count,
    prompt_tokens: count,
    cache_creation_input_tokens: count,
    prompt_tokens_details: z.object({ cache_write_tokens: count }).optional().catch(undefined),
  })
  .catch({});

/** Null where the provider did not say. No prompt has no tokens, so a 0 says nothing either. */
export function tokensOf(usage: LanguageModelUsage): Tokens | null {
  const { inputTokens: prompt, outputTokens: completion, inputTokenDetails, outputTokenDetails } = usage;
  const raw = unread.parse(usage.raw);
  // The SDK makes 0 of a Chat Completions count that is missing.
  const saysNoOutput = raw.prompt_tokens !== undefined && (raw.completion_tokens ?? raw.total_tokens) === undefined;
  if (!prompt || prompt < 0 || completion === undefined || completion < 0 || saysNoOutput) return null;

  const cachedInputTokens = inputTokenDetails.cacheReadTokens ?? 0;
  const cacheWriteTokens =
    inputTokenDetails.cacheWriteTokens ??
    raw.prompt_tokens_details?.cache_write_tokens ??
    raw.cache_creation_input_tokens ??
    0;
  // A part that is larger than its whole was counted beside it.
  const cache = cachedInputTokens + cacheWriteTokens;
  const inputTokens = cache > prompt ? prompt : prompt - cache;
  const { reasoningTokens = 0 } = outputTokenDetails;
  // Some servers, such as xAI's, leave reasoning out of the completion, but not out of the total.
  const outputTokens = Math.max(
    reasoningTokens > completion ? completion + reasoningTokens : completion,
    (raw.total_tokens ?? 0) - inputTokens - cache,
  );
  return { inputTokens, cachedInputTokens, cacheWriteTokens, outputTokens };
}

export const promptTokensIn = ({ inputTokens, cachedInputTokens, cacheWriteTokens }: Tokens): number =>
  inputTokens + cachedInputTokens + cacheWriteTokens;
