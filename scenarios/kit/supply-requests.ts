// What requests about suppliers, purchase orders and kits plant.

import { type Step, step } from '../../server/engine/command.ts';
import { rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { LOCATIONS } from '../../server/store/inventory/seed.ts';
import { labelOf } from '../../server/store/labels.ts';
import { activateBill, createBill } from '../../server/store/manufacturing/bill-commands.ts';
import { addKit } from '../../server/store/manufacturing/seed.ts';
import { createWorkOrder } from '../../server/store/manufacturing/work-commands.ts';
import type { Sender } from '../../server/store/office/incoming-mail.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { supplierItemsOf } from '../../server/store/purchasing/lookups.ts';
import {
  approvePurchaseOrder,
  sendPurchaseOrder,
  updatePurchaseOrder,
} from '../../server/store/purchasing/order-commands.ts';
import type { Supplier, SupplierItem } from '../../server/store/purchasing/records.ts';
import { raisePurchase } from '../../server/store/purchasing/seed.ts';
import type { Admin } from './admin.ts';
import { stockAt } from './inventory.ts';
import { asLines } from './orders.ts';
import type { Desk, Item } from './requests/desk.ts';
import { quietItem } from './stock-requests.ts';

export { supplierItemsOf } from '../../server/store/purchasing/lookups.ts';

/** An item, with the terms of the one supplier that sells it. */
export interface Supplied extends Item {
  terms: SupplierItem;
  supplier: Supplier;
}

/** Claims the item and its terms, but not its supplier. */
export function suppliedItem(desk: Desk, fits: (terms: SupplierItem) => boolean = () => true): Supplied {
  const { state } = desk;
  const item = quietItem(desk, ({ id }) => {
    const [terms, other] = supplierItemsOf(state, id);
    return !!terms && !other && desk.isFree(terms.id, terms.supplierId) && fits(terms);
  });
  const terms = desk.require(supplierItemsOf(state, item.variantId)[0]);
  desk.claim(terms.id);
  return { ...item, terms, supplier: get(state, 'suppliers', terms.supplierId) };
}

export const contactAt = ({ name, contactName, email }: Supplier): Sender => ({ name: contactName || name, email });

/** The fewest cases that meet the supplier's minimum, and at least two. */
export const leastCases = ({ terms, supplier }: Supplied): number =>
  Math.max(2, Math.ceil(supplier.minimumOrder / (terms.casePack * terms.unitCost)));

/** An item of which a few cases make a small order, far below any limit on approval. */
export const everydaySupply = (desk: Desk): Supplied =>
  suppliedItem(desk, ({ casePack, unitCost }) => casePack * unitCost >= 4000 && casePack * unitCost <= 15_000);

export type PurchaseLine = Supplied & { quantity: number };

export const inCases = (item: Supplied, cases: number): PurchaseLine => ({
  ...item,
  quantity: cases * item.terms.casePack,
});

export interface Purchase {
  id: string;
  number: string;
  supplier: Supplier;
  lines: [PurchaseLine, ...PurchaseLine[]];
}

/** An order to the warehouse, taken as far as `status`. */
export function plantPurchase(
  desk: Desk,
  lines: Purchase['lines'],
  status: Parameters<typeof raisePurchase>[2],
): Purchase {
  const [{ supplier }] = lines;
  const draft = { supplierId: supplier.id, locationId: LOCATIONS.warehouse, lines: asLines(lines) };
  const id = raisePurchase(desk.world, draft, status);
  desk.claim(id);
  return { id, number: labelOf(desk.state, id), supplier, lines };
}

/** A sent order that is expected on the day of the request. */
export function plantDelivery(desk: Desk, lines: Purchase['lines']): Purchase {
  const purchase = plantPurchase(desk, lines, 'sent');
  desk.world.run(STAFF.warehouse, updatePurchaseOrder, { id: purchase.id, expectedOn: desk.today });
  return purchase;
}

/** The number of a delivery note. Those in the seed are all lower. */
export const deliveryNote = (desk: Desk): string => desk.mark(`DN-${desk.random.int(50_000, 89_999)}`);

export const approveAndSend = (id: string): Step[] =>
  [approvePurchaseOrder, sendPurchaseOrder].map((command) => step(command, { id }));

export async function openTerms(admin: Admin, item: Supplied): Promise<void> {
  await admin.openVariant(item);
  await admin.followTo(item.terms.id);
}

const OCCASIONS = [
  ...['New Baby', 'Rainy Day', 'First Home', 'Get Well', 'Good Neighbor', 'Teatime', 'Weekend Guest', 'Anniversary'],
  ...['Picnic', 'Fireside', 'Bon Voyage', 'Garden Party', 'Late Breakfast', 'Welcome Home', 'Book Club', 'Harvest'],
];

export interface Kit {
  title: string;
  billId: string;
  /** The bill's number. */
  bill: string;
  location: string;
}

/** A new gift set with an active bill. The warehouse has the parts for at least 36. */
export function plantKit(desk: Desk): Kit {
  const { world, random } = desk;
  const taken = new Set(rows(desk.state.products).map(({ title }) => title));
  const title = desk.require(random.shuffle(OCCASIONS.map((each) => `${each} Set`)).find((each) => !taken.has(each)));
  const parts = [0, 1].map(() => ({ variantId: quietItem(desk, ({ price }) => price < 4000).variantId, quantity: 1 }));
  const variantId = addKit(world, title, parts);
  stockAt(world, variantId, LOCATIONS.warehouse);
  const billId = world.run(STAFF.owner, createBill, { variantId, parts });
  world.run(STAFF.owner, activateBill, { id: billId });
  desk.claimProduct(get(desk.state, 'variants', variantId).productId);
  desk.claim(billId);
  return { title, billId, bill: labelOf(desk.state, billId), location: labelOf(desk.state, LOCATIONS.warehouse) };
}

export interface Build {
  kit: Kit;
  id: string;
  number: string;
  quantity: number;
}

/** A planned work order at the warehouse. */
export function plantBuild(desk: Desk, kit: Kit, quantity: number): Build {
  const plan = { billId: kit.billId, locationId: LOCATIONS.warehouse, quantity };
  const id = desk.world.run(STAFF.warehouse, createWorkOrder, plan);
  desk.claim(id);
  return { kit, id, number: labelOf(desk.state, id), quantity };
}
