import { listen } from '../../../../runner/system/listen.ts';

export const KEY = 'sk-test-4f9a1c77e0b2';
export const SERVED = 'drill-1-20260301';

/** Of every reply: 1,000 prompt tokens, of which 600 were cached and, at Anthropic, 300 written. 50 came out. */
export const USAGE = { cached: 600, written: 300, prompt: 1000, output: 50 };

const textOf = (content) =>
  typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n\n');
const argumentsOf = (input) => (typeof input === 'string' ? input : JSON.stringify(input));

/** Each provider's wire format: where it takes requests, how they read, and how it replies. */
const FORMATS = {
  anthropic: {
    path: '/v1/messages',
    key: (headers) => headers.get('x-api-key'),
    read(body) {
      const blocks = body.messages.flatMap(({ content }) => content);
      return {
        tools: body.tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
        calls: blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id),
        results: blocks.filter(({ type }) => type === 'tool_result').map((b) => [b.tool_use_id, textOf(b.content)]),
      };
    },
    write: ({ text, thinking, calls, refusal, cutOff }) => ({
      type: 'message',
      id: 'msg_1',
      role: 'assistant',
      model: SERVED,
      content: [
        ...(thinking ? [{ type: 'thinking', thinking, signature: 'c2lnbmVk' }] : []),
        ...(text ? [{ type: 'text', text }] : []),
        ...calls.map(({ id, name, input }) => ({ type: 'tool_use', id, name, input })),
      ],
      stop_reason: refusal ? 'refusal' : cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
      usage: {
        input_tokens: USAGE.prompt - USAGE.cached - USAGE.written,
        cache_read_input_tokens: USAGE.cached,
        cache_creation_input_tokens: USAGE.written,
        output_tokens: USAGE.output,
      },
    }),
  },
  openai: {
    path: '/v1/responses',
    key: (headers) => headers.get('authorization')?.replace('Bearer ', ''),
    read: ({ tools, input }) => ({
      tools: tools.map(({ name, parameters }) => ({ name, schema: parameters })),
      calls: input.filter(({ type }) => type === 'function_call').map(({ call_id }) => call_id),
      results: input.filter(({ type }) => type === 'function_call_output').map((i) => [i.call_id, textOf(i.output)]),
    }),
    write: ({ text, calls, refusal }) => ({
      id: 'resp_1',
      created_at: 1,
      model: SERVED,
      output: [
        ...(text
          ? [
              {
                type: 'message',
                id: 'msg_1',
                role: 'assistant',
                content: [
                  refusal ? { type: 'refusal', refusal: text } : { type: 'output_text', text, annotations: [] },
                ],
              },
            ]
          : []),
        ...calls.map(({ id, name, input }) => ({
          type: 'function_call',
          id: `fc_${id}`,
          call_id: id,
          name,
          arguments: argumentsOf(input),
        })),
      ],
      usage: {
        input_tokens: USAGE.prompt,
        input_tokens_details: { cached_tokens: USAGE.cached },
        output_tokens: USAGE.output,
        output_tokens_details: { reasoning_tokens: 20 },
      },
    }),
  },
  google: {
    path: '/v1/models/drill-1:generateContent',
    key: (headers) => headers.get('x-goog-api-key'),
    read({ tools, contents }) {
      const parts = contents.flatMap(({ parts }) => parts);
      return {
        tools: tools[0].functionDeclarations.map(({ name, parameters }) => ({ name, schema: parameters })),
        calls: parts.flatMap(({ functionCall }) => functionCall?.name ?? []),
        results: parts.flatMap(({ functionResponse: r }) => (r ? [[r.name, r.response.content]] : [])),
      };
    },
    write: ({ text, calls, refusal }) => ({
      modelVersion: SERVED,
      candidates: [
        {
          content: {
            role: 'model',
            parts: [
              ...(text ? [{ text }] : []),
              ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
            ],
          },
          finishReason: refusal ? 'SAFETY' : 'STOP',
        },
      ],
      usageMetadata: {
        promptTokenCount: USAGE.prompt,
        cachedContentTokenCount: USAGE.cached,
        candidatesTokenCount: USAGE.output - 20,
        thoughtsTokenCount: 20,
      },
    }),
  },
  'openai-compatible': {
    path: '/v1/chat/completions',
    key: (headers) => headers.get('authorization')?.replace('Bearer ', ''),
    read: ({ tools, messages }) => ({
      tools: tools.map((tool) => ({ name: tool.function.name, schema: tool.function.parameters })),
      calls: messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
      results: messages.filter(({ role }) => role === 'tool').map((m) => [m.tool_call_id, m.content]),
    }),
    write: ({ text, calls, refusal, uncounted }) => ({
      id: 'chatcmpl-1',
      model: SERVED,
      choices: [
        {
          index: 0,
          message: {
            role: 'assistant',
            content: text ?? null,
            tool_calls: calls.map(({ id, name, input }) => ({
              id,
              type: 'function',
              function: { name, arguments: argumentsOf(input) },
            })),
          },
          finish_reason: refusal ? 'content_filter' : calls.length > 0 ? 'tool_calls' : 'stop',
        },
      ],
      usage: uncounted
        ? undefined
        : {
            prompt_tokens: USAGE.prompt,
            prompt_tokens_details: { cached_tokens: USAGE.cached },
            completion_tokens: USAGE.output,
          },
    }),
  },
};

export const PROVIDER_NAMES = Object.keys(FORMATS);

/** An error in a shape that the clients of all four can read. */
export const httpError = (status, message, headers = {}) =>
  Response.json(
    { type: 'error', error: { type: 'error', code: status, status: 'ERROR', message } },
    { status, headers },
  );

/** Like the real ones, it turns away a wrong key, too many tools or cache marks, and a call with no result. A reply's `envelope` replaces fields of the body. */
export async function providerServer(provider, script, key = KEY) {
  const format = FORMATS[provider];
  const requests = [];
  let ids = 0;
  const server = await listen({
    async fetch(incoming) {
      if (new URL(incoming.url).pathname !== format.path) return httpError(404, 'No such path.');
      const given = format.key(incoming.headers) ?? null;
      if (given !== key) return httpError(401, `Incorrect API key provided: ${given}`);
      const raw = await incoming.text();
      const body = JSON.parse(raw);
      const { tools, calls, results } = format.read(body);
      if (provider.startsWith('openai') && tools.length > 128) return httpError(400, 'Too many tools.');
      if (raw.split('"cache_control"').length - 1 > 4) return httpError(400, 'Too many cache marks.');
      if (calls.join() !== results.map(([id]) => id).join()) return httpError(400, 'Each call needs its result.');
      const request = { raw, body, tools, results: results.map(([, text]) => text) };
      requests.push(request);
      const reply = await script(request, requests.length - 1);
      if (reply instanceof Response) return reply;
      const numbered = (reply.calls ?? []).map((each) => ({ ...each, id: `call_${++ids}` }));
      return Response.json({ ...format.write({ ...reply, calls: numbered }), ...reply.envelope });
    },
  });
  return { server, requests };
}
