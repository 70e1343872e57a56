import { createHash, randomUUID } from 'node:crypto';
import { VERSION } from '../../system/version.ts';
import type { Reply } from './client.ts';
import type { Exchange } from './conversation.ts';
import { promptTokensIn, type Tokens } from './tokens.ts';
import { type ContentPart, type ToolDefinition, text } from './toolset.ts';

/** The first version with pictures. */
const SCHEMA_VERSION = 'ATIF-v1.6';

type Json = Record<string, unknown>;

/** ATIF's `prompt_tokens` include the cached ones. What is unknown is left out. */
function metricsOf(tokens: Tokens | null, cost: number | null, prefix = ''): Json {
  if (!tokens) return {};
  return {
    [`${prefix}prompt_tokens`]: promptTokensIn(tokens),
    [`${prefix}completion_tokens`]: tokens.outputTokens,
    [`${prefix}cached_tokens`]: tokens.cachedInputTokens,
    [`${prefix}cost_usd`]: cost ?? undefined,
    extra: { [`${prefix}cache_creation_input_tokens`]: tokens.cacheWriteTokens },
  };
}

/** All that a model was shown and did, in Harbor's Agent Trajectory Interchange Format. Nothing is dropped from it. */
export class Trajectory {
  /** The pictures, by their paths from `trajectory.json`. */
  readonly files: Record<string, Uint8Array> = {};
  readonly #steps: (() => Json)[] = [];

  #content(pieces: readonly ContentPart[]): string | Json[] {
    const texts = pieces.flatMap((piece) => (piece.type === 'text' ? piece.text : []));
    if (texts.length === pieces.length) return texts.join('\n\n');
    return pieces.map((piece) => {
      if (piece.type === 'text') return piece;
      const name = createHash('sha256').update(piece.data).digest('hex').slice(0, 16);
      const path = `images/${name}.${piece.mediaType.split('/')[1]}`;
      this.files[path] ??= Buffer.from(piece.data, 'base64');
      return { type: 'image', source: { media_type: piece.mediaType, path } };
    });
  }

  /** The fields are worked out at the end, so a step that was cut short keeps the results that it had. */
  #add(source: 'system' | 'user' | 'agent', fields: () => Json): void {
    const head = { step_id: this.#steps.length + 1, timestamp: new Date().toISOString(), source };
    this.#steps.push(() => ({ ...head, ...fields() }));
  }

  told(source: 'system' | 'user', words: string, view: readonly ContentPart[] = []): void {
    this.#add(source, () => ({ message: this.#content([text(words), ...view]) }));
  }

  replied(reply: Reply, exchange: Exchange, cost: number | null): void {
    const { tokens } = reply;
    this.#add('agent', () => {
      const results = [
        ...exchange.results.map(({ call, content }) => ({ source_call_id: call.id, content: this.#content(content) })),
        ...(exchange.view ? [{ content: this.#content(exchange.view) }] : []),
      ];
      return {
        message: reply.text,
        reasoning_content: reply.reasoning,
        ...(reply.calls.length > 0 && {
          tool_calls: reply.calls.map(({ id, name, input }) => ({
            tool_call_id: id,
            function_name: name,
            arguments: input,
          })),
        }),
        ...(results.length > 0 && { observation: { results } }),
        ...(tokens && { metrics: metricsOf(tokens, cost) }),
      };
    });
  }

  document(about: {
    model: string;
    tools: readonly ToolDefinition[];
    settings: Json;
    tokens: Tokens | null;
    cost: number | null;
    notes?: string;
  }): Json | undefined {
    if (this.#steps.length === 0) return undefined;
    return {
      schema_version: SCHEMA_VERSION,
      session_id: randomUUID(),
      agent: {
        name: 'shopdrill',
        version: VERSION,
        model_name: about.model,
        tool_definitions: about.tools.map((tool) => ({ type: 'function', function: tool })),
        extra: about.settings,
      },
      steps: this.#steps.map((step) => step()),
      notes: about.notes,
      final_metrics: { ...metricsOf(about.tokens, about.cost, 'total_'), total_steps: this.#steps.length },
    };
  }
}
