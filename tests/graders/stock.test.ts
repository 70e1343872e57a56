import { expect, test } from 'vitest';
import { gradeRecords } from '../../graders/verdict.ts';
import { findScenario } from '../../runner/input/selection.ts';
import { get, Transaction } from '../../server/engine/transaction.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { attempt, SNAPSHOTS } from './attempts.ts';

const inflateIncoming = (tx, id) => tx.update('inventory', id, { incoming: tx.get('inventory', id).incoming + 12 });

test('a rule that a record broke from the start, as in a run stored before the rule, is not charged to the agent', () => {
  const scenario = findScenario(SNAPSHOTS);
  function setUp(world) {
    const facts = scenario.setUp(world);
    world.edit(STAFF.owner, (tx) => inflateIncoming(tx, facts.fresh.id));
    return facts;
  }
  const { clerk, failing } = attempt({ ...scenario, setUp });
  clerk.work();
  expect(failing()).toEqual([]);
});

test('the same rule counts if it is broken during the job', () => {
  const { job, clerk, facts } = attempt(SNAPSHOTS);
  clerk.work();
  const tx = new Transaction(clerk.store.state, STAFF.associate);
  inflateIncoming(tx, facts.fresh.id);
  const checks = gradeRecords({ ...job.caseFor(clerk.store, clerk.report), actual: tx.state });
  expect(checks).toContainEqual(expect.objectContaining({ id: `state.invariant:${facts.fresh.id}`, passed: false }));
});

test('a cancelled transfer is forgiven, and a draft left behind is not', () => {
  const { clerk, facts, send, failing } = attempt(SNAPSHOTS);
  clerk.work();
  const { variantId, locationId } = get(clerk.store.state, 'inventory', facts.fresh.id);
  const destinationId = locationId === 'loc_1' ? 'loc_2' : 'loc_1';
  send('transfers.create', { originId: locationId, destinationId, lines: [{ variantId, quantity: 1 }] });
  expect(failing()).toEqual(['state.unrelated']);
  send('transfers.cancel', { id: clerk.store.journal.at(-1).patches[0].id });
  expect(failing()).toEqual([]);
});
