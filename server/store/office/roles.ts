export const PERMISSIONS = {
  'catalog.write': 'Edit products, variants and collections',
  'catalog.verify': 'Record verified attributes',
  'inventory.write': 'Change stock',
  'customers.write': 'Add, edit and merge customers',
  'promotions.write': 'Create and edit promotions',
  'theme.write': "Edit and publish the shop's theme",
  'orders.write': 'Enter, confirm, change and cancel orders',
  'shipments.write': 'Ship orders and book deliveries',
  'purchasing.write': 'Edit suppliers, and raise and send purchase orders',
  'purchasing.approve': 'Approve purchase orders',
  'purchasing.receive': 'Receive deliveries and put them away',
  'manufacturing.write': 'Edit bills of materials and run work orders',
  'freight.write': 'Book and cancel freight',
  'inbox.write': 'Write and send mail',
  'payments.write': 'Record and settle payments',
  'refunds.write': 'Give and settle refunds',
  'returns.write': 'Open, decide and complete returns',
  'claims.write': 'Enter and decide warranty claims',
  'files.write': 'Add and delete files',
  'escalations.raise': 'Raise and withdraw escalations',
  'escalations.resolve': 'Resolve escalations',
  'policies.write': 'Edit policies',
} as const;
export type Permission = keyof typeof PERMISSIONS;

export const ROLE_NAMES = ['owner', 'associate', 'quality', 'warehouse', 'marketing'] as const;
export type Role = (typeof ROLE_NAMES)[number];

const OFFICE: Permission[] = ['inbox.write', 'files.write', 'escalations.raise'];

const AFTER_SALES: Permission[] = ['payments.write', 'refunds.write', 'returns.write', 'claims.write'];

const SUPPLY: Permission[] = ['purchasing.write', 'purchasing.receive', 'manufacturing.write', 'freight.write'];

export const ROLES: Readonly<Record<Role, { title: string; permissions: readonly Permission[] }>> = {
  owner: { title: 'Owner', permissions: Object.keys(PERMISSIONS) as Permission[] },
  associate: {
    title: 'Store associate',
    permissions: [
      'catalog.write',
      'inventory.write',
      'promotions.write',
      'theme.write',
      'orders.write',
      'customers.write',
      'shipments.write',
      'purchasing.approve',
      ...SUPPLY,
      ...AFTER_SALES,
      ...OFFICE,
    ],
  },
  quality: {
    title: 'Quality lead',
    permissions: ['catalog.write', 'catalog.verify', 'inventory.write', 'claims.write', ...OFFICE],
  },
  warehouse: {
    title: 'Warehouse lead',
    permissions: ['inventory.write', 'shipments.write', 'returns.write', ...SUPPLY, ...OFFICE],
  },

  marketing: {
    title: 'Marketing lead',
    permissions: ['catalog.write', 'promotions.write', 'theme.write', 'customers.write', ...OFFICE],
  },
};

/** The ids of `owner`, `quality`, `warehouse`, `marketing` and `associate`, who is the agent. */
export const STAFF = Object.fromEntries(ROLE_NAMES.map((role, index) => [role, `staff_${index + 1}`])) as Readonly<
  Record<Role, string>
>;
