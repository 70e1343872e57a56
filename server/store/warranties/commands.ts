import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import type { Fields, Transaction } from '../../engine/transaction.ts';
import { humanize, plural, wholeNumber } from '../../values/text.ts';
import { MAX_QUANTITY } from '../inventory/records.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { returnableUnits } from '../returns/lookups.ts';
import { monthsOfCover } from './lookups.ts';
import { CLAIM_LIFE_CYCLE, type ClaimStatus, claim } from './records.ts';

const note = newStaffNote.optional();
const id = z.string();
const { problem, fileIds, denial, resolution } = claim.shape;

export const submitClaim = defineCommand({
  name: 'claims.create',
  description:
    "Enter a customer's warranty claim on an item of a delivered order. A claim is taken even if its cover has ended.",
  permission: 'claims.write',
  route: { method: 'POST', path: '/claims' },
  kind: 'claims',
  creates: true,
  input: z.strictObject({
    orderId: id,
    variantId: id,
    quantity: wholeNumber(1, MAX_QUANTITY).optional().describe('By default, 1'),
    problem,
    fileIds: fileIds.optional(),
  }),
  run(tx, { orderId, variantId, quantity = 1, problem, fileIds = [] }) {
    tx.checkExist('orders', 'orderId', [orderId]);
    tx.checkExist('files', 'fileIds', fileIds);
    const order = tx.get('orders', orderId);
    const title = labelOf(tx.state, variantId);
    if (!order.lines.some((line) => line.variantId === variantId))
      throw invalid({ variantId: `${title} is not in this order.` });
    if (!order.deliveredAt) throw new Refusal('CONFLICT', 'Cover starts on delivery, and this order is not delivered.');
    const left = returnableUnits(tx.state, order, variantId);
    if (quantity > left)
      throw invalid({
        quantity: `${plural(left, 'unit')} of ${title} can be claimed: those shipped, in no return or open claim, and not yet refunded or replaced under warranty.`,
      });
    return tx.insert('claims', {
      ...{ orderId, variantId, quantity, months: monthsOfCover(tx.state, variantId), problem, fileIds },
      ...{ status: 'submitted', denial: null, resolution: null, note: '' },
    }).id;
  },
  summarize: ({ orderId, variantId }, state) =>
    `Entered a warranty claim on ${labelOf(state, variantId)} from ${labelOf(state, orderId)}`,
});

function advance(tx: Transaction, id: string, status: ClaimStatus, changes: Partial<Fields<'claims'>>): string {
  checkTransition(CLAIM_LIFE_CYCLE, 'claim', tx.get('claims', id).status, status);
  return tx.update('claims', id, { ...changes, status }).id;
}

const onClaim = { permission: 'claims.write', kind: 'claims', versioned: 'record' } as const;

export const approveClaim = defineCommand({
  ...onClaim,
  name: 'claims.approve',
  description: 'Accept a submitted claim. No stock or money moves.',
  route: { method: 'POST', path: '/claims/:id/approve' },
  input: z.strictObject({ id, note }),
  run: (tx, { id, note }) => advance(tx, id, 'approved', { note }),
  summarize: ({ id }, state) => `Approved the claim ${labelOf(state, id)}`,
});

export const denyClaim = defineCommand({
  ...onClaim,
  name: 'claims.deny',
  description: 'Turn down a submitted claim, with a reason. That is final.',
  route: { method: 'POST', path: '/claims/:id/deny' },
  input: z.strictObject({ id, reason: denial.unwrap(), note }),
  run: (tx, { id, reason, note }) => advance(tx, id, 'denied', { denial: reason, note }),
  summarize: ({ id, reason }, state) => `Denied the claim ${labelOf(state, id)}: ${humanize(reason).toLowerCase()}`,
});

export const completeClaim = defineCommand({
  ...onClaim,
  name: 'claims.complete',
  description:
    'Close an approved claim with how it was resolved. The replacement order or the refund is a separate act.',
  route: { method: 'POST', path: '/claims/:id/complete' },
  input: z.strictObject({ id, resolution: resolution.unwrap(), note }),
  run: (tx, { id, ...changes }) => advance(tx, id, 'completed', changes),
  summarize: ({ id, resolution }, state) => `Completed the claim ${labelOf(state, id)} with a ${resolution}`,
});
