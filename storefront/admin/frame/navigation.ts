import { rows } from '../../../server/engine/table.ts';
import type { Look } from '../../../server/episodes/layouts.ts';
import { searchThreads } from '../../../server/store/office/queries.ts';
import type { State } from '../../../server/store/state.ts';

interface Section {
  label: string;
  icon: string;
  /** The first is its link; the section is current on all of them. */
  paths: string[];
  /** In place of `paths`, for a site outside the admin. */
  href?: string;
  count?(state: State): number;
}

/** By group. Four groups and 27 links fit a window 800 pixels high; in a lower one the sidebar scrolls. */
const NAVIGATION: Record<string, Section[]> = {
  '': [
    { label: 'Home', icon: 'house', paths: [''] },
    { label: 'Assignment', icon: 'clipboard-list', paths: ['assignment'] },
  ],
  Sell: [
    { label: 'Orders', icon: 'shopping-bag', paths: ['orders'] },
    { label: 'Shipments', icon: 'truck', paths: ['shipments'] },
    { label: 'Customers', icon: 'users', paths: ['customers'] },
    { label: 'Payments', icon: 'credit-card', paths: ['payments', 'refunds'] },
    { label: 'Returns', icon: 'undo-2', paths: ['returns'] },
    { label: 'Warranties', icon: 'shield-check', paths: ['claims'] },
  ],
  Catalog: [
    { label: 'Products', icon: 'tag', paths: ['products', 'variants', 'bulk-edit', 'import'] },
    { label: 'Collections', icon: 'layers', paths: ['collections'] },
    { label: 'Promotions', icon: 'badge-percent', paths: ['promotions'] },
    { label: 'Theme', icon: 'palette', paths: ['theme'] },
  ],
  Stock: [
    { label: 'Inventory', icon: 'warehouse', paths: ['inventory', 'ledger', 'locations'] },
    { label: 'Holds', icon: 'lock', paths: ['holds'] },
    { label: 'Transfers', icon: 'arrow-right-left', paths: ['transfers'] },
    { label: 'Purchase orders', icon: 'package-plus', paths: ['purchase-orders', 'receipts'] },
    { label: 'Suppliers', icon: 'factory', paths: ['suppliers', 'supplier-items'] },
    { label: 'Manufacturing', icon: 'hammer', paths: ['work-orders', 'bills-of-materials'] },
    { label: 'Freight portal', icon: 'container', paths: [], href: '/sites/freight' },
  ],
  Office: [
    {
      label: 'Inbox',
      icon: 'inbox',
      paths: ['inbox'],
      count: (state) => searchThreads(state, { folder: 'inbox' }).length,
    },
    { label: 'Reports', icon: 'chart-column', paths: ['reports'] },
    { label: 'Files', icon: 'folder', paths: ['files'] },
    { label: 'Policies', icon: 'book-open', paths: ['policies'] },
    {
      label: 'Escalations',
      icon: 'flag',
      paths: ['escalations'],
      count: (state) => rows(state.escalations).filter((each) => each.status === 'open').length,
    },
    { label: 'Activity', icon: 'clock', paths: ['activity'] },
  ],
};

const SECTIONS = Object.values(NAVIGATION).flat();

/** A layout's groups. A section that it does not place comes last, so none is ever out of reach. */
export function navigationOf({ groups }: Look): [group: string, sections: Section[]][] {
  if (!groups) return Object.entries(NAVIGATION);
  const placed = Object.values(groups).flat();
  const rest = SECTIONS.map(({ label }) => label).filter((label) => !placed.includes(label));
  return Object.entries({ ...groups, ...(rest.length > 0 && { More: rest }) }).map(([group, labels]) => [
    group,
    labels.flatMap((label) => SECTIONS.filter((section) => section.label === label)),
  ]);
}
