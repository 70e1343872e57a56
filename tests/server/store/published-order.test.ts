// What users store or call depends on these orders. Anything may be added, but what is listed keeps its name and its place.

import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../server/api/operations.ts';
import { ROLE_NAMES, ROLES } from '../../../server/store/office/roles.ts';
import { COMMANDS_BY_EXPORT, HANDBOOK, SEEDS } from '../../../server/store/registry.ts';
import { ALL_KINDS } from '../../../server/store/state.ts';
import published from './published-order.json' with { type: 'json' };

const known = (names, listed) => names.filter((name) => listed.includes(name));

test.each([
  ['kinds', ALL_KINDS],
  ['seeds', SEEDS.map(({ name }) => name)],
  ['policies', HANDBOOK.map(({ title }) => title)],
])('the %s that were published come first, in their order', (part, names) => {
  expect(names.slice(0, published[part].length)).toEqual(published[part]);
});

test('the operations of the API and of MCP keep their order', () => {
  const names = OPERATIONS.map(({ name }) => name);
  expect(known(names, published.operations)).toEqual(published.operations);
});

test('each name in `commands` stays with its command', () => {
  const names = Object.entries(COMMANDS_BY_EXPORT).map(([key, { name }]) => [key, name]);
  expect(Object.fromEntries(names)).toMatchObject(published.commands);
});

test.each(ROLE_NAMES)('the %s has the permissions that were published, and no other of them', (role) => {
  expect(known(ROLES[role].permissions, published.roles.owner)).toEqual(published.roles[role]);
});
