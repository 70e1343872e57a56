import { Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { listOf } from '../../values/text.ts';
import { moveStock, removeLevel, startLevel } from '../inventory/movements.ts';
import { availableIn, type Level } from '../inventory/records.ts';
import { type Matcher, nameKey } from './matching.ts';
import { type Notes, quoted, type Sheet, type SheetStock } from './sheet.ts';

/** Books a file's quantities. `chosenId` is where they go if the file names no location, or only one that the store lacks. */
export function stockImporter(
  tx: Transaction,
  sheet: Sheet,
  matcher: Matcher,
  notes: Notes,
  chosenId: string | undefined,
): (variantId: string, stock: SheetStock) => void {
  const locations = rows(tx.state.locations);
  const byName = new Map(locations.flatMap(({ id, code, name }) => [code, name].map((each) => [nameKey(each), id])));
  const named = new Set(
    sheet.products.flatMap(({ variants }) =>
      variants.flatMap(({ stock }) => stock.map(({ location }) => nameKey(location ?? ''))),
    ),
  );
  const booked = new Map<string, number>();

  function locationOf({ location }: SheetStock, levels: readonly Level[]): string {
    const id = location
      ? (byName.get(nameKey(location)) ?? (named.size === 1 ? chosenId : undefined))
      : (chosenId ??
        (levels.length > 1 ? undefined : (levels[0]?.locationId ?? locations.find(({ closed }) => !closed)?.id)));
    if (id) return id;
    if (!location)
      throw new Refusal('VALIDATION', 'The variant is stocked at several locations. Choose one for the import.');
    const advice = named.size === 1 ? ' Choose one of them for the import.' : '';
    const known = listOf(locations.map(({ name }) => name));
    throw new Refusal('VALIDATION', `The store has no location ${quoted(location)}, only ${known}.${advice}`);
  }

  function book(variantId: string, stock: SheetStock): void {
    const { quantity, counts, current } = stock;
    const levels = matcher.levelsOf(variantId);
    const locationId = locationOf(stock, levels);
    const earlier = booked.get(`${variantId} ${locationId}`);
    if (earlier) throw new Refusal('VALIDATION', `Row ${earlier} has the same variant and location.`);
    booked.set(`${variantId} ${locationId}`, stock.row);

    const level = levels.find((each) => each.locationId === locationId);
    const spokenFor = level && counts === 'available' ? level.onHand - availableIn(level) : 0;
    const [before, after] = [level?.onHand ?? null, quantity === null ? null : Math.max(0, quantity) + spokenFor];
    if (before === after) return;
    if (current !== undefined && Math.max(0, current ?? 0) !== (before ?? 0)) {
      throw new Refusal(
        'CONFLICT',
        `The file expects ${current ?? 0} on hand, but there are ${before ?? 0} now. Export it again.`,
      );
    }
    if (!level) startLevel(tx, variantId, locationId, after ?? 0);
    else if (after === null) removeLevel(tx, level);
    else moveStock(tx, level.id, { reason: 'correction', changes: { onHand: after - level.onHand }, note: 'Imported' });
  }

  return (variantId, stock) => {
    if (stock.unchanged) return;
    if (!tx.get('variants', variantId).tracked) {
      if (stock.quantity)
        notes.warn(stock.row, stock.column, 'The variant is not tracked, so its quantity is left out.');
      return;
    }
    try {
      book(variantId, stock);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.error(stock.row, stock.column, error.message);
    }
  };
}
