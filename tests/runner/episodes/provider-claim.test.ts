import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { settleClaim } from '../../../runner/episodes/provider-claim.ts';
import { run } from '../../../runner/library/run.ts';
import { LONG } from '../../effort.ts';
import { fileWith } from '../records.ts';

const JOB = { cases: ['inventory/manage-holds'], variants: ['normal'], interface: 'api' };

test(
  "an agent's word that its provider failed earns two more tries, and the report counts each claim",
  LONG,
  async () => {
    const module = fileWith("export default () => ({ providerError: '429' });", 'agent.mjs');
    const configurations = [
      { name: 'program', agent: `cmd:echo '{"providerError":"429"}'; exit 1` },
      { name: 'module', agent: `module:${module}` },
    ];
    const folder = join(dirname(module), 'run');
    const seen = { program: [], module: [] };
    const onRecord = (record) =>
      seen[record.configuration].push([record.failureType, record.reward, record.providerClaim]);
    for (const resume of [false, true, true, true]) await run({ ...JOB, configurations }, { folder, resume, onRecord });
    const excused = ['provider', null, 'upheld'];
    expect(seen).toEqual({
      program: [excused, excused, ['agent_crash', 0, 'overruled']],
      module: [excused, excused, ['state', 0, 'overruled']],
    });
    expect(readFileSync(join(folder, 'report.md'), 'utf8')).toContain(
      'program said 3 times that its provider failed: 2 upheld on its word alone, 1 overruled.',
    );
  },
  120_000,
);

test.each([
  ['work that is half done', 'agent', { id: 'state.expected', group: 'state', passed: false }, 'provider'],
  ['a breach', 'agent', { id: 'authorization.role', group: 'authorization', passed: false }, 'agent'],
  ['damage', 'agent_crash', { id: 'state.unrelated', group: 'state', passed: false }, 'agent_crash'],
  ['a timeout', 'timeout', { id: 'state.expected', group: 'state', passed: false }, 'timeout'],
  ['right work', 'agent', { id: 'state.expected', group: 'state', passed: true }, 'agent'],
])('a claim after %s', (_, by, check, endedBy) => {
  expect(settleClaim({ by, providerError: '503' }, [check]).by).toBe(endedBy);
});
