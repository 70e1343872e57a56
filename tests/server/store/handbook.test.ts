import { expect, test } from 'vitest';
import { HANDBOOK } from '../../../server/store/registry.ts';

test("no area's policy is left out of the handbook", () => {
  const files = Object.values(import.meta.glob('../../../server/store/*/policies.ts', { eager: true }));
  const policies = files.flatMap((file) =>
    Object.entries(file).flatMap(([name, each]) => (name.endsWith('POLICIES') ? Object.values(each) : [])),
  );
  expect(policies.length).toBeGreaterThan(0);
  expect(policies.filter((policy) => !HANDBOOK.includes(policy))).toEqual([]);
});
