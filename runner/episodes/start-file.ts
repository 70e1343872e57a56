// A start state as a file. Both are worked out a chunk at a time, as a server has requests to answer meanwhile.

import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { hashChunk, hashState } from '../../server/engine/hash.ts';
import type { Row, Table } from '../../server/engine/table.ts';
import { ALL_KINDS, type State } from '../../server/store/state.ts';
import { paced } from '../system/pacing.ts';

const tableIn = (state: State, kind: (typeof ALL_KINDS)[number]): Table<Row> => state[kind];

export const nameOfStart = (start: State): string => hashState(start).slice(0, 24);

/** As `nameOfStart`, which is quick afterwards. */
export async function workOutName(start: State): Promise<string> {
  await paced(
    ALL_KINDS.flatMap((kind) => tableIn(start, kind).chunks),
    hashChunk,
  );
  return nameOfStart(start);
}

/** Its JSON, compressed. */
export async function packStart(start: State): Promise<Buffer> {
  const parts = [Buffer.from(JSON.stringify({ shop: start.shop, now: start.now }).slice(0, -1))];
  for (const kind of ALL_KINDS) {
    const { prefix, slots, chunks } = tableIn(start, kind);
    const rows = await paced(chunks, (chunk, index) => Buffer.from(`${index > 0 ? ',' : ''}${JSON.stringify(chunk)}`));
    parts.push(Buffer.from(`,"${kind}":{"prefix":"${prefix}","slots":${slots},"chunks":[`), ...rows, Buffer.from(']}'));
  }
  return promisify(gzip)(Buffer.concat([...parts, Buffer.from('}')]));
}
