import { emptyTable, find, put, type Row, rows, type Table } from '../engine/table.ts';
import type { Cents } from '../values/money.ts';
import type { Instant } from '../values/time.ts';
import { toLocal } from '../values/time.ts';
import type { Collection, Product, Variant } from './catalog/records.ts';
import type { Customer } from './customers/records.ts';
import type { FreightBooking, FreightContact, FreightRate } from './freight/records.ts';
import type { Hold, LedgerLine, Level, Location, Transfer } from './inventory/records.ts';
import type { Bill, WorkOrder } from './manufacturing/records.ts';
import type { Escalation, HistoryLine, Message, Policy, Staff, StoredFile, Thread } from './office/records.ts';
import type { Order } from './orders/records.ts';
import type { Payment, Refund } from './payments/records.ts';
import type { Promotion } from './promotions/records.ts';
import type { PurchaseOrder, Receipt, Supplier, SupplierItem } from './purchasing/records.ts';
import type { Return } from './returns/records.ts';
import type { Shipment } from './shipments/records.ts';
import type { SupplierSite } from './sourcing/records.ts';
import { startingThemes, type Theme } from './theme/records.ts';
import type { Claim } from './warranties/records.ts';

/** The type of each kind's records, as in `Records['orders']`. */
export interface Records {
  products: Product;
  variants: Variant;
  collections: Collection;
  locations: Location;
  inventory: Level;
  ledger: LedgerLine;
  holds: Hold;
  transfers: Transfer;
  promotions: Promotion;
  customers: Customer;
  orders: Order;
  shipments: Shipment;
  suppliers: Supplier;
  supplierItems: SupplierItem;
  purchaseOrders: PurchaseOrder;
  receipts: Receipt;
  billsOfMaterials: Bill;
  workOrders: WorkOrder;
  freightRates: FreightRate;
  freightContacts: FreightContact;
  freightBookings: FreightBooking;
  supplierSites: SupplierSite;
  staff: Staff;
  payments: Payment;
  refunds: Refund;
  returns: Return;
  claims: Claim;
  themes: Theme;
  threads: Thread;
  messages: Message;
  files: StoredFile;
  policies: Policy;
  escalations: Escalation;
  history: HistoryLine;
}

/** The name of a table of the state, such as `orders`. */
export type Kind = keyof Records;

/** An id's prefix tells its kind, so an id alone names a record. */
export const KINDS: Readonly<Record<Kind, { prefix: string; noun: string }>> = {
  products: { prefix: 'prod', noun: 'product' },
  variants: { prefix: 'var', noun: 'variant' },
  collections: { prefix: 'col', noun: 'collection' },
  locations: { prefix: 'loc', noun: 'location' },
  inventory: { prefix: 'inv', noun: 'stock level' },
  ledger: { prefix: 'led', noun: 'ledger line' },
  holds: { prefix: 'hold', noun: 'hold' },
  transfers: { prefix: 'trf', noun: 'transfer' },
  promotions: { prefix: 'promo', noun: 'promotion' },
  customers: { prefix: 'cus', noun: 'customer' },
  orders: { prefix: 'ord', noun: 'order' },
  shipments: { prefix: 'shp', noun: 'shipment' },
  suppliers: { prefix: 'sup', noun: 'supplier' },
  supplierItems: { prefix: 'item', noun: 'supplier item' },
  purchaseOrders: { prefix: 'po', noun: 'purchase order' },
  receipts: { prefix: 'rcpt', noun: 'receipt' },
  billsOfMaterials: { prefix: 'bom', noun: 'bill of materials' },
  workOrders: { prefix: 'wo', noun: 'work order' },
  freightRates: { prefix: 'rate', noun: 'freight rate' },
  freightContacts: { prefix: 'party', noun: 'freight contact' },
  freightBookings: { prefix: 'frt', noun: 'freight booking' },
  supplierSites: { prefix: 'site', noun: "supplier's site" },
  staff: { prefix: 'staff', noun: 'member of staff' },
  payments: { prefix: 'pay', noun: 'payment' },
  refunds: { prefix: 'ref', noun: 'refund' },
  returns: { prefix: 'ret', noun: 'return' },
  claims: { prefix: 'clm', noun: 'warranty claim' },
  themes: { prefix: 'theme', noun: 'theme' },
  threads: { prefix: 'thr', noun: 'conversation' },
  messages: { prefix: 'msg', noun: 'message' },
  files: { prefix: 'file', noun: 'file' },
  policies: { prefix: 'pol', noun: 'policy' },
  escalations: { prefix: 'esc', noun: 'escalation' },
  history: { prefix: 'his', noun: 'history line' },
};

export interface Shop {
  readonly name: string;
  readonly domain: string;
  readonly timeZone: string;
  readonly currency: 'USD';
  readonly taxPercent: number;
  readonly shippingRate: Cents;
}

type Tables = { readonly [K in Kind]: Table<Records[K]> };

/** The whole store as immutable plain data. */
export type State = Tables & { readonly shop: Shop; readonly now: Instant };

const ALL_KINDS = Object.keys(KINDS) as Kind[];
const KIND_BY_PREFIX = new Map(ALL_KINDS.map((kind) => [KINDS[kind].prefix, kind]));

/** The date in the store's time zone, as `2027-03-04`. */
export const todayIn = ({ now, shop }: State): string => toLocal(now, shop.timeZone).date;

export const tableOf = <K extends Kind>(state: Tables, kind: K): Table<Records[K]> => state[kind];

export const kindOf = (id: string): Kind | undefined =>
  /^[a-z]+_\d+$/.test(id) ? KIND_BY_PREFIX.get(id.slice(0, id.indexOf('_'))) : undefined;

export function findAny(state: State, id: string): Row | undefined {
  const kind = kindOf(id);
  return kind && find<Row>(state[kind], id);
}

/** A store with no records but the two themes that every store has. */
export function emptyState(shop: Shop, now: Instant): State {
  const tables = Object.fromEntries(ALL_KINDS.map((kind) => [kind, emptyTable(KINDS[kind].prefix)]));
  const themes = startingThemes(now).reduce((table, row) => put(table, row.id, row), emptyTable<Theme>('theme'));
  return { shop, now, ...(tables as unknown as Tables), themes };
}

/** The state with each table as a plain list, for readers outside the store. */
export function plainState(state: State): Record<string, unknown> {
  return { ...state, ...Object.fromEntries(ALL_KINDS.map((kind) => [kind, rows<Row>(state[kind])])) };
}
