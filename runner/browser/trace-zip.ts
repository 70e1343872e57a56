import { type Zippable, zipSync } from 'fflate';
import type { Redactor } from '../secrets/redactor.ts';

export function traceZip(files: Record<string, Uint8Array>, redactor: Redactor): Uint8Array {
  const entries: Zippable = {};
  for (const [name, bytes] of Object.entries(files)) {
    entries[name] = /\.(jpe?g|png|webp|woff2)$/.test(name)
      ? [bytes, { level: 0 }]
      : [redactor.forData.bytes(bytes), { level: 3 }];
  }
  return zipSync(entries);
}
