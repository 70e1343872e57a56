import { searchClaims } from '../../../server/store/warranties/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { claimPage } from './claim.tsx';
import { newClaimPage } from './claim-form.tsx';
import { claimListPage } from './claim-list.tsx';
import { WarrantyPanel } from './panel.tsx';

export const warrantiesArea = defineAdminArea({
  pages: [claimListPage, newClaimPage, claimPage],
  group: 'Sell',
  sections: [{ label: 'Warranties', icon: 'shield-check', paths: ['claims'] }],
  links: { claims: '/admin/claims/:id' },
  search: [searchClaims],
  attention: [waiting('shield-check', 'warranty claim', 'to decide', 'claims', searchClaims, { status: 'submitted' })],
  rank: { search: 140, attention: 60 },
  panels: { order: WarrantyPanel },
});
