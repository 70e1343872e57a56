import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type Episode, unguessable } from '../../../server/episodes/episodes.ts';
import { MAX_SHEET_BYTES, tooLarge } from '../../../server/store/sheets/grid.ts';

export const IMPORT_PATH = '/admin/import';

/** Leaves room for the rest of the form. */
export const limitUpload: MiddlewareHandler = bodyLimit({
  maxSize: MAX_SHEET_BYTES + 64 * 1024,
  onError() {
    throw tooLarge();
  },
});

/** Compressed, as it goes into the journal with the command that imports it. */
interface Upload {
  name: string;
  base64: string;
}

const KEPT = 3;

// A file waits here between its upload and its import. It is no record of the store, so a preview changes nothing.
const waiting = new WeakMap<Episode, Map<string, Upload>>();

/** Returns the key that finds it again. */
export async function keepUpload(episode: Episode, name: string, bytes: Buffer): Promise<string> {
  if (bytes.length > MAX_SHEET_BYTES) throw tooLarge();
  const [key, base64] = [unguessable(), (await promisify(gzip)(bytes)).toString('base64')];
  const earlier = [...(waiting.get(episode) ?? [])].slice(1 - KEPT);
  waiting.set(episode, new Map(earlier).set(key, { name, base64 }));
  return key;
}

export const findUpload = (episode: Episode, key: string): Upload | undefined => waiting.get(episode)?.get(key);
