import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import type { Fields, Transaction } from '../../engine/transaction.ts';
import { sum } from '../../values/money.ts';
import { humanize, plural, wholeNumber } from '../../values/text.ts';
import { moveStock, openLevel } from '../inventory/movements.ts';
import { MAX_QUANTITY } from '../inventory/records.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { returnableUnits } from './lookups.ts';
import {
  customerReturn,
  DISPOSITIONS,
  type Disposition,
  RETURN_LIFE_CYCLE,
  type Return,
  type ReturnStatus,
} from './records.ts';

const MAX_LINES = 300;

const id = z.string();
const quantity = wholeNumber(1, MAX_QUANTITY);
const note = newStaffNote.optional();
const { reason, comment, fileIds, rejection } = customerReturn.shape;

export const requestReturn = defineCommand({
  name: 'returns.create',
  description: "Enter a customer's request to send back shipped units that are in no other return or warranty claim.",
  permission: 'returns.write',
  route: { method: 'POST', path: '/returns' },
  kind: 'returns',
  creates: true,
  input: z.strictObject({
    orderId: id,
    lines: z
      .array(z.strictObject({ variantId: id, quantity }))
      .min(1, 'Return at least one unit.')
      .max(MAX_LINES),
    reason,
    comment: comment.optional(),
    fileIds: fileIds.optional(),
    locationId: id.optional().describe("By default, the order's own location"),
  }),
  run(tx, { orderId, lines, reason, comment = '', fileIds = [], locationId }) {
    tx.checkExist('orders', 'orderId', [orderId]);
    tx.checkExist('files', 'fileIds', fileIds);
    tx.checkExist('locations', 'locationId', [locationId]);
    const order = tx.get('orders', orderId);
    const position = ({ variantId }: { variantId: string }): number =>
      order.lines.findIndex((line) => line.variantId === variantId);
    for (const [index, line] of lines.entries()) {
      const refuse = (field: string, why: string): Refusal => invalid({ [`lines.${index}.${field}`]: why });
      const title = labelOf(tx.state, line.variantId);
      if (position(line) < 0) throw refuse('variantId', `${title} is not in this order.`);
      if (lines.findIndex(({ variantId }) => variantId === line.variantId) < index)
        throw refuse('variantId', `List ${title} only once.`);
      const left = returnableUnits(tx.state, order, line.variantId);
      if (line.quantity > left)
        throw refuse(
          'quantity',
          `${plural(left, 'unit')} of ${title} can be returned: those shipped and in no other return or warranty claim.`,
        );
    }
    return tx.insert('returns', {
      ...{ orderId, status: 'requested', locationId: locationId ?? order.locationId },
      // In the order's own sequence, so that the same request is the same record however it was listed.
      lines: lines
        .toSorted((a, b) => position(a) - position(b))
        .map((line) => ({ ...line, restock: 0, quarantine: 0, scrap: 0 })),
      ...{ reason, comment, fileIds, rejection: null, note: '' },
    }).id;
  },
  summarize: ({ orderId, lines }, state) =>
    `Opened a return of ${plural(sum(lines.map((line) => line.quantity)), 'unit')} from ${labelOf(state, orderId)}`,
});

export const updateReturn = defineCommand({
  name: 'returns.update',
  description: 'Add a staff note to a return, or change its attached files.',
  permission: 'returns.write',
  route: { method: 'PATCH', path: '/returns/:id' },
  kind: 'returns',
  versioned: 'record',
  input: z.strictObject({ id, note, fileIds: fileIds.optional() }),
  run(tx, { id, ...changes }) {
    tx.checkExist('files', 'fileIds', changes.fileIds);
    return tx.update('returns', id, changes).id;
  },
  summarize: ({ id }, state) => `Updated the return ${labelOf(state, id)}`,
});

function advance(tx: Transaction, id: string, status: ReturnStatus, changes: Partial<Fields<'returns'>>): Return {
  checkTransition(RETURN_LIFE_CYCLE, 'return', tx.get('returns', id).status, status);
  return tx.update('returns', id, { ...changes, status });
}

