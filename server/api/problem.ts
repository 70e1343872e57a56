import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { Refusal } from '../engine/refusal.ts';

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  fields: z.record(z.string(), z.string()).optional().describe('What is wrong with each input field'),
  conflicts: z.array(z.object({ id: z.string(), sentVersion: z.int(), currentVersion: z.int() })).optional(),
  legalNextStates: z.array(z.string()).optional(),
});

/** An RFC 9457 problem. */
export function problem(
  status: number,
  code: string,
  detail: string,
  extra: object = {},
  headers: Record<string, string> = {},
): Response {
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail, ...extra };
  return new Response(JSON.stringify(body), {
    status,
    headers: { 'Content-Type': 'application/problem+json', ...headers },
  });
}

const RETRY_SOON = { 'Retry-After': '1' };

/** The one place where errors become JSON replies. A bug's details go to the operator, never to the caller. */
export function problemFor(error: Error): Response {
  if (error instanceof Refusal)
    return problem(error.status, error.code, error.message, error.details, error.status === 429 ? RETRY_SOON : {});
  console.error(error);
  return problem(500, 'INTERNAL', 'The server failed to handle this request.');
}
