import { find } from '../../server/engine/table.ts';
import { findAny, type Kind, kindOf, type State } from '../../server/store/state.ts';

const SECTIONS: Partial<Record<Kind, string>> = {
  products: 'products',
  variants: 'variants',
  collections: 'collections',
  inventory: 'inventory',
  locations: 'locations',
  holds: 'holds',
  transfers: 'transfers',
  promotions: 'promotions',
  customers: 'customers',
  orders: 'orders',
  shipments: 'shipments',
  threads: 'inbox',
  payments: 'payments',
  refunds: 'refunds',
  returns: 'returns',
  claims: 'claims',
  suppliers: 'suppliers',
  supplierItems: 'supplier-items',
  purchaseOrders: 'purchase-orders',
  receipts: 'receipts',
  billsOfMaterials: 'bills-of-materials',
  workOrders: 'work-orders',
  files: 'files',
  policies: 'policies',
  escalations: 'escalations',
};

/** The admin page of any record that has one. */
export function recordPath(state: State, id: string): string | undefined {
  const kind = kindOf(id);
  if (!kind || !findAny(state, id)) return undefined;
  if (kind === 'themes') return '/admin/theme';
  if (kind === 'freightBookings') return `/sites/freight/bookings/${id}`;
  const parent = find(state.messages, id)?.threadId ?? find(state.ledger, id)?.levelId;
  if (parent) return recordPath(state, parent);
  return SECTIONS[kind] && `/admin/${SECTIONS[kind]}/${id}`;
}

export const mediaPath = (fileId: string): string => `/media/${fileId}`;

/** The picture that stands for a product, a variant, its stock level or an image file. */
export function imageOf(state: State, id: string): string | undefined {
  const variant = find(state.variants, (find(state.inventory, id) ?? find(state.supplierItems, id))?.variantId ?? id);
  const file = find(state.files, id);
  if (file) return file.mediaType.startsWith('image/') ? id : undefined;
  return variant?.imageId ?? find(state.products, variant?.productId ?? id)?.imageIds[0];
}
