import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Log } from '../../../../runner/serve/data/log.ts';
import { newFolder } from './server.ts';

const RECORDS = [{ n: 1 }, { text: 'Zoë\n日本 \ud800' }, { n: 3 }];

function written() {
  const path = join(newFolder(), 'a.log');
  const log = Log.create(path, RECORDS[0]);
  for (const record of RECORDS.slice(1)) log.append(record);
  return { path, bytes: readFileSync(path) };
}

test('a log cut at any byte gives its whole records, and goes on from them', () => {
  const { path, bytes } = written();
  for (let length = 0; length <= bytes.length; length++) {
    const cut = bytes.subarray(0, length);
    writeFileSync(path, cut);
    const whole = RECORDS.slice(0, cut.toString().split('\n').length - 1);
    const { log, records, torn } = Log.read(path);
    expect([records, torn]).toEqual([whole, length > 0 && cut.at(-1) !== 10]);
    log.append('next');
    expect(Log.read(path)).toMatchObject({ records: [...whole, 'next'], torn: false });
  }
});

test('a change to any byte is damage, even in the last record', () => {
  const { path, bytes } = written();
  for (let at = 0; at < bytes.length; at++) {
    writeFileSync(
      path,
      bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)),
    );
    expect(() => Log.read(path), `byte ${at}`).toThrow(/line \d does not match its checksum/);
  }
});

test('a line that is missing, repeated or out of place is damage', () => {
  const { path, bytes } = written();
  const [a, b, c] = bytes.toString().split(/(?<=\n)/);
  for (const lines of [
    [a, c],
    [a, a, b, c],
    [a, c, b],
  ]) {
    writeFileSync(path, lines.join(''));
    expect(() => Log.read(path)).toThrow('line 2 does not match');
  }
});
