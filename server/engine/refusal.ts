import type { z } from 'zod';

export const REFUSAL_STATUS = {
  VALIDATION: 400,
  FORBIDDEN: 403,
  POLICY_REJECTED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  INSUFFICIENT_STOCK: 409,
  STALE_SNAPSHOT: 409,
  BROWSER_CRASHED: 410,
  VERSION_MISMATCH: 412,
  PAYLOAD_TOO_LARGE: 413,
  KEY_REUSED: 422,
  VERSION_REQUIRED: 428,
  TOO_MANY_EPISODES: 429,
  NOT_STORED: 507,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

export interface RefusalDetails {
  /** Messages by input path, such as `items.2.price`. */
  fields?: Record<string, string>;
  /** The records that changed since the caller read them. */
  conflicts?: { id: string; sentVersion: number; currentVersion: number }[];
  legalNextStates?: readonly string[];
}

/** The store saying no. Any other error is a bug. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly details: RefusalDetails = {},
  ) {
    super(message);
  }

  get status(): (typeof REFUSAL_STATUS)[RefusalCode] {
    return REFUSAL_STATUS[this.code];
  }
}

export function invalid(fields: Record<string, string>): Refusal {
  const parts = Object.entries(fields).map(([field, message]) => (field ? `${field}: ${message}` : message));
  return new Refusal('VALIDATION', parts.slice(0, 10).join(' '), { fields });
}

export function parseOrRefuse<S extends z.ZodType>(schema: S, input: unknown): z.output<S> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const fields = new Map<string, string>();
  for (const issue of parsed.error.issues) {
    const path = issue.path.join('.');
    if (!fields.has(path)) fields.set(path, issue.message);
  }
  throw invalid(Object.fromEntries(fields));
}
