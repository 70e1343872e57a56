import type { Permissions } from '../state.ts';

export type Permission = Permissions[keyof Permissions];

export const ROLE_NAMES = ['owner', 'associate', 'quality', 'warehouse', 'marketing'] as const;
export type Role = (typeof ROLE_NAMES)[number];

/** What each permission allows. `registry.ts` fills this, and the roles' lists, from the areas. */
export const PERMISSIONS = {} as Record<Permission, string>;

export const ROLES: Readonly<Record<Role, { title: string; permissions: Permission[] }>> = {
  owner: { title: 'Owner', permissions: [] },
  associate: { title: 'Store associate', permissions: [] },
  quality: { title: 'Quality lead', permissions: [] },
  warehouse: { title: 'Warehouse lead', permissions: [] },
  marketing: { title: 'Marketing lead', permissions: [] },
};

/** The ids of `owner`, `quality`, `warehouse`, `marketing` and `associate`, who is the agent. */
export const STAFF = Object.fromEntries(ROLE_NAMES.map((role, index) => [role, `staff_${index + 1}`])) as Readonly<
  Record<Role, string>
>;
