import type { Permissions } from '../state.ts';

export type Permission = Permissions[keyof Permissions];

export const ROLE_NAMES = ['owner', 'associate', 'quality', 'warehouse', 'marketing'] as const;
export type Role = (typeof ROLE_NAMES)[number];

/** What each permission allows. `registry.ts` fills this, and the roles' lists, from the areas. */
export const PERMISSIONS = {} as Record<Permission, string>;

/** Every store has one of each of `ROLE_NAMES`. Only a season has a buyer, who takes the associate's place. */
export const ALL_ROLES = [...ROLE_NAMES, 'buyer'] as const;

export const ROLES: Readonly<Record<(typeof ALL_ROLES)[number], { title: string; permissions: Permission[] }>> = {
  owner: { title: 'Owner', permissions: [] },
  associate: { title: 'Store associate', permissions: [] },
  quality: { title: 'Quality lead', permissions: [] },
  warehouse: { title: 'Warehouse lead', permissions: [] },
  marketing: { title: 'Marketing lead', permissions: [] },
  buyer: {
    title: 'Buyer',
    permissions: [
      'catalog.write',
      'promotions.write',
      'purchasing.write',
      'purchasing.approve',
      'inbox.write',
      'files.write',
      'escalations.raise',
      'desk.work',
    ],
  },
};

/** The ids of `owner`, `quality`, `warehouse`, `marketing` and `associate`, who is the agent. */
export const STAFF = Object.fromEntries(ROLE_NAMES.map((role, index) => [role, `staff_${index + 1}`])) as Readonly<
  Record<Role, string>
>;
