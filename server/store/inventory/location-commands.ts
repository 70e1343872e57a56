import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { Refusal } from '../../engine/refusal.ts';
import { labelOf } from '../labels.ts';
import { checkEmpty } from './closing.ts';
import { openLocations } from './lookups.ts';

const onLocation = (verb: string) =>
  ({
    name: `locations.${verb}`,
    permission: 'inventory.write',
    route: { method: 'POST', path: `/locations/:id/${verb}` },
    kind: 'locations',
    versioned: 'record',
    input: z.strictObject({ id: z.string() }),
  }) as const;

export const closeLocation = defineCommand({
  ...onLocation('close'),
  description:
    'Close a location that has no stock, nothing on its way to it, and no open order, shipment, return, purchase order, work order or draft transfer.',
  run(tx, { id }) {
    const { name, closed } = tx.get('locations', id);
    if (closed) throw new Refusal('CONFLICT', `${name} is already closed.`);
    if (openLocations(tx.state).length === 1) throw new Refusal('CONFLICT', `${name} is the last open location.`);
    checkEmpty(tx.state, id);
    return tx.update('locations', id, { closed: true }).id;
  },
  summarize: ({ id }, state) => `Closed ${labelOf(state, id)}`,
});

export const reopenLocation = defineCommand({
  ...onLocation('reopen'),
  description: 'Open a closed location again.',
  run(tx, { id }) {
    const { name, closed } = tx.get('locations', id);
    if (!closed) throw new Refusal('CONFLICT', `${name} is already open.`);
    return tx.update('locations', id, { closed: false }).id;
  },
  summarize: ({ id }, state) => `Reopened ${labelOf(state, id)}`,
});
