import type { z } from 'zod';
import { type Step, step } from '../../server/engine/command.ts';
import { moveBetweenStates, startStocking } from '../../server/store/inventory/commands.ts';
import { levelAt, levelsOf } from '../../server/store/inventory/lookups.ts';
import { createTransfer, sendTransfer } from '../../server/store/inventory/transfer-commands.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { ordersFor } from '../../server/store/orders/lookups.ts';
import type { State } from '../../server/store/state.ts';
import { humanize } from '../../server/values/text.ts';
import type { Admin } from './admin.ts';
import { asLines, type Wanted } from './orders.ts';
import { idAfter, QUIETLY, type World } from './world.ts';

export { availableOf } from '../../server/store/inventory/lookups.ts';
export type { MANUAL_REASONS } from '../../server/store/inventory/records.ts';
export { addKit } from '../../server/store/manufacturing/seed.ts';

type StockState = z.input<typeof moveBetweenStates.input>['from'];

export const moveUnits = (id: string, quantity: number, from: StockState, to: StockState): Step =>
  step(moveBetweenStates, { id, from, to, quantity });

export async function moveInAdmin(
  admin: Admin,
  shelf: Parameters<Admin['openShelf']>[0],
  quantity: number,
  from: StockState,
  to: StockState,
): Promise<void> {
  await admin.openShelf(shelf);
  await admin.press('Set aside or release');
  await admin.fill({ Units: quantity });
  await admin.select('From', humanize(from));
  await admin.select('To', humanize(to));
  await admin.save('Move units');
}

/** The quality lead takes some of a level's available units out of sale. */
export function setAside(world: World, id: string, quantity: number, to: StockState): void {
  world.run(STAFF.quality, moveBetweenStates, { id, from: 'available', to, quantity });
}

/** The id of a variant's level at a location, which starts to stock it if need be. */
export const stockAt = (world: World, variantId: string, locationId: string): string =>
  levelAt(world.state, variantId, locationId)?.id ??
  world.run(STAFF.warehouse, startStocking, { variantId, locationId }, QUIETLY);

/** Whether none of a variant is on its way, to us or to a customer. */
export const isSettled = (state: State, variantId: string): boolean =>
  levelsOf(state, variantId).every(({ incoming }) => incoming === 0) &&
  ordersFor(state, variantId).every(({ status }) => status === 'delivered' || status === 'cancelled');

export interface Place {
  id: string;
  name: string;
}

/** What goes on one transfer. */
export interface Load {
  from: Place;
  to: Place;
  lines: Wanted[];
}

export const transferSteps = (state: State, loads: readonly Load[]): Step[] =>
  loads.flatMap(({ from, to, lines }, index) => [
    step(createTransfer, { originId: from.id, destinationId: to.id, lines: asLines(lines) }),
    step(sendTransfer, { id: idAfter(state.transfers, index) }),
  ]);

export async function enterLines(admin: Admin, lines: readonly Wanted[]): Promise<void> {
  const titles = lines.map(({ title }) => title);
  await admin.pick('Add variants', titles);
  for (const { title, quantity } of lines) await admin.fill({ [`Quantity: ${title}`]: quantity });
}

export async function sendLoad(admin: Admin, { from, to, lines }: Load): Promise<void> {
  await admin.go('Transfers');
  await admin.follow('Create transfer');
  await admin.select('From', from.name);
  await admin.select('To', to.name);
  await enterLines(admin, lines);
  await admin.save('Save draft');
  await admin.press('Send');
  await admin.save('Send transfer');
}
