import { searchBookings } from '../../../server/store/freight/queries.ts';
import { defineAdminArea } from '../../web/admin-area.ts';

/** The portal's pages are an outside site, in `sites/freight/`. */
export const freightArea = defineAdminArea({
  group: 'Stock',
  sections: [{ label: 'Freight portal', icon: 'container', paths: [], href: '/sites/freight' }],
  links: { freightBookings: '/sites/freight/bookings/:id' },
  search: [searchBookings],
  rank: { search: 110 },
});
