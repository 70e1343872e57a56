import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { plural } from '../../values/text.ts';
import { bulkItems } from '../catalog/bulk.ts';
import { labelOf } from '../labels.ts';
import { setSafetyStock } from './commands.ts';
import { confirmHold, releaseHold, updateHold } from './hold-commands.ts';
import { hold } from './records.ts';

export const bulkSetSafetyStock = defineCommand({
  name: 'inventory.bulkUpdate',
  description: 'Give several stock levels the same safety stock, all or nothing.',
  permission: 'inventory.write',
  route: { method: 'POST', path: '/inventory/bulk' },
  kind: 'inventory',
  versioned: 'items',
  input: z.strictObject({ items: bulkItems({}), safetyStock: setSafetyStock.input.shape.safetyStock }),
  run: (tx, { items, safetyStock }) => items.map(({ id }) => tx.update('inventory', id, { safetyStock }).id),
  summarize: ({ items, safetyStock }) =>
    `Set the safety stock of ${plural(items.length, 'stock level')} to ${safetyStock}`,
});

const MOVES = { confirmed: confirmHold, released: releaseHold };

export const bulkUpdateHolds = defineCommand({
  name: 'holds.bulkUpdate',
  description: 'Confirm or release several holds, or give them a new last day, all or nothing.',
  permission: 'inventory.write',
  route: { method: 'POST', path: '/holds/bulk' },
  kind: 'holds',
  versioned: 'items',
  input: z.strictObject({
    items: bulkItems({}),
    status: z.enum(['confirmed', 'released']).optional(),
    expiresOn: hold.shape.expiresOn.optional(),
  }),
  run(tx, { items, status, expiresOn }) {
    if (!status === !expiresOn) throw invalid({ status: 'Give either status or expiresOn.' });
    return items.map(({ id }) => {
      try {
        if (status) MOVES[status].run(tx, { id });
        else updateHold.run(tx, { id, expiresOn });
        return id;
      } catch (error) {
        if (!(error instanceof Refusal) || error.details.fields) throw error;
        throw new Refusal(error.code, `${labelOf(tx.state, id)}: ${error.message}`);
      }
    });
  },
  summarize: ({ items, status }) =>
    `${status ? { confirmed: 'Confirmed', released: 'Released' }[status] : 'Changed the last day of'} ${plural(items.length, 'hold')}`,
});
