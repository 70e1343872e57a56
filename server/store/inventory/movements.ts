import { invalid, Refusal } from '../../engine/refusal.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { humanize } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { openLinesAt } from '../orders/lookups.ts';
import { holdsOn, ledgerOf, levelAt, openTransfersAt } from './lookups.ts';
import {
  availableIn,
  BUCKETS,
  type Bucket,
  FINDINGS,
  type LedgerLine,
  type Level,
  MAX_QUANTITY,
  shortfallIn,
} from './records.ts';

export type Movement = Pick<LedgerLine, 'reason' | 'changes'> &
  Partial<Pick<LedgerLine, 'eventId' | 'countVersion' | 'orderId' | 'recordId' | 'note' | 'formerLevel'>> & {
    /** It books a promise that was made before the level existed, so it is taken even if that leaves it short. */
    wasPromised?: boolean;
  };

/** The only way that stock changes, so the ledger always adds up. */
export function moveStock(tx: Transaction, levelId: string, movement: Movement): void {
  const level = tx.get('inventory', levelId);
  const next: Partial<Record<Bucket, number>> = {};
  const short = (detail: string): Refusal =>
    new Refusal('INSUFFICIENT_STOCK', `Not enough stock of ${labelOf(tx.state, levelId)}: ${detail}.`);
  for (const bucket of BUCKETS) {
    const change = movement.changes[bucket];
    if (!change) continue;
    if (level[bucket] + change < 0) throw short(`${humanize(bucket).toLowerCase()} is ${level[bucket]}`);
    next[bucket] = level[bucket] + change;
  }
  const after = { ...level, ...next };
  if (shortfallIn(after) > shortfallIn(level) && !FINDINGS.includes(movement.reason) && !movement.wasPromised) {
    throw short(`${availableIn(level)} available, as the rest is committed or unavailable`);
  }
  if (after.onHand > MAX_QUANTITY) throw invalid({ '': `A location holds at most ${MAX_QUANTITY} of a variant.` });
  tx.update('inventory', levelId, { ...next, countVersion: movement.countVersion ?? undefined });
  tx.insert('ledger', {
    levelId,
    reason: movement.reason,
    changes: movement.changes,
    onHandAfter: after.onHand,
    actorId: tx.actor,
    eventId: movement.eventId ?? null,
    countVersion: movement.countVersion ?? null,
    orderId: movement.orderId ?? null,
    recordId: movement.recordId ?? null,
    note: movement.note ?? '',
    ...(movement.formerLevel && { formerLevel: movement.formerLevel }),
  });
}

/** Units on their way are outside the ledger: the purchase order or transfer that owes them is their record. */
export function changeIncoming(tx: Transaction, levelId: string, change: number): void {
  const incoming = tx.get('inventory', levelId).incoming + change;
  if (incoming < 0)
    throw new Refusal('CONFLICT', `Fewer than ${-change} of ${labelOf(tx.state, levelId)} are incoming.`);
  if (incoming > MAX_QUANTITY)
    throw invalid({ '': `At most ${MAX_QUANTITY} of a variant can be on their way to a location.` });
  tx.update('inventory', levelId, { incoming });
}

/** The level of a tracked variant at a location. If there is none, it is opened with `onHand` units. */
export function openLevel(tx: Transaction, variantId: string, locationId: string, onHand = 0): Level {
  return levelAt(tx.state, variantId, locationId) ?? startLevel(tx, variantId, locationId, onHand);
}

/** For a caller who knows that the variant is not stocked there yet. */
export function startLevel(tx: Transaction, variantId: string, locationId: string, onHand: number): Level {
  if (!tx.get('variants', variantId).tracked) {
    throw new Refusal('CONFLICT', `${labelOf(tx.state, variantId)} is not tracked. Turn tracking on first.`);
  }
  const empty = { onHand: 0, committed: 0, held: 0, damaged: 0, qualityControl: 0, incoming: 0, countVersion: 0 };
  const level = tx.insert('inventory', { variantId, locationId, ...empty, safetyStock: 0 });
  if (onHand) moveStock(tx, level.id, { reason: 'received', changes: { onHand }, note: 'Opening stock' });
  if (tx.made('variants', variantId)) return tx.get('inventory', level.id);
  // Orders placed while the variant was untracked have committed nothing so far.
  for (const { orderId, units } of openLinesAt(tx.state, level)) {
    moveStock(tx, level.id, { reason: 'ordered', changes: { committed: units }, orderId, wasPromised: true });
  }
  return tx.get('inventory', level.id);
}

/** Its holds are all released, so they go with it. Its ledger stays, and a last line says whose it was. */
export function removeLevel(tx: Transaction, level: Level): void {
  if (level.onHand > 0 || level.incoming > 0) {
    throw new Refusal('CONFLICT', `${labelOf(tx.state, level.id)} still has stock on hand or incoming.`);
  }
  const name = labelOf(tx.state, level.id);
  if (shortfallIn(level) > 0) throw new Refusal('CONFLICT', `${name} still has units that are committed or set aside.`);
  const [transfer] = openTransfersAt(tx.state, level);
  if (transfer) {
    const number = labelOf(tx.state, transfer.id);
    throw new Refusal('CONFLICT', `${name} is on the open transfer ${number}. Receive or cancel that first.`);
  }
  if (ledgerOf(tx.state, level.id).length > 0)
    moveStock(tx, level.id, { reason: 'unstocked', changes: {}, formerLevel: { name, locationId: level.locationId } });
  for (const hold of holdsOn(tx.state, level.id)) tx.remove('holds', hold.id);
  tx.remove('inventory', level.id);
}
