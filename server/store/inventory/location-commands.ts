import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { line, requiredLine } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { nameKey } from '../sheets/matching.ts';
import type { State } from '../state.ts';
import { checkEmpty } from './closing.ts';
import { openLocations } from './lookups.ts';

const details = z.object({
  name: requiredLine(120),
  code: requiredLine(20).toUpperCase().describe('A short name, such as EAST'),
  city: line(120),
});

/** An inventory file may call a location by its name or its code, so neither may be another's. */
function checkNames(state: State, names: { name?: string; code?: string }, ownId?: string): void {
  for (const field of ['name', 'code'] as const) {
    const wanted = names[field];
    if (wanted === undefined) continue;
    const twin = rows(state.locations).find(
      ({ id, name, code }) => id !== ownId && [name, code].map(nameKey).includes(nameKey(wanted)),
    );
    if (twin) throw invalid({ [field]: `${twin.name} (${twin.code}) already goes by this.` });
  }
}

export const createLocation = defineCommand({
  name: 'locations.create',
  description: 'Add a location, which stocks nothing yet. It can be closed, but never deleted.',
  permission: 'locations.write',
  route: { method: 'POST', path: '/locations' },
  kind: 'locations',
  creates: true,
  input: z.strictObject(details.partial({ city: true }).shape),
  run(tx, { name, code, city = '' }) {
    checkNames(tx.state, { name, code });
    return tx.insert('locations', { name, code, city }).id;
  },
  summarize: ({ name }) => `Added the location ${name}`,
});

export const updateLocation = defineCommand({
  name: 'locations.update',
  description: "Change a location's name, code or city. Its stock and its work stay with it.",
  permission: 'locations.write',
  route: { method: 'PATCH', path: '/locations/:id' },
  kind: 'locations',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), ...details.partial().shape }),
  run(tx, { id, ...edits }) {
    checkNames(tx.state, edits, id);
    return tx.update('locations', id, edits).id;
  },
  summarize({ id, name }, state) {
    const before = labelOf(state, id);
    return name && name !== before ? `Renamed the location ${before} to ${name}` : `Edited the location ${before}`;
  },
});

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
