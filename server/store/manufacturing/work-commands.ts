import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { get, type Transaction } from '../../engine/transaction.ts';
import { humanize, plural } from '../../values/text.ts';
import { moveStock, openLevel } from '../inventory/movements.ts';
import { labelOf } from '../labels.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { partsAvailable } from './lookups.ts';
import { isOpenWork, WORK_LIFE_CYCLE, type WorkOrder, type WorkStatus, workOrder } from './records.ts';

const id = z.string();
const { quantity } = workOrder.shape;
const note = newStaffNote.optional();

/** The order, once its move to `status` is found legal. */
function movable(tx: Transaction, id: string, status: WorkStatus): WorkOrder {
  const order = tx.get('workOrders', id);
  checkTransition(WORK_LIFE_CYCLE, 'work order', order.status, status);
  return order;
}

const onRecord = { permission: 'manufacturing.write', kind: 'workOrders', versioned: 'record' } as const;

export const createWorkOrder = defineCommand({
  name: 'workOrders.create',
  description: 'Plan a build from an active bill of materials. It takes no parts until units are completed.',
  permission: 'manufacturing.write',
  route: { method: 'POST', path: '/work-orders' },
  kind: 'workOrders',
  creates: true,
  input: z.strictObject({ billId: id, locationId: id, quantity, note }),
  run(tx, { billId, locationId, quantity, note = '' }) {
    tx.checkExist('billsOfMaterials', 'billId', [billId]);
    tx.checkExist('locations', 'locationId', [locationId]);
    const { status } = tx.get('billsOfMaterials', billId);
    if (status !== 'active') {
      throw new Refusal('CONFLICT', `${labelOf(tx.state, billId)} is ${status}. Only an active bill can be built.`);
    }
    return tx.insert('workOrders', { billId, locationId, status: 'planned', quantity, completed: 0, note }).id;
  },
  summarize: ({ billId, quantity }, state) =>
    `Planned a work order for ${quantity} of ${labelOf(state, get(state, 'billsOfMaterials', billId).variantId)}`,
});

export const updateWorkOrder = defineCommand({
  ...onRecord,
  name: 'workOrders.update',
  description:
    "Change an open work order's target or, until a unit is completed, its location. Any work order takes a staff note. A target lowered to what is completed completes it.",
  route: { method: 'PATCH', path: '/work-orders/:id' },
  input: z.strictObject({ id, locationId: id.optional(), quantity: quantity.optional(), note }),
  run(tx, { id, ...edits }) {
    const order = tx.get('workOrders', id);
    const { locationId = order.locationId, quantity = order.quantity } = edits;
    tx.checkExist('locations', 'locationId', [locationId]);
    const moved = locationId !== order.locationId;
    if (!isOpenWork(order) && (moved || quantity !== order.quantity)) {
      const status = humanize(order.status).toLowerCase();
      throw new Refusal('CONFLICT', `This work order is ${humanize(status).toLowerCase()}, so it takes only a note.`);
    }
    if (moved && order.completed > 0)
      throw invalid({ locationId: 'Units have been completed there, so it must stay.' });
    if (quantity < order.completed) throw invalid({ quantity: `Enter at least the ${order.completed} completed.` });
    return tx.update('workOrders', id, { ...edits, ...(quantity === order.completed && { status: 'completed' }) }).id;
  },
  summarize: ({ id }, state) => `Edited the work order ${labelOf(state, id)}`,
});

export const deleteWorkOrder = defineCommand({
  ...onRecord,
  name: 'workOrders.delete',
  description: 'Delete a work order on which no unit has been completed.',
  route: { method: 'DELETE', path: '/work-orders/:id' },
  input: z.strictObject({ id }),
  run(tx, { id }) {
    if (tx.get('workOrders', id).completed > 0) {
      throw new Refusal('CONFLICT', 'Units have been completed on this work order, so it must stay.');
    }
    tx.remove('workOrders', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the work order ${labelOf(state, id)}`,
});

export const startWorkOrder = defineCommand({
  ...onRecord,
  name: 'workOrders.start',
  description: 'Start a planned work order.',
  route: { method: 'POST', path: '/work-orders/:id/start' },
  input: z.strictObject({ id }),
  run: (tx, { id }) => tx.update('workOrders', movable(tx, id, 'in_progress').id, { status: 'in_progress' }).id,
  summarize: ({ id }, state) => `Started ${labelOf(state, id)}`,
});

export const cancelWorkOrder = defineCommand({
  ...onRecord,
  name: 'workOrders.cancel',
  description: 'Cancel a work order. Once units are completed, lower its target instead.',
  route: { method: 'POST', path: '/work-orders/:id/cancel' },
  input: z.strictObject({ id }),
  run: (tx, { id }) => tx.update('workOrders', movable(tx, id, 'cancelled').id, { status: 'cancelled' }).id,
  summarize: ({ id }, state) => `Cancelled ${labelOf(state, id)}`,
});

export const completeUnits = defineCommand({
  ...onRecord,
  name: 'workOrders.complete',
  description:
    'Book finished units on a started work order, on top of those completed before and up to its target. Their parts leave stock and they enter it.',
  route: { method: 'POST', path: '/work-orders/:id/completions' },
  input: z.strictObject({ id, quantity: quantity.describe('The units finished now, not the total so far') }),
  run(tx, { id, quantity }) {
    const order = movable(tx, id, 'completed');
    const left = order.quantity - order.completed;
    if (quantity > left) throw invalid({ quantity: `Only ${plural(left, 'unit is', 'units are')} left to complete.` });
    const bill = tx.get('billsOfMaterials', order.billId);
    const move = (variantId: string, reason: 'consumed' | 'produced', onHand: number): void =>
      moveStock(tx, openLevel(tx, variantId, order.locationId).id, { reason, changes: { onHand }, recordId: id });
    for (const part of bill.parts) {
      const [needed, available] = [
        part.quantity * quantity,
        partsAvailable(tx.state, part.variantId, order.locationId),
      ];
      if (needed > available) {
        const [name, place] = [part.variantId, order.locationId].map((each) => labelOf(tx.state, each));
        throw new Refusal(
          'INSUFFICIENT_STOCK',
          `That takes ${needed} of ${name}, but ${place} has ${available} available.`,
        );
      }
      move(part.variantId, 'consumed', -needed);
    }
    move(bill.variantId, 'produced', quantity);
    const status = quantity === left ? 'completed' : 'partly_completed';
    return tx.update('workOrders', id, { completed: order.completed + quantity, status }).id;
  },
  summarize: ({ id, quantity }, state) => `Completed ${plural(quantity, 'unit')} on ${labelOf(state, id)}`,
});
