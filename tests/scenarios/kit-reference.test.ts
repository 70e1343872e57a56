import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as authoring from '../../scenarios/authoring/index.ts';
import { kitReference } from '../../scripts/kit-reference.mjs';

const { page, undocumented } = kitReference(authoring.commands);

test("the kit's reference is that of the source; `npm run docs` writes it", () => {
  expect(readFileSync('docs/kit.md', 'utf8')).toBe(page);
});

test('every public name has a doc comment', () => {
  expect(undocumented).toEqual([]);
});

test('the reference lists all that can be imported, and the members of each namespace', () => {
  const namespaces = Object.values(authoring).filter((each) => each[Symbol.toStringTag] === 'Module');
  const listed = [...page.matchAll(/^(?:\| `|### )(\w+)/gm)].map(([, name]) => name);
  expect(namespaces).toContain(authoring.orders);
  expect(
    [authoring, authoring.commands, ...namespaces].flatMap(Object.keys).filter((name) => !listed.includes(name)),
  ).toEqual([]);
});
