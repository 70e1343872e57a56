import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isLockedFor, lockFolder } from '../../../runner/system/lock.ts';
import { newFolder } from '../serve/data/server.ts';

const refusal = (pid) => `Taken by ${pid}`;

test.each(['server', 'run', 'review'])(
  'a %s keeps out a second writer until it lets go, however long the path',
  async (work) => {
    const folder = join(newFolder(), 'deep'.repeat(40));
    mkdirSync(folder);
    const release = await lockFolder(folder, work, refusal);
    await expect(lockFolder(folder, work, refusal)).rejects.toThrow(`Taken by ${process.pid}`);
    release();
    (await lockFolder(folder, work, refusal))();
    expect(readdirSync(folder)).toEqual([]);
  },
);

test("a run's folder needs no file system that holds sockets", async () => {
  const folder = newFolder();
  const release = await lockFolder(folder, 'run', refusal);
  expect(readdirSync(folder, { withFileTypes: true }).map((entry) => entry.isFile())).toEqual([true]);
  expect([await isLockedFor(folder, 'run'), await isLockedFor(folder, 'review')]).toEqual([true, false]);
  await expect(lockFolder(folder, 'review', refusal)).rejects.toThrow('Taken');
  release();
});

test('a lock that was left behind does not count, though its process id is in use again', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, `run-${process.pid}-abcdef.lock`), '');
  expect(await isLockedFor(folder, 'run')).toBe(false);
  (await lockFolder(folder, 'run', refusal))();
  expect(readdirSync(folder)).toEqual([]);
});
