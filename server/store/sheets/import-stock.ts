import { Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { fold, listOf } from '../../values/text.ts';
import { moveStock, removeLevel, startLevel } from '../inventory/movements.ts';
import { availableIn, type Level, shortfallIn, unavailableIn } from '../inventory/records.ts';
import type { Matcher } from './matching.ts';
import { tidyLine } from './row.ts';
import { type Figure, type Notes, quoted, type Sheet, type SheetStock, unitsOf } from './sheet.ts';

const nameKey = (name: string): string => fold(tidyLine(name));

const FIGURE_OF: Readonly<Record<Figure, (level: Level) => number>> = {
  incoming: (level) => level.incoming,
  unavailable: unavailableIn,
  committed: (level) => level.committed,
  available: availableIn,
};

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

  /** A figure that changes nothing may have been edited, or may be out of date. Either way it is not passed over in silence. */
  function explain(stock: SheetStock, level: Level | undefined): void {
    const { row, column, counts, unchanged, reported = [] } = stock;
    const held = (figure: Figure | 'onHand'): number =>
      level ? (figure === 'onHand' ? level.onHand : FIGURE_OF[figure](level)) : 0;
    const editable = unchanged ? sheet.columns.onHandNew : column;
    const message = `The store has another figure, and this column changes nothing. To change the stock, fill in "${editable}".`;
    if (unchanged && (unitsOf(stock) ?? 0) !== held(counts)) notes.warn(row, column, message);
    for (const each of reported) if (each.units !== held(each.figure)) notes.warn(row, each.column, message);
  }

  function book(variantId: string, stock: SheetStock, locationId: string): void {
    const { counts, current } = stock;
    const level = matcher.levelsOf(variantId).find((each) => each.locationId === locationId);
    explain(stock, level);
    if (stock.unchanged) return;
    const earlier = booked.get(`${variantId} ${locationId}`);
    if (earlier) throw new Refusal('VALIDATION', `Row ${earlier} has the same variant and location.`);
    booked.set(`${variantId} ${locationId}`, stock.row);

    const quantity = unitsOf(stock);
    // Before any unit is available, a shortfall must be made up.
    const madeUp = level && quantity ? shortfallIn(level) : 0;
    const spokenFor = level && counts === 'available' ? level.onHand - availableIn(level) + madeUp : 0;
    const [before, after] = [level?.onHand ?? null, quantity === null ? null : quantity + spokenFor];
    if (before === after) return;
    if (current !== undefined && Math.max(0, current ?? 0) !== (before ?? 0)) {
      throw new Refusal(
        'CONFLICT',
        `The file expects ${current ?? 0} on hand, but there are ${before ?? 0} now. Export it again.`,
      );
    }
    if (after === null) {
      if (level) removeLevel(tx, level);
      return;
    }
    if (level)
      moveStock(tx, level.id, { reason: 'correction', changes: { onHand: after - level.onHand }, note: 'Imported' });
    const shortfall = shortfallIn(level ? { ...level, onHand: after } : startLevel(tx, variantId, locationId, after));
    if (shortfall > 0)
      notes.warn(stock.row, stock.column, `That is ${shortfall} fewer than are committed or set aside.`);
  }

  return (variantId, stock) => {
    if (!tx.get('variants', variantId).tracked) {
      if (stock.quantity)
        notes.warn(stock.row, stock.column, 'The variant is not tracked, so its quantity is left out.');
      return;
    }
    try {
      const levels = matcher.levelsOf(variantId);
      // What is sold out is so at every location.
      const places =
        stock.soldOut && levels.length > 0 ? levels.map((each) => each.locationId) : [locationOf(stock, levels)];
      for (const locationId of places) book(variantId, stock, locationId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes[stock.unchanged ? 'warn' : 'error'](stock.row, stock.column, error.message);
    }
  };
}
