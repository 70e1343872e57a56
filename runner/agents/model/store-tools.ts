import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { JSONSchema7 } from 'ai';
import { z } from 'zod';
import { OPERATIONS, type Operation, requestFor } from '../../../server/api/operations.ts';
import { problemFor } from '../../../server/api/problem.ts';
import { Refusal } from '../../../server/engine/refusal.ts';
import { listTools, STORE_GUIDE, toolName, toolResult } from '../../../server/mcp/tools.ts';
import { connectMcp } from '../senders.ts';
import type { Task } from '../task.ts';
import { badInput, type ContentPart, defineTool, failure, type Outcome, type Toolset, text } from './toolset.ts';

const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

function outcomeOf({ content, isError }: CallToolResult): Outcome {
  const pieces = content.map((part): ContentPart => {
    if (part.type === 'text') return text(part.text || '(empty)');
    return part.type === 'image' && PICTURE_TYPES.includes(part.mimeType)
      ? { type: 'image', data: part.data, mediaType: part.mimeType }
      : text('This file is neither text nor a picture, so it cannot be shown.');
  });
  return { content: pieces, failed: isError };
}

const definitions = (tools: ReturnType<typeof listTools>): Toolset['tools'] =>
  tools.map(({ name, description = '', inputSchema }) => ({
    name,
    description,
    parameters: inputSchema as JSONSchema7,
  }));

async function overMcp(mcpUrl: string, signal: AbortSignal): Promise<Toolset> {
  const client = await connectMcp(mcpUrl);
  return {
    guide: STORE_GUIDE,
    tools: definitions((await client.listTools()).tools),
    async call(name, input) {
      signal.throwIfAborted();
      // A signal of its own, as the client never takes its listener off.
      const options = { signal: AbortSignal.any([signal]) };
      return outcomeOf((await client.callTool({ name, arguments: input }, undefined, options)) as CallToolResult);
    },
    close: () => client.close(),
  };
}

function overHttp(root: string, signal: AbortSignal): Toolset {
  return {
    guide: STORE_GUIDE,
    tools: definitions(listTools(false)),
    async call(name, input) {
      const operation = OPERATIONS.find((each) => toolName(each.name) === name) as Operation;
      let response: Response;
      try {
        response = await fetch(requestFor(root, operation, input), { signal });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        response = problemFor(error);
      }
      return outcomeOf(await toolResult(response));
    },
  };
}

const helpInput = z.object({ operations: z.array(z.string()).min(1) });

// Text, since not every provider takes an object whose fields are left open.
const callInput = z.object({
  operation: z.string(),
  input: z.string().optional().describe('Its arguments as a JSON object, such as {"id": "prod_12"}'),
});

function argumentsIn(input: unknown = {}): Record<string, unknown> | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(typeof input === 'string' ? JSON.parse(input || '{}') : input);
  } catch {
    return undefined;
  }
}

/** The same operations behind two tools, with a line about each in the prompt. */
function asCatalog(store: Toolset): Toolset {
  const byName = new Map(store.tools.map((tool) => [tool.name, tool]));
  const unknown = (name: unknown): string => `There is no operation called ${name}.`;
  const lines = store.tools.map(({ name, description, parameters: { properties = {}, required = [] } }) => {
    const fields = Object.keys(properties).filter((field) => field !== 'idempotencyKey' && field !== 'dryRun');
    return `${name}(${fields.map((field) => (required.includes(field) ? field : `${field}?`)).join(', ')}): ${description}`;
  });
  return {
    ...store,
    guide: `${store.guide}\nRun these operations with store_call. store_help gives their arguments in full. Every write also takes idempotencyKey and dryRun.\n${lines.join('\n')}`,
    tools: [
      defineTool('store_help', "Get the JSON Schema of some operations' arguments.", helpInput),
      defineTool('store_call', 'Run one operation of the store.', callInput),
    ],
    async call(name, given) {
      if (name === 'store_help') {
        const { data, error } = helpInput.safeParse(given);
        if (error) return badInput(error);
        return { content: [text(JSON.stringify(data.operations.map((each) => byName.get(each) ?? unknown(each))))] };
      }
      const operation = byName.get(String(given.operation));
      if (!operation) return failure(unknown(given.operation));
      const input = argumentsIn(given.input ?? undefined);
      return input ? store.call(operation.name, input) : failure('input must be a JSON object.');
    },
  };
}

/** The registry's operations, through the episode's own interface, as at most `room` tools. */
export async function storeTools({ apiUrl = '', mcpUrl, cliUrl }: Task, signal: AbortSignal, room: number) {
  const store = mcpUrl ? await overMcp(mcpUrl, signal) : overHttp(cliUrl ?? apiUrl, signal);
  return store.tools.length > room ? asCatalog(store) : store;
}
