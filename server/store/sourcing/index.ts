import { defineArea } from '../area.ts';
import { SOURCING_POLICIES } from './policies.ts';
import type { SupplierSite } from './records.ts';
import { seedSupplierSites } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    supplierSites: SupplierSite;
  }
}

export const sourcingArea = defineArea({
  kinds: {
    supplierSites: { prefix: 'site', noun: "supplier's site", label: (site) => site.name },
  },
  seeds: { seedSupplierSites },
  policies: SOURCING_POLICIES,
});
