import { createHash } from 'node:crypto';
import type { Command } from '../engine/command.ts';
import { ANY_VERSION, type SentVersion } from '../engine/execute.ts';
import { find } from '../engine/table.ts';
import { resourceFor } from '../store/registry.ts';
import { type State, tableOf } from '../store/state.ts';

/**
 * A record's reply also shows what other records hold, such as a product's variants, so its version alone is not a strong
 * tag. `unread` is left out, so that reading a conversation never makes a write to it fail.
 */
export function entityTag(version: number, body: unknown): string {
  const shown = JSON.stringify({ ...(body as object), unread: undefined });
  const digest = createHash('sha256').update(shown).digest('hex');
  return `"${version}-${digest.slice(0, 16)}"`;
}

/** Versions start at 1. */
const NO_VERSION = 0;

/**
 * The version that an `If-Match` header stands for (RFC 9110, 13.1.1). Each member of its list is an entity tag, which is
 * compared strongly, or a version by itself. The store makes the check, so that an idempotency key still goes first.
 */
export function versionFrom(ifMatch: string, state: State, { kind }: Command, id: unknown): SentVersion {
  if (ifMatch.trim() === '*') return ANY_VERSION;
  const row = find(tableOf(state, kind), String(id));
  if (!row) return NO_VERSION;
  const members: string[] = ifMatch.match(/"[^"]*"|[^\s,]+/g) ?? [];
  const current = [
    entityTag(row.version, resourceFor(kind).present(state, row.id)),
    `"${row.version}"`,
    `${row.version}`,
  ];
  if (members.some((member) => current.includes(member))) return row.version;
  const named = Number(/^"?(\d{1,15})\b/.exec(members[0] ?? '')?.[1] ?? NO_VERSION);
  return named === row.version ? NO_VERSION : named;
}