const transition = (verb: string, description: string) =>
  ({
    name: `returns.${verb}`,
    description,
    permission: 'returns.write',
    route: { method: 'POST', path: `/returns/:id/${verb}` },
    kind: 'returns',
    versioned: 'record',
  }) as const;

const plainTransition = (verb: string, status: ReturnStatus, description: string) =>
  defineCommand({
    ...transition(verb, description),
    input: z.strictObject({ id, note }),
    run: (tx, { id, note }) => advance(tx, id, status, { note }).id,
    summarize: ({ id }, state) => `Marked the return ${labelOf(state, id)} as ${humanize(status).toLowerCase()}`,
  });

export const approveReturn = plainTransition('approve', 'approved', 'Let the customer send a requested return.');
export const shipReturn = plainTransition('ship', 'in_transit', 'Record that an approved return is on its way to us.');
export const receiveReturn = plainTransition(
  'receive',
  'received',
  'Record that a return in transit has arrived. Stock moves only on completion.',
);
export const cancelReturn = plainTransition('cancel', 'cancelled', 'Call off a return that has not arrived.');

export const rejectReturn = defineCommand({
  ...transition('reject', 'Turn down a requested return.'),
  input: z.strictObject({ id, reason: rejection.unwrap(), note }),
  run: (tx, { id, reason, note }) => advance(tx, id, 'rejected', { rejection: reason, note }).id,
  summarize: ({ id, reason }, state) => `Rejected the return ${labelOf(state, id)}: ${humanize(reason).toLowerCase()}`,
});

/** Scrap never comes back on hand, and an untracked variant has no stock to move. */
function takeBackStock(tx: Transaction, { id: recordId, locationId, lines }: Return): void {
  for (const { variantId, restock, quarantine } of lines) {
    if (restock + quarantine === 0 || !tx.get('variants', variantId).tracked) continue;
    const level = openLevel(tx, variantId, locationId);
    if (restock) moveStock(tx, level.id, { reason: 'restocked', changes: { onHand: restock }, recordId });
    const changes = { onHand: quarantine, qualityControl: quarantine };
    if (quarantine) moveStock(tx, level.id, { reason: 'quarantined', changes, recordId });
  }
}

export const completeReturn = defineCommand({
  ...transition(
    'complete',
    'Complete a received return, with a disposition for every unit. Restocked units become available, quarantined ones go to quality control, and scrap stays out of stock. Nothing is refunded.',
  ),
  input: z.strictObject({
    id,
    dispositions: z
      .array(
        z.strictObject({
          variantId: id,
          disposition: z.enum(DISPOSITIONS, `Choose a disposition: ${DISPOSITIONS.join(', ')}.`),
          quantity: quantity.optional().describe('By default, the whole line'),
        }),
      )
      .max(MAX_LINES * DISPOSITIONS.length)
      .optional(),
    note,
  }),
  run(tx, { id, dispositions = [], note }) {
    const { lines } = advance(tx, id, 'completed', { note });
    const stray = dispositions.find(({ variantId }) => !lines.some((line) => line.variantId === variantId));
    if (stray) throw invalid({ dispositions: `${labelOf(tx.state, stray.variantId)} is not in this return.` });
    const decided = lines.map((line) => {
      const own = dispositions.filter(({ variantId }) => variantId === line.variantId);
      const units = (wanted: Disposition): number =>
        sum(own.map((each) => (each.disposition === wanted ? (each.quantity ?? line.quantity) : 0)));
      const covered = sum(DISPOSITIONS.map(units));
      const count = `${labelOf(tx.state, line.variantId)} has ${plural(line.quantity, 'unit')} in this return, and dispositions for ${covered}.`;
      if (covered > line.quantity) throw invalid({ dispositions: count });
      if (covered < line.quantity)
        throw new Refusal('POLICY_REJECTED', `Every unit needs a disposition: restock, quarantine or scrap. ${count}`);
      return { ...line, restock: units('restock'), quarantine: units('quarantine'), scrap: units('scrap') };
    });
    takeBackStock(tx, tx.update('returns', id, { lines: decided }));
    return id;
  },
  summarize: ({ id }, state) => `Completed the return ${labelOf(state, id)}`,
});
