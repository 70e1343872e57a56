import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import * as areas from '../../../server/store/areas.ts';
import { PERMISSIONS } from '../../../server/store/office/roles.ts';
import { COMMANDS } from '../../../server/store/registry.ts';
import { ALL_KINDS, KINDS, registerKind } from '../../../server/store/state.ts';

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith('.ts') ? join(folder, name) : []));

test('every folder that defines an area is in the list', () => {
  const files = import.meta.glob('../../../server/store/*/index.ts', { eager: true });
  expect(new Set(Object.values(files).flatMap(Object.values))).toEqual(new Set(Object.values(areas)));
});

test("each command's permission and kind belong to an area", () => {
  expect(COMMANDS.filter(({ permission, kind }) => !PERMISSIONS[permission] || !KINDS[kind])).toEqual([]);
});

test('two kinds cannot share a prefix', () => {
  expect(() => registerKind('proposals', { ...KINDS.products })).toThrow('both have the prefix prod');
});

test('no area loads the registry, so any module can be the first to load', () => {
  const loaded = new Set([join('server/store/areas.ts')]);
  for (const file of loaded) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(
      /^(?:import|export) (?!type )[^;']* from '(\.[^']+)';/gm,
    ))
      loaded.add(join(dirname(file), path));
  }
  expect(loaded).toContain(join('server/engine/transaction.ts'));
  expect(loaded).not.toContain(join('server/store/registry.ts'));
});

test('the engine and the general graders name no kind of record', () => {
  const files = ['server/engine', 'graders/state', 'graders/route', 'graders/visual'].flatMap(sourcesIn);
  files.push('graders/authorization.ts', 'graders/cause.ts', 'graders/verdict.ts');
  const kind = `(?:${ALL_KINDS.join('|')})`;
  // In quotes, as a state's table, or as the key of a list.
  const named = new RegExp(
    `'${kind}'|\\b(?:state|start|baseline|expected|actual|end)\\.${kind}\\b|\\b${kind}: [[('{]`,
    'g',
  );
  const ofAnArea = /store\/[a-z-]+\/(?:records|queries|[a-z-]*commands)\.ts/g;
  const found = files.flatMap((file) => {
    // A comment may give one as an example.
    const source = readFileSync(file, 'utf8').replace(/^ *(?:\/\/|\/?\*).*/gm, '');
    return [...source.matchAll(named), ...source.matchAll(ofAnArea)].map(([text]) => `${file}: ${text}`);
  });
  expect(found).toEqual([]);
});
