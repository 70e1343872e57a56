import { createHash } from 'node:crypto';
import { ALL_KINDS, type State } from '../store/state.ts';

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}

export const sha256 = (text: string | Uint8Array): string => createHash('sha256').update(text).digest('hex');

const chunkHashes = new WeakMap<object, string>();

export function hashChunk(chunk: readonly unknown[]): string {
  let hash = chunkHashes.get(chunk);
  if (!hash) {
    hash = sha256(canonicalJson(chunk));
    chunkHashes.set(chunk, hash);
  }
  return hash;
}

/** Equal for equal states. Only the chunks that have not been hashed before are read. */
export function hashState(state: State): string {
  const tables = ALL_KINDS.map((kind) => [kind, state[kind].chunks.map(hashChunk)]);
  return sha256(canonicalJson([state.shop, state.now, tables]));
}
