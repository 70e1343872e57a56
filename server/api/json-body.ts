import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../engine/refusal.ts';
import { FILE_TOO_LARGE, MAX_PICTURE_BYTES } from '../store/office/file-limits.ts';

const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Room for the largest file in base64. */
export const MAX_FILE_BODY_BYTES = Math.ceil(MAX_PICTURE_BYTES / 3) * 4 + MAX_BODY_BYTES;

const MAX_DEPTH = 32;

export const limitBodyTo = (maxSize: number, message: string): MiddlewareHandler =>
  bodyLimit({
    maxSize,
    onError() {
      throw new Refusal('PAYLOAD_TOO_LARGE', message);
    },
  });

export const limitBody = limitBodyTo(MAX_BODY_BYTES, 'The request body is larger than the limit of 2 MB.');

export const limitFileBody = limitBodyTo(MAX_FILE_BODY_BYTES, FILE_TOO_LARGE);

/** Deeper JSON parses, but overflows the stack when it is written to the journal. */
export function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((each) => nestsTooDeep(each, depth + 1));
}

/** An empty body is an empty object. */
export async function readJsonObject(c: Context): Promise<Record<string, unknown>> {
  const text = await c.req.text().catch(() => {
    throw new Refusal('VALIDATION', 'The request body was cut off.');
  });
  if (text.trim() === '') return {};
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw new Refusal('VALIDATION', `The request body is not valid JSON: ${(error as Error).message}`);
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new Refusal('VALIDATION', 'The request body must be a JSON object.');
  }
  if (nestsTooDeep(body)) throw new Refusal('VALIDATION', `The request body nests deeper than ${MAX_DEPTH} levels.`);
  return body as Record<string, unknown>;
}
