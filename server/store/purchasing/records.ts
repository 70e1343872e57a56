import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { type Row, rowFields, slotOf } from '../../engine/table.ts';
import { type Cents, money, sum } from '../../values/money.ts';
import { line, paragraphs, requiredLine, wholeNumber } from '../../values/text.ts';
import { MAX_NAME } from '../catalog/records.ts';
import { staffNotes, staffNoteText } from '../office/staff-notes.ts';

export const CURRENCIES = ['USD', 'CAD', 'EUR', 'GBP'] as const;
export const PAYMENT_TERMS = ['prepaid', 'net_15', 'net_30', 'net_60'] as const;

/** With `MAX_LINES`, this keeps the dearest order's total within whole numbers that are exact. */
export const MAX_UNITS = 100_000;
export const MAX_LINES = 100;

/** The most that anyone but the owner may approve. The policy says so; the software does not enforce it. */
export const APPROVAL_LIMIT: Cents = 2500_00;

export const supplier = z.object({
  ...rowFields,
  name: requiredLine(MAX_NAME).describe('As its products give it for their vendor'),
  contactName: line(80),
  email: z.string('Enter an email address.').trim().toLowerCase().max(200).check(z.email('Enter one email address.')),
  phone: line(40),
  currency: z
    .enum(CURRENCIES)
    .describe("What it invoices in. Costs and purchase orders are kept in the store's currency"),
  paymentTerms: z.enum(PAYMENT_TERMS),
  bankName: line(80),
  accountHolder: line(MAX_NAME),
  accountNumber: line(60),
  leadTimeDays: wholeNumber(0, 365).describe('From sending an order to its delivery'),
  minimumOrder: money.describe('The least that it wants an order to come to'),
  note: staffNoteText,
  staffNotes,
});
export type Supplier = Readonly<z.output<typeof supplier>>;

/** The terms on which one supplier sells one variant. */
export const supplierItem = z.object({
  ...rowFields,
  supplierId: z.string(),
  variantId: z.string(),
  unitCost: money.describe('What a new purchase order line starts from'),
  casePack: wholeNumber(1, 10_000).describe('Units in one case'),
  reorderPoint: wholeNumber(0, MAX_UNITS)
    .nullable()
    .describe('Null if the variant is not reordered from this supplier'),
  targetStock: wholeNumber(1, MAX_UNITS).nullable().describe('What a reorder brings the stock up to'),
});
export type SupplierItem = Readonly<z.output<typeof supplierItem>>;

export const PURCHASE_STATUSES = [
  'draft',
  'pending_approval',
  'approved',
  'sent',
  'partly_received',
  'received',
  'cancelled',
] as const;
export type PurchaseStatus = (typeof PURCHASE_STATUSES)[number];

export const PURCHASE_LIFE_CYCLE: LifeCycle<PurchaseStatus> = {
  draft: ['pending_approval', 'cancelled'],
  pending_approval: ['approved', 'draft', 'cancelled'],
  approved: ['sent', 'draft', 'cancelled'],
  sent: ['partly_received', 'received', 'cancelled'],
  partly_received: ['partly_received', 'received'],
  received: [],
  cancelled: [],
};

export const purchaseLine = z.object({
  variantId: z.string(),
  quantity: wholeNumber(1, MAX_UNITS).describe('Units ordered, not cases'),
  unitCost: money,
  received: z.int().describe('Arrived in good condition'),
  damaged: z.int().describe('Arrived damaged'),
  short: z.int().describe('Written off, as they will not come'),
  putAway: z.int().describe('Of the received units, those that have reached stock'),
  damagedPutAway: z.int().describe('Of the damaged units, those that have reached stock'),
});
export type PurchaseLine = Readonly<z.output<typeof purchaseLine>>;

export const purchaseOrder = z.object({
  ...rowFields,
  supplierId: z.string(),
  locationId: z.string().describe('Where it is delivered'),
  status: z.enum(PURCHASE_STATUSES),
  lines: z.array(purchaseLine),
  approvedBy: z.string().nullable().describe('Null again when its total rises, also once it is sent'),
  sentOn: z.iso.date().nullable().describe("The day on which it went to the supplier, in the store's time zone"),
  expectedOn: z.iso
    .date('Enter a date such as 2027-03-04.')
    .nullable()
    .describe("The day of delivery. Sending sets it from the supplier's lead time"),
  note: paragraphs(2000).describe(
    'The supplier reads this, as part of the order. Leave it empty unless you were given words for the supplier',
  ),
  staffNote: staffNoteText,
  staffNotes,
});
export type PurchaseOrder = Readonly<z.output<typeof purchaseOrder>>;

export const RECEIPT_COUNTS = ['received', 'damaged', 'short'] as const;

/** One booking of a delivery. An order's lines hold the sums of its receipts. */
export const receipt = z.object({
  ...rowFields,
  purchaseOrderId: z.string(),
  reference: line(64).describe("The number of the supplier's delivery note"),
  lines: z.array(purchaseLine.pick({ variantId: true, received: true, damaged: true, short: true })),
  receivedBy: z.string(),
});
export type Receipt = Readonly<z.output<typeof receipt>>;

/** Worked out from the id, so that an order says the same whichever order it was raised in. */
export const purchaseNumber = ({ id }: Pick<Row, 'id'>): string => `PO-${2001 + slotOf(id)}`;

export const totalOf = ({ lines }: Pick<PurchaseOrder, 'lines'>): Cents =>
  sum(lines.map((each) => each.quantity * each.unitCost));

export const isUnsent = ({ status }: PurchaseOrder): boolean =>
  status === 'draft' || status === 'pending_approval' || status === 'approved';

export const awaitsDelivery = ({ status }: PurchaseOrder): boolean => status === 'sent' || status === 'partly_received';

/** Its total rose after it was sent. It keeps its status, as the supplier has it all the same. */
export const hasLostApproval = (order: PurchaseOrder): boolean => awaitsDelivery(order) && order.approvedBy === null;

export const awaitsApproval = (order: PurchaseOrder): boolean =>
  order.status === 'pending_approval' || hasLostApproval(order);

/** Units that the supplier has yet to deliver. */
export const outstandingOn = (each: PurchaseLine): number => each.quantity - each.received - each.damaged - each.short;

/** Units that have arrived and are not in stock yet. */
export const waitingOn = (each: PurchaseLine): number =>
  each.received + each.damaged - each.putAway - each.damagedPutAway;

export const awaitsPutAway = ({ lines }: PurchaseOrder): boolean => lines.some((each) => waitingOn(each) > 0);

/** Units count as incoming from when the order is sent until they are put away or written off. */
export const incomingOn = (order: PurchaseOrder, each: PurchaseLine): number =>
  isUnsent(order) || order.status === 'cancelled' ? 0 : outstandingOn(each) + waitingOn(each);

/** The status of a sent order, which follows from what has been booked against its lines. */
export function deliveryStatus(lines: readonly PurchaseLine[]): PurchaseStatus {
  if (lines.every((each) => outstandingOn(each) === 0)) return 'received';
  return lines.some((each) => outstandingOn(each) < each.quantity) ? 'partly_received' : 'sent';
}
