import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { rowFields, slotOf } from '../../engine/table.ts';
import { requiredLine, wholeNumber } from '../../values/text.ts';
import { staffNotes, staffNoteText } from '../office/staff-notes.ts';

export const MAX_QUANTITY = 1_000_000_000;

/** The reasons that staff may give. */
export const MANUAL_REASONS = [
  'correction',
  'count',
  'received',
  'sold',
  'returned',
  'damaged',
  'lost',
  'sample',
] as const;

/** The other reasons come from the record that moved the stock, or from setting it aside. */
export const REASONS = [
  ...MANUAL_REASONS,
  'ordered',
  'shipped',
  'cancelled',
  'set_aside',
  'released',
  'held',
  'transferred_out',
  'transferred_in',
  'put_away',
  'restocked',
  'quarantined',
  'consumed',
  'produced',
  'unstocked',
] as const;
export type Reason = (typeof REASONS)[number];

/** These report what is on the shelf, so they are taken even if that is less than was promised. */
export const FINDINGS: readonly Reason[] = ['count', 'correction', 'damaged', 'lost'];

export const location = z.object({
  ...rowFields,
  name: z.string(),
  code: z.string(),
  city: z.string(),
  /** Missing until the location is first closed. */
  closed: z.boolean().optional(),
});
export type Location = Readonly<z.output<typeof location>>;

/** The quantities that ledger lines add up to. */
export const BUCKETS = ['onHand', 'committed', 'held', 'damaged', 'qualityControl'] as const;
export type Bucket = (typeof BUCKETS)[number];

/** One variant at one location. Where there is no level, the variant is not stocked, which differs from zero. */
export const level = z.object({
  ...rowFields,
  variantId: z.string(),
  locationId: z.string(),
  onHand: z.int().describe('available + committed + unavailable - shortfall'),
  committed: z.int().describe('Promised to open orders'),
  held: z.int(),
  damaged: z.int(),
  qualityControl: z.int(),
  incoming: z.int().describe('On its way; not part of onHand'),
  safetyStock: z.int().describe('The available units that this location keeps for itself'),
  countVersion: z.int().describe("The warehouse's sequence number of the last count taken over"),
});
export type Level = Readonly<z.output<typeof level>>;

export const ledgerLine = z.object({
  ...rowFields,
  levelId: z.string(),
  reason: z.enum(REASONS),
  changes: z.partialRecord(z.enum(BUCKETS), z.int()),
  onHandAfter: z.int(),
  actorId: z.string(),
  eventId: z.string().nullable(),
  countVersion: z.int().nullable(),
  orderId: z.string().nullable(),
  recordId: z.string().nullable().describe('What else moved the stock, such as a hold, a transfer or a return'),
  note: z.string().describe('For staff only'),
  formerLevel: z
    .object({ name: z.string(), locationId: z.string() })
    .optional()
    .describe('Only on the last line of a level that was removed'),
});
export type LedgerLine = Readonly<z.output<typeof ledgerLine>>;

export const unavailableIn = (stock: Level): number => stock.held + stock.damaged + stock.qualityControl;

const surplusIn = (stock: Level): number => stock.onHand - stock.committed - unavailableIn(stock);

/** A level's units on hand that are neither committed nor set aside. */
export const availableIn = (stock: Level): number => Math.max(0, surplusIn(stock));

/** The units that are committed or set aside, but that a count did not find. New stock makes up for these first. */
export const shortfallIn = (stock: Level): number => Math.max(0, -surplusIn(stock));

export const HOLD_STATUSES = ['active', 'expired', 'confirmed', 'released'] as const;
export type HoldStatus = (typeof HOLD_STATUSES)[number];

export const HOLD_LIFE_CYCLE: LifeCycle<HoldStatus> = {
  active: ['confirmed', 'released'],
  expired: ['released'],
  confirmed: ['released'],
  released: [],
};

/** Units of one level that are kept back for someone. They count as held until the hold is released. */
export const hold = z.object({
  ...rowFields,
  levelId: z.string(),
  quantity: wholeNumber(1, MAX_QUANTITY),
  reference: requiredLine(64).describe('What the units are kept for, such as the number of a quote'),
  status: z.enum(HOLD_STATUSES).exclude(['expired']),
  expiresOn: z.iso
    .date('Enter a date such as 2027-03-04.')
    .describe("The last day on which it can be confirmed, in the store's time zone"),
  note: staffNoteText,
  staffNotes,
});
export type Hold = Readonly<z.output<typeof hold>>;

export const TRANSFER_STATUSES = ['draft', 'in_transit', 'partly_received', 'received', 'cancelled'] as const;
export type TransferStatus = (typeof TRANSFER_STATUSES)[number];

export const TRANSFER_LIFE_CYCLE: LifeCycle<TransferStatus> = {
  draft: ['in_transit', 'cancelled'],
  in_transit: ['partly_received', 'received', 'cancelled'],
  partly_received: ['partly_received', 'received'],
  received: [],
  cancelled: [],
};

export const transferLine = z.object({
  variantId: z.string(),
  quantity: wholeNumber(1, MAX_QUANTITY),
  received: wholeNumber(0, MAX_QUANTITY),
  lost: wholeNumber(0, MAX_QUANTITY).describe('Written off, as they will not arrive'),
});
export type TransferLine = Readonly<z.output<typeof transferLine>>;

export const transfer = z.object({
  ...rowFields,
  originId: z.string().describe('The location that the units leave'),
  destinationId: z.string(),
  status: z.enum(TRANSFER_STATUSES),
  lines: z.array(transferLine),
  note: staffNoteText,
  staffNotes,
});
export type Transfer = Readonly<z.output<typeof transfer>>;

/** Worked out from the id, so that a transfer says the same whichever order it was made in. */
export const transferNumber = ({ id }: Transfer): string => `TR-${3001 + slotOf(id)}`;

export const isUnderWay = ({ status }: Transfer): boolean => status === 'in_transit' || status === 'partly_received';

/** Units that have been neither received nor written off. */
export const dueOn = (each: TransferLine): number => each.quantity - each.received - each.lost;
