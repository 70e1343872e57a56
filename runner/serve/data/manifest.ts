import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { firstLine, UsageError } from '../../system/errors.ts';
import { asJson, writeWhole } from '../../system/files.ts';

/** Raise it when an earlier version would misread what this one writes. */
export const DATA_FORMAT_VERSION = 2;

export const MANIFEST = 'server.json';

const port = z.int().min(1).max(65_535);

const manifest = z.object({
  formatVersion: z.int().min(1),
  /** The control API's. */
  token: z.string().regex(/^\S+$/),
  /** Where the server last listened. Episodes' URLs hold the store's. */
  ports: z.object({ store: port, control: port }).optional(),
});
export type Manifest = z.output<typeof manifest>;

/** Undefined for a folder that no server has used. */
export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  const damaged = (why: string): UsageError => new UsageError(`${path} is damaged: ${why}. Nothing was changed.`);
  let fields: Partial<Manifest> | null;
  try {
    fields = JSON.parse(text);
  } catch (error) {
    throw damaged(firstLine(error));
  }
  if ((fields?.formatVersion ?? 0) > DATA_FORMAT_VERSION) {
    throw new UsageError(
      `${folder} has format version ${fields?.formatVersion}, and this Shopdrill reads up to ${DATA_FORMAT_VERSION}. Upgrade it.`,
    );
  }
  const parsed = manifest.safeParse(fields);
  if (!parsed.success) throw damaged(`it has no valid ${parsed.error.issues[0]?.path[0]?.toString() ?? 'fields'}`);
  return parsed.data;
}

export const writeManifest = (folder: string, fields: Manifest): void =>
  writeWhole(join(folder, MANIFEST), asJson(fields), { durable: true });
