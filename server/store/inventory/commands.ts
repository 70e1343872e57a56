import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { humanize, line, requiredLine, signed, wholeNumber } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { levelAt, lineForEvent } from './lookups.ts';
import { moveStock, openLevel, removeLevel } from './movements.ts';
import { MANUAL_REASONS, MAX_QUANTITY } from './records.ts';

const id = z.string();
const quantity = wholeNumber(0, MAX_QUANTITY);
const reason = z.enum(MANUAL_REASONS, `Choose a reason: ${MANUAL_REASONS.join(', ')}.`);
const note = line(200).optional().describe('For staff only');

export const setStock = defineCommand({
  name: 'inventory.set',
  description: 'Replace the quantity on hand. The count version stays as it is.',
  permission: 'inventory.write',
  route: { method: 'PUT', path: '/inventory/:id' },
  kind: 'inventory',
  versioned: 'record',
  input: z.strictObject({ id, onHand: quantity, reason, note }),
  run(tx, { id, onHand, ...why }) {
    const change = onHand - tx.get('inventory', id).onHand;
    if (change !== 0) moveStock(tx, id, { ...why, changes: { onHand: change } });
    return id;
  },
  summarize: ({ id, onHand }, state) => `Set ${labelOf(state, id)} to ${onHand} on hand`,
});

export const adjustStock = defineCommand({
  name: 'inventory.adjust',
  description:
    'Add to or take from the quantity on hand. An event id is applied once per level; a repeat changes nothing.',
  permission: 'inventory.write',
  route: { method: 'POST', path: '/inventory/:id/adjustments' },
  kind: 'inventory',
  input: z.strictObject({
    id,
    delta: wholeNumber(-MAX_QUANTITY, MAX_QUANTITY).refine((delta) => delta !== 0, 'Enter a change other than 0.'),
    reason,
    eventId: requiredLine(64).optional(),
    note,
  }),
  run(tx, { id, delta, ...why }) {
    const repeat = why.eventId && lineForEvent(tx.state, id, why.eventId);
    if (!repeat) moveStock(tx, id, { ...why, changes: { onHand: delta } });
    return id;
  },
  summarize: ({ id, delta, eventId }, state) =>
    eventId && lineForEvent(state, id, eventId)
      ? `Event ${eventId} was already recorded for ${labelOf(state, id)}, so nothing changed`
      : `Adjusted ${labelOf(state, id)} by ${signed(delta)}${eventId ? ` for event ${eventId}` : ''}`,
});

export const recordCount = defineCommand({
  name: 'inventory.snapshot',
  description:
    "Take over a warehouse count. It replaces the quantity on hand only if its count version is higher than the level's.",
  permission: 'inventory.write',
  route: { method: 'POST', path: '/inventory/:id/snapshots' },
  kind: 'inventory',
  versioned: 'optional',
  input: z.strictObject({ id, onHand: quantity, countVersion: wholeNumber(0, 1_000_000_000) }),
  run(tx, { id, onHand, countVersion }) {
    const level = tx.get('inventory', id);
    if (countVersion <= level.countVersion) {
      throw new Refusal(
        'STALE_SNAPSHOT',
        `Count version ${countVersion} is not newer than count version ${level.countVersion}, which ${labelOf(tx.state, id)} already has. On hand stays at ${level.onHand}.`,
      );
    }
    moveStock(tx, id, { reason: 'count', countVersion, changes: { onHand: onHand - level.onHand } });
    return id;
  },
  summarize: ({ id, onHand, countVersion }, state) =>
    `Recorded a count of ${onHand} for ${labelOf(state, id)} at count version ${countVersion}`,
});

export const STOCK_STATES = ['available', 'damaged', 'qualityControl'] as const;

export const moveBetweenStates = defineCommand({
  name: 'inventory.move',
  description: 'Move units between available, damaged and quality control. The quantity on hand stays the same.',
  permission: 'inventory.write',
  route: { method: 'POST', path: '/inventory/:id/moves' },
  kind: 'inventory',
  input: z.strictObject({
    id,
    from: z.enum(STOCK_STATES),
    to: z.enum(STOCK_STATES),
    quantity: wholeNumber(1, MAX_QUANTITY),
    note,
  }),
  run(tx, { id, from, to, quantity, note }) {
    if (from === to) throw invalid({ to: 'Choose a state other than the one the units are in.' });
    const changes = {
      ...(from !== 'available' && { [from]: -quantity }),
      ...(to !== 'available' && { [to]: quantity }),
    };
    moveStock(tx, id, { reason: to === 'available' ? 'released' : 'set_aside', changes, note });
    return id;
  },
  summarize: ({ id, to, quantity }, state) =>
    `Moved ${quantity} of ${labelOf(state, id)} to ${humanize(to).toLowerCase()}`,
});

export const setSafetyStock = defineCommand({
  name: 'inventory.update',
  description: 'Set the safety stock: the available units that a location keeps for itself rather than transfer.',
  permission: 'inventory.write',
  route: { method: 'PATCH', path: '/inventory/:id' },
  kind: 'inventory',
  versioned: 'record',
  input: z.strictObject({ id, safetyStock: quantity }),
  run: (tx, { id, safetyStock }) => tx.update('inventory', id, { safetyStock }).id,
  summarize: ({ id, safetyStock }, state) => `Set the safety stock of ${labelOf(state, id)} to ${safetyStock}`,
});

export const startStocking = defineCommand({
  name: 'inventory.create',
  description:
    'Start stocking a tracked variant at a location. Open orders there commit their units, and any that the opening stock lacks show as a shortfall.',
  permission: 'inventory.write',
  route: { method: 'POST', path: '/inventory' },
  kind: 'inventory',
  creates: true,
  input: z.strictObject({ variantId: id, locationId: id, onHand: quantity.optional() }),
  run(tx, { variantId, locationId, onHand = 0 }) {
    tx.checkExist('variants', 'variantId', [variantId]);
    tx.checkExist('locations', 'locationId', [locationId]);
    const existing = levelAt(tx.state, variantId, locationId);
    if (existing) throw new Refusal('CONFLICT', `This variant is already stocked there (${existing.id}).`);
    return openLevel(tx, variantId, locationId, onHand).id;
  },
  summarize: ({ variantId, locationId }, state) =>
    `Started stocking ${labelOf(state, variantId)} at ${labelOf(state, locationId)}`,
});

export const stopStocking = defineCommand({
  name: 'inventory.delete',
  description:
    'Stop stocking a variant at a location where none is on hand, incoming or in an open transfer. Its ledger stays.',
  permission: 'inventory.write',
  route: { method: 'DELETE', path: '/inventory/:id' },
  kind: 'inventory',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    removeLevel(tx, tx.get('inventory', id));
    return null;
  },
  summarize: ({ id }, state) => `Stopped stocking ${labelOf(state, id)}`,
});
