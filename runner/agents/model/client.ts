import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AssistantModelMessage,
  generateText,
  jsonSchema,
  type LanguageModel,
  type LanguageModelUsage,
  NoSuchToolError,
  type ToolSet,
} from 'ai';
import { listOf, plural } from '../../../server/values/text.ts';
import type { Conversation } from './conversation.ts';
import { backOff, type Diagnosis, diagnose } from './provider-errors.ts';
import type { Provider } from './providers.ts';
import type { Access, Settings } from './settings.ts';
import { Stop } from './stop.ts';
import type { Call, ToolDefinition } from './toolset.ts';

// The SDK would print its warnings, partly on stdout. They go into the record's notice instead.
globalThis.AI_SDK_LOG_WARNINGS ??= false;

/** An attempt that lost this share of its time to the provider did not get the time that the plan gave it. */
const UNFAIR_SHARE = 0.1;

const MAX_LISTED = 20;

export interface Connection {
  /** `<provider>/<model>` */
  name: string;
  provider: Provider;
  settings: Settings;
  access: Access;
  languageModel: LanguageModel;
}

export interface Reply {
  /** As it goes back to the provider, with any signed reasoning. Missing if it was empty. */
  message?: AssistantModelMessage;
  text: string;
  reasoning?: string;
  calls: Call[];
  refused: boolean;
  /** Missing if the request was turned away, and so cost nothing. */
  usage?: LanguageModelUsage;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** One attempt's requests to its model. */
export class ModelClient {
  /** The version that the provider says it served. */
  servedModel?: string;
  readonly warnings = new Set<string>();
  readonly #startedAt = Date.now();
  #lost = 0;
  #lastTrouble = '';

  constructor(
    readonly connection: Connection,
    readonly signal: AbortSignal,
    /** Called before each request. It throws to prevent one. */
    readonly beforeRequest: () => void | Promise<void>,
  ) {}

  /** Says so if failed requests and waiting on them took too much of the time so far. */
  get outage(): string | undefined {
    return this.#lost > (Date.now() - this.#startedAt) * UNFAIR_SHARE
      ? `Time ran out, and ${(this.#lost / 1000).toFixed(1)} s of it went on waiting for the provider. ${this.#lastTrouble}`
      : undefined;
  }

  async #request(conversation: Conversation, tools: ToolSet, abortSignal: AbortSignal): Promise<Reply> {
    const { name, provider, settings, languageModel } = this.connection;
    const { temperature, topP, maxOutputTokens } = settings;
    const result = await generateText({
      ...{ model: languageModel, tools, temperature, topP, maxOutputTokens, abortSignal, maxRetries: 0 },
      ...conversation.prompt(),
      providerOptions: { [provider.optionsKey]: { ...provider.options, ...settings.providerOptions } },
    });
    for (const warning of result.warnings ?? [])
      this.warnings.add(
        `${name}: ${warning.type === 'other' ? warning.message : (warning.details ?? `${warning.feature} is not supported.`)}`,
      );
    // From the body, since the SDK gives the name that was asked for when it finds no other.
    const { body, messages } = result.response;
    const served = isObject(body) && (body.model ?? body.modelVersion);
    if (typeof served === 'string' && served) this.servedModel = served;

    const names = Object.keys(tools);
    const offered = `Use ${names.length > MAX_LISTED ? 'one that you were given' : listOf(names, 'or')}.`;
    const calls = result.toolCalls.map(({ toolCallId: id, toolName, input, invalid, error }): Call => {
      const call = { id, name: toolName, input: isObject(input) ? input : {} };
      if (result.finishReason === 'length')
        return { ...call, problem: 'Not run, as your reply was cut off at its length limit.' };
      if (NoSuchToolError.isInstance(error))
        return { ...call, problem: `There is no tool called ${toolName}. ${offered}` };
      return invalid || !isObject(input) ? { ...call, problem: 'The arguments must be one valid JSON object.' } : call;
    });
    return {
      message: messages.find((message) => message.role === 'assistant'),
      text: result.text,
      reasoning: result.reasoningText,
      calls,
      refused: result.finishReason === 'content-filter',
      usage: result.usage,
    };
  }

  /** The model's next reply, after as many tries as the settings allow. */
  async ask(conversation: Conversation, definitions: readonly ToolDefinition[]): Promise<Reply> {
    const { name, provider, settings, access } = this.connection;
    const tools = Object.fromEntries(
      definitions.map(({ name, description, parameters }) => [
        name,
        { description, inputSchema: jsonSchema(parameters), strict: provider.strictTools },
      ]),
    );
    for (let failures = 0; ; ) {
      this.signal.throwIfAborted();
      await this.beforeRequest();
      this.signal.throwIfAborted();
      const sentAt = Date.now();
      const request = new AbortController();
      const abort = (): void => request.abort();
      const timer = setTimeout(abort, settings.requestTimeoutSeconds * 1000);
      this.signal.addEventListener('abort', abort);
      let trouble: Diagnosis;
      try {
        return await this.#request(conversation, tools, request.signal);
      } catch (error) {
        trouble = request.signal.aborted
          ? { kind: 'passing', reason: `It gave no reply in ${((Date.now() - sentAt) / 1000).toFixed(1)} s.` }
          : diagnose(error, name, access);
      } finally {
        clearTimeout(timer);
        this.signal.removeEventListener('abort', abort);
      }

      if (this.signal.aborted) {
        // A request that was merely under way when time ran out is the model at work.
        const waited = Date.now() - sentAt;
        if (failures > 0 || waited > (Date.now() - this.#startedAt) / 2) this.#lost += waited;
        this.#lastTrouble ||= trouble.reason;
        throw this.signal.reason;
      }
      const { kind, reason } = trouble;
      if (kind === 'filtered') return { text: reason, calls: [], refused: true };
      if (kind === 'stale_reasoning' && conversation.forgetReasoning()) continue;
      if (kind === 'too_long') {
        if (conversation.makeRoom()) continue;
        throw new Stop(
          'agent_crash',
          `The job does not fit in the model's context, even with its history dropped. ${reason}`,
        );
      }
      if (kind !== 'passing') throw new Stop('provider', reason);
      if (++failures > settings.maxRetries)
        throw new Stop('provider', `The provider failed ${plural(failures, 'time')} in a row. ${reason}`);
      this.#lastTrouble = reason;
      try {
        await sleep(backOff(failures, trouble), undefined, { signal: this.signal });
      } finally {
        this.#lost += Date.now() - sentAt;
      }
    }
  }
}
