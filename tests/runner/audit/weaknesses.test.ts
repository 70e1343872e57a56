import { expect, test } from 'vitest';
import { auditGraders } from '../../../runner/audit/verify.ts';
import { weaknessesOf } from '../../../runner/audit/weaknesses.ts';
import { commands, defineScenario, step } from '../../../scenarios/authoring/index.ts';
import starter from '../../../scenarios/authoring/starter.ts';

const changed = (changes) => defineScenario({ ...starter, ...changes });
const weaknesses = (changes) => weaknessesOf(changed(changes), [1], [0, 1]);
const misjudged = async (changes, variants) =>
  (await auditGraders({ scenarios: [changed(changes)], variants, seeds: [1] })).filter((row) => row.result !== 'ok');
const withFacts = (more) => ({ setUp: (world) => ({ ...starter.setUp(world), ...more(world) }) });

test('the starter has no weakness and no misjudged control', async () => {
  expect(weaknesses({})).toEqual([]);
  expect(await misjudged({}, starter.variants)).toEqual([]);
});

let setUps = 0;

test.each([
  ['has no wrong solution,', { wrong: [] }],
  ['no wrong solution that fails in normal', { wrong: starter.wrong.slice(1) }],
  ['Nothing happens in retry_or_duplicate', { faults: undefined }],
  ['never fires', { faults: () => ({ retry_or_duplicate: [{ type: 'lost_reply', target: 'prod_1' }] }) }],
  ['instruction in stale differs', { instruction: ({ broken }) => `Write off ${broken}.` }],
  ['the id of a record in a trap', { instruction: ({ shelf }) => `Mind ${shelf.id}.` }],
  ['names prod_1, an internal id', { instruction: () => 'See prod_1.' }],
  ['what it is being tested on', { instruction: () => `Do ${starter.id}.` }],
  ['another job each time', withFacts(() => ({ sender: `Clerk ${setUps++}` }))],
  [
    'cannot be set up on seed 0. In normal on seed 0: There is nothing',
    withFacts((world) => world.random.pick(world.seed ? [{}] : [])),
  ],
  [
    'the very same steps and answer on all 2 seeds',
    { variants: ['normal'], expect: () => ({ steps: [step(commands.updateVariant, { id: 'var_3', price: '1.11' })] }) },
  ],
])('a weak scenario is told: %s', (problem, changes) => {
  expect(weaknesses(changes)).toMatchObject([{ problem: expect.stringContaining(problem) }]);
});

test('a scenario that leaves everything free is told to grade something', async () => {
  const free = (facts) => ({ ...starter.expect(facts), free: [{ id: facts.shelf.id, field: 'onHand' }] });
  expect(await misjudged({ expect: free }, ['normal'])).toMatchObject([{ advice: expect.stringContaining('`free`') }]);
});

test('a variant that a careless solution survives is told to have no teeth', async () => {
  expect(await misjudged({ faults: undefined }, ['retry_or_duplicate'])).toMatchObject([
    { control: 'sends it again after the timeout', advice: expect.stringContaining('no teeth') },
  ]);
});
