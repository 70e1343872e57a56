import type { AssistantModelMessage, ModelMessage, ToolResultPart, UserModelMessage } from 'ai';
import { sum } from '../../../server/values/money.ts';
import { PromptGauge, wordsIn } from './prompt-gauge.ts';
import type { Settings } from './settings.ts';
import { type Call, type ContentPart, type Outcome, text } from './toolset.ts';

/** Rough on purpose: JSON and trees take more tokens than prose, and the provider has the last word. */
const CHARACTERS_PER_TOKEN = 3;
const PICTURE_TOKENS = 1500;

const DROPPED = [text('[Dropped to save room. Read it again if you need it.]')];
const SHORT_RESULT_TOKENS = 100;
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: 'ephemeral' } } };

export type Result = Outcome & { call: Call };

/** One reply of the model and all that it was told in return. */
export interface Exchange {
  reply?: AssistantModelMessage;
  results: Result[];
  /** Said to the model as its user. */
  note?: string;
  /** The screen afterwards. */
  view?: ContentPart[];
}

export const estimateTokens = (words: string): number => words.length / CHARACTERS_PER_TOKEN;

const tokensIn = (pieces: readonly ContentPart[] = []): number =>
  sum(pieces.map((piece) => (piece.type === 'text' ? estimateTokens(piece.text) : PICTURE_TOKENS)));

const sizeOf = ({ reply, results, note = '', view }: Exchange): number =>
  tokensIn([
    text(JSON.stringify(reply ?? '', (key, value) => (key === 'providerOptions' ? undefined : value)) + note),
    ...results.flatMap(({ content }) => content),
    ...(view ?? []),
  ]);

export function cut(pieces: readonly ContentPart[], tokens: number): ContentPart[] {
  const limit = Math.floor(tokens * CHARACTERS_PER_TOKEN);
  return pieces.map((piece) =>
    piece.type === 'text' && piece.text.length > limit
      ? text(
          `${piece.text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}\n[Cut short here. Ask for less, with a filter, a search or a lower limit.]`,
        )
      : piece,
  );
}

function resultPart({ call, content, failed }: Result, picturesInResults: boolean): ToolResultPart {
  const words = content.map((piece) => (piece.type === 'text' ? piece.text : '[The picture follows.]')).join('\n\n');
  const pictures = content.flatMap((piece) =>
    piece.type === 'image' ? { ...piece, type: 'image-data' as const } : [],
  );
  // Always one text: for older Gemini models the SDK makes a response of each, and a call takes exactly one.
  const output: ToolResultPart['output'] =
    picturesInResults && pictures.length > 0
      ? { type: 'content', value: [{ type: 'text', text: words }, ...pictures] }
      : { type: failed ? 'error-text' : 'text', value: words };
  return { type: 'tool-result', toolCallId: call.id, toolName: call.name, output };
}

function messagesOf({ reply, results, note, view = [] }: Exchange, picturesInResults: boolean): ModelMessage[] {
  const shown = results.map((result, index) =>
    index === results.length - 1 ? { ...result, content: [...result.content, ...view] } : result,
  );
  const pictures = picturesInResults
    ? []
    : shown.flatMap(({ content }) => content.filter(({ type }) => type === 'image'));
  const said = [...(note ? [text(note)] : []), ...(results.length > 0 ? pictures : view)];
  const content: UserModelMessage['content'] = said.map((piece) =>
    piece.type === 'text' ? piece : { type: 'image', image: piece.data, mediaType: piece.mediaType },
  );
  const messages: ModelMessage[] = reply ? [reply] : [];
  if (shown.length > 0)
    messages.push({ role: 'tool', content: shown.map((each) => resultPart(each, picturesInResults)) });
  if (content.length > 0) messages.push({ role: 'user', content });
  return messages;
}

/**
 * What the model is sent. A provider's cache holds only while the start of the prompt is unchanged, so the history is
 * only added to, until much of it can be dropped at once.
 */
