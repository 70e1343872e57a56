import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { MAX_FILE_BODY_BYTES } from '../api/json-body.ts';
import { OPERATIONS, requestFor } from '../api/operations.ts';
import { problemFor } from '../api/problem.ts';
import type { Episode } from '../episodes/episodes.ts';
import { listTools, STORE_GUIDE, toolName, toolResult } from './tools.ts';

export interface McpOptions {
  episode: Episode;
  /** Every write is a dry run. */
  preview: boolean;
  /** Answers a request as this episode's JSON API would. */
  askApi(request: Request): Response | Promise<Response>;
}

/** Answers one Streamable HTTP request. All state is the episode's, so there are no MCP sessions to keep. */
export async function answerMcp(request: Request, { episode, preview, askApi }: McpOptions): Promise<Response> {
  const instructions = episode.assignment
    ? `${STORE_GUIDE}\n\nYour assignment:\n${episode.assignment.instruction}`
    : STORE_GUIDE;
  const server = new Server({ name: 'store', version: '1' }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools(preview) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const operation = OPERATIONS.find(({ name }) => toolName(name) === params.name);
    if (!operation) throw new McpError(ErrorCode.InvalidParams, `There is no tool called ${params.name}.`);
    const given = { ...params.arguments, ...(preview && operation.command && { dryRun: true }) };
    try {
      return toolResult(await askApi(requestFor('http://store', operation, given)));
    } catch (error) {
      return toolResult(problemFor(error as Error));
    }
  });
  const transport = new WebStandardStreamableHTTPServerTransport({
    enableJsonResponse: true,
    // The API then holds each tool to its own limit.
    maxRequestBodySize: MAX_FILE_BODY_BYTES,
  });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request);
  } finally {
    await server.close();
  }
}
