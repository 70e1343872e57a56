import { type Step, step } from '../../server/engine/command.ts';
import { createTransfer, sendTransfer } from '../../server/store/inventory/transfer-commands.ts';
import type { State } from '../../server/store/state.ts';
import type { Admin } from './admin.ts';
import { asLines, type Wanted } from './orders.ts';
import { idAfter } from './world.ts';

export { availableOf } from '../../server/store/inventory/lookups.ts';
export type { MANUAL_REASONS } from '../../server/store/inventory/records.ts';
export { addKit } from '../../server/store/manufacturing/seed.ts';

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
  await admin.pick(
    'Add variants',
    lines.map(({ title }) => title),
  );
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
