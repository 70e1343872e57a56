import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { checkTracked, checkVariantLines, inCatalogOrder, variantLines } from '../purchasing/variant-lines.ts';
import type { State } from '../state.ts';
import { activeBillsFor, isMadeFrom } from './lookups.ts';
import { BILL_LIFE_CYCLE, type Part, part } from './records.ts';

const id = z.string();
const note = newStaffNote.optional();
const parts = variantLines({ quantity: part.shape.quantity }).min(1, 'Add at least one part.');

function checkNoLoop(state: State, variantId: string, parts: readonly Part[]): void {
  for (const [index, each] of parts.entries()) {
    if (!isMadeFrom(state, each.variantId, variantId)) continue;
    const [inner, outer] = [each.variantId, variantId].map((id) => labelOf(state, id));
    const cause = each.variantId === variantId ? '' : `${inner} is built from ${outer}. `;
    throw invalid({ [`parts.${index}.variantId`]: `${cause}A variant cannot be a part of itself.` });
  }
}

function partsFor(tx: Transaction, variantId: string, wanted: Part[]): Part[] {
  checkVariantLines(tx, 'parts', wanted);
  checkNoLoop(tx.state, variantId, wanted);
  return inCatalogOrder(wanted);
}

function draftOnly(tx: Transaction, id: string, what: string): void {
  const { status } = tx.get('billsOfMaterials', id);
  if (status !== 'draft') throw new Refusal('CONFLICT', `This bill is ${status}, and only a draft can ${what}.`);
}

export const createBill = defineCommand({
  name: 'billsOfMaterials.create',
  description: 'Draft a bill of materials: the parts that go into one unit of a variant.',
  permission: 'manufacturing.write',
  route: { method: 'POST', path: '/bills-of-materials' },
  kind: 'billsOfMaterials',
  creates: true,
  input: z.strictObject({ variantId: id, parts, note }),
  run(tx, { variantId, parts, note = '' }) {
    checkTracked(tx, 'variantId', variantId);
    return tx.insert('billsOfMaterials', { variantId, status: 'draft', parts: partsFor(tx, variantId, parts), note })
      .id;
  },
  summarize: ({ variantId }, state) => `Drafted a bill of materials for ${labelOf(state, variantId)}`,
});

export const updateBill = defineCommand({
  name: 'billsOfMaterials.update',
  description: "Replace a draft bill's parts, or add a staff note to any bill.",
  permission: 'manufacturing.write',
  route: { method: 'PATCH', path: '/bills-of-materials/:id' },
  kind: 'billsOfMaterials',
  versioned: 'record',
  input: z.strictObject({ id, parts: parts.optional(), note }),
  run(tx, { id, parts, note }) {
    if (parts) draftOnly(tx, id, 'have its parts changed');
    const { variantId } = tx.get('billsOfMaterials', id);
    return tx.update('billsOfMaterials', id, { parts: parts && partsFor(tx, variantId, parts), note }).id;
  },
  summarize: ({ id }, state) => `Edited the bill of materials ${labelOf(state, id)}`,
});

export const deleteBill = defineCommand({
  name: 'billsOfMaterials.delete',
  description: 'Delete a draft bill of materials.',
  permission: 'manufacturing.write',
  route: { method: 'DELETE', path: '/bills-of-materials/:id' },
  kind: 'billsOfMaterials',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    draftOnly(tx, id, 'be deleted');
    tx.remove('billsOfMaterials', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the bill of materials ${labelOf(state, id)}`,
});

export const activateBill = defineCommand({
  name: 'billsOfMaterials.activate',
  description: "Activate a draft bill, which freezes its parts. The variant's active bill, if any, becomes obsolete.",
  permission: 'manufacturing.write',
  route: { method: 'POST', path: '/bills-of-materials/:id/activate' },
  kind: 'billsOfMaterials',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const { status, variantId, parts } = tx.get('billsOfMaterials', id);
    checkTransition(BILL_LIFE_CYCLE, 'bill', status, 'active');
    checkNoLoop(tx.state, variantId, parts);
    for (const old of activeBillsFor(tx.state, variantId))
      tx.update('billsOfMaterials', old.id, { status: 'obsolete' });
    return tx.update('billsOfMaterials', id, { status: 'active' }).id;
  },
  summarize: ({ id }, state) => `Activated ${labelOf(state, id)}`,
});

export const retireBill = defineCommand({
  name: 'billsOfMaterials.retire',
  description: 'Make an active bill obsolete, for good. Its open work orders can still be finished.',
  permission: 'manufacturing.write',
  route: { method: 'POST', path: '/bills-of-materials/:id/retire' },
  kind: 'billsOfMaterials',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    checkTransition(BILL_LIFE_CYCLE, 'bill', tx.get('billsOfMaterials', id).status, 'obsolete');
    return tx.update('billsOfMaterials', id, { status: 'obsolete' }).id;
  },
  summarize: ({ id }, state) => `Made ${labelOf(state, id)} obsolete`,
});
