import { indexBy, rows } from '../../engine/table.ts';
import { sum } from '../../values/money.ts';
import type { Variant } from '../catalog/records.ts';
import type { State } from '../state.ts';
import { todayIn } from '../state.ts';
import {
  availableIn,
  dueOn,
  type Hold,
  type HoldStatus,
  isUnderWay,
  type LedgerLine,
  type Level,
  type Location,
  type Transfer,
} from './records.ts';

export const openLocations = (state: State): Location[] => rows(state.locations).filter(({ closed }) => !closed);

const levelsByVariant = indexBy<Level>((level) => [level.variantId]);
const linesByLevel = indexBy<LedgerLine>((line) => [line.levelId]);

/** A variant's stock levels, one for each location that stocks it. */
export const levelsOf = (state: State, variantId: string): Level[] => levelsByVariant(state.inventory, variantId);

/** A variant's stock level at a location, if it is stocked there. */
export const levelAt = (state: State, variantId: string, locationId: string): Level | undefined =>
  levelsOf(state, variantId).find((level) => level.locationId === locationId);

/** Tracked, but with no stock level yet, as a new variant is. */
export const isUnstocked = (state: State, { id, tracked }: Variant): boolean =>
  tracked && levelsOf(state, id).length === 0;

/** Oldest first. */
export const ledgerOf = (state: State, levelId: string): LedgerLine[] => linesByLevel(state.ledger, levelId);

/** What its ledger remembers of a level that was removed. */
export const formerLevel = (state: State, levelId: string): LedgerLine['formerLevel'] =>
  ledgerOf(state, levelId).at(-1)?.formerLevel;

/** Event ids are the same in any letter case. */
export const lineForEvent = (state: State, levelId: string, eventId: string): LedgerLine | undefined =>
  ledgerOf(state, levelId).find((line) => line.eventId?.toUpperCase() === eventId.toUpperCase());

/** What can be sold, over all locations. Null for an untracked variant. */
export const availableOf = (state: State, variant: Variant): number | null =>
  variant.tracked ? sum(levelsOf(state, variant.id).map(availableIn)) : null;

/** What a location can send without going below its safety stock. */
export const spareIn = (level: Level): number => Math.max(0, availableIn(level) - level.safetyStock);

const holdsByLevel = indexBy<Hold>((hold) => [hold.levelId]);
const transfersByVariant = indexBy<Transfer>((transfer) => transfer.lines.map((line) => line.variantId));

/** Oldest first, with the released ones. */
export const holdsOn = (state: State, levelId: string): Hold[] => holdsByLevel(state.holds, levelId);

/** Expiry follows from the store's clock, so that no command has to write it. */
export const holdStatus = (state: State, { status, expiresOn }: Hold): HoldStatus =>
  status === 'active' && expiresOn < todayIn(state) ? 'expired' : status;

export const transfersOf = (state: State, variantId: string): Transfer[] =>
  transfersByVariant(state.transfers, variantId);

/** The drafts and the transfers under way that take from this level or bring to it. */
export const openTransfersAt = (state: State, { variantId, locationId }: Level): Transfer[] =>
  transfersOf(state, variantId).filter(
    (each) => (each.status === 'draft' || isUnderWay(each)) && [each.originId, each.destinationId].includes(locationId),
  );

/** The part of a level's incoming units that transfers account for. */
export const incomingFromTransfers = (state: State, { variantId, locationId }: Level): number =>
  sum(
    transfersOf(state, variantId)
      .filter((transfer) => transfer.destinationId === locationId && isUnderWay(transfer))
      .flatMap(({ lines }) => lines.filter((line) => line.variantId === variantId).map(dueOn)),
  );