export class Conversation {
  readonly gauge = new PromptGauge();
  /** The first holds the instruction, and always stays. */
  readonly #exchanges: Exchange[] = [];
  /** The exchanges at which the last two rounds of dropping screens ended. The next round changes nothing up to there. */
  #settled: Exchange[] = [];
  #limit: number;

  constructor(
    readonly system: string,
    readonly settings: Pick<Settings, 'contextTokens' | 'keepObservations'>,
    readonly picturesInResults: boolean,
  ) {
    this.#limit = settings.contextTokens;
  }

  get #size(): number {
    return sum(this.#exchanges.map(sizeOf));
  }

  get estimatedTokens(): number {
    return estimateTokens(this.system) + this.#size;
  }

  /** The words of all that the model is told. */
  get words(): number {
    const told = this.#exchanges.flatMap(({ results, note = '', view = [] }) => [
      ...results.flatMap(({ content }) => content),
      text(note),
      ...view,
    ]);
    return sum([text(this.system), ...told].map((piece) => (piece.type === 'text' ? wordsIn(piece.text) : 0)));
  }

  /** The most that one result or screen may take. */
  get pieceTokens(): number {
    return this.settings.contextTokens / 4;
  }

  add(exchange: Exchange): void {
    this.#exchanges.push({ ...exchange, results: exchange.results.map((result) => ({ ...result })) });
    const { keepObservations } = this.settings;
    const seen = this.#exchanges.filter(({ view }) => view);
    if (seen.length > 2 * keepObservations) {
      const old = seen.slice(0, -keepObservations);
      for (const each of old) each.view = undefined;
      this.gauge.reset();
      this.#settled = [...this.#settled.slice(-1), ...old.slice(-1)];
    }
    if (this.#size > this.#limit) this.#shrinkTo(this.#limit / 2);
  }

  /** Gives up, in this order: old screens and long results, whole old exchanges, the end of the latest results. */
  #shrinkTo(target: number): void {
    this.gauge.reset();
    let size = this.#size;
    for (const each of this.#exchanges.slice(0, -1)) {
      if (size <= target) return;
      size -= sizeOf(each);
      each.view = undefined;
      for (const result of each.results) if (tokensIn(result.content) > SHORT_RESULT_TOKENS) result.content = DROPPED;
      size += sizeOf(each);
    }
    while (size > target && this.#exchanges.length > 2) size -= sum(this.#exchanges.splice(1, 1).map(sizeOf));
    if (size <= this.#limit) return;
    const latest = this.#exchanges.at(-1) as Exchange;
    const share = Math.max(SHORT_RESULT_TOKENS, target / (latest.view ? 1 : latest.results.length));
    for (const result of latest.results) result.content = cut(result.content, share);
    latest.view &&= cut(latest.view, share);
  }

  /** After the provider found the prompt too long. False if it can be made no shorter. */
  makeRoom(): boolean {
    const before = this.#size;
    this.#limit = before * 0.8;
    this.#shrinkTo(before / 2);
    return this.#size < before * 0.95;
  }

  /** Some models refuse their own reasoning once what came before it has been dropped. False if there is none. */
  forgetReasoning(): boolean {
    let found = false;
    for (const each of this.#exchanges) {
      if (!each.reply || typeof each.reply.content === 'string') continue;
      const content = each.reply.content.filter(({ type }) => type !== 'reasoning');
      found ||= content.length < each.reply.content.length;
      each.reply = content.length > 0 ? { role: 'assistant', content } : undefined;
    }
    return found;
  }

  /** Anthropic caches only up to marks, and allows four. The other providers ignore them. */
  prompt() {
    const marked = [...this.#settled, this.#exchanges.at(-1)];
    return {
      system: { role: 'system' as const, content: this.system, providerOptions: CACHE_UP_TO_HERE },
      messages: this.#exchanges.flatMap((exchange) =>
        messagesOf(exchange, this.picturesInResults).map((message, index, all) =>
          marked.includes(exchange) && index === all.length - 1
            ? { ...message, providerOptions: CACHE_UP_TO_HERE }
            : message,
        ),
      ),
    };
  }
}
