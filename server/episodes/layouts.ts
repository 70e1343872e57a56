// How the admin can look. The pages and the solvers' driver both read this, and neither may import the other.

export const LAYOUT_NAMES = ['classic', 'compact', 'roomy'] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

/** `seed` leaves it to each job's seed. */
export const LAYOUT_CHOICES = ['seed', ...LAYOUT_NAMES] as const;
export type LayoutChoice = (typeof LAYOUT_CHOICES)[number];

/** Seeds 0 and 1 are `classic`, and from 1 on the layouts take turns. */
export const layoutFor = (
  seed: number,
  choice: LayoutChoice = 'seed',
  among: readonly LayoutName[] = LAYOUT_NAMES,
): LayoutName => (choice === 'seed' ? (among[(Math.max(seed, 1) - 1) % among.length] as LayoutName) : choice);

export type Order = 'written' | 'reversed' | 'rotated';

export interface Look {
  navigation: 'left' | 'top' | 'right';
  /** Its colours and density, in `styles/looks.css`. */
  skin?: 'indigo' | 'clay';
  /** Where a page's narrow column stands. */
  side: 'left' | 'right';
  /** Of the fields in a row, and of a table's columns after the first. */
  order: Order;
  /** The navigation's sections by their classic labels, if it groups them in its own way. A new one needs no entry. */
  groups?: Readonly<Record<string, readonly string[]>>;
}

export const LAYOUTS: Readonly<Record<LayoutName, Look>> = {
  classic: { navigation: 'left', side: 'right', order: 'written' },
  compact: {
    navigation: 'top',
    skin: 'indigo',
    side: 'left',
    order: 'reversed',
    groups: {
      Desk: ['Inbox', 'Assignment', 'Escalations', 'Home', 'Files', 'Policies'],
      Warehouse: ['Inventory', 'Transfers', 'Holds', 'Shipments', 'Freight portal', 'Manufacturing'],
      Trade: ['Customers', 'Orders', 'Returns', 'Suppliers', 'Purchase orders', 'Warranties'],
      Books: ['Payments', 'Reports', 'Activity'],
      Shop: ['Promotions', 'Products', 'Collections', 'Theme', 'Season'],
    },
  },
  roomy: {
    navigation: 'right',
    skin: 'clay',
    side: 'left',
    order: 'rotated',
    groups: {
      Storefront: ['Theme', 'Collections', 'Products', 'Promotions', 'Customers'],
      'Goods in': ['Suppliers', 'Purchase orders', 'Manufacturing', 'Transfers', 'Inventory', 'Returns', 'Warranties'],
      'Goods out': ['Holds', 'Orders', 'Payments', 'Shipments', 'Freight portal'],
      'My work': ['Home', 'Season', 'Inbox', 'Assignment', 'Policies', 'Escalations', 'Files', 'Reports', 'Activity'],
    },
  },
};

export function inOrder<T>(order: Order, items: readonly T[]): readonly T[] {
  if (order === 'written') return items;
  return order === 'reversed' ? items.toReversed() : [...items.slice(-1), ...items.slice(0, -1)];
}

/** The first column names the row, and so stays first. */
export const columnsInOrder = <T>(order: Order, columns: readonly T[]): readonly T[] => [
  ...columns.slice(0, 1),
  ...inOrder(order, columns.slice(1)),
];
