import { searchPromotions } from '../../../server/store/promotions/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { promotionPage } from './promotion.tsx';
import { newPromotionPage } from './promotion-form.tsx';
import { promotionListPage } from './promotion-list.tsx';

export const promotionsArea = defineAdminArea({
  pages: [promotionListPage, newPromotionPage, promotionPage],
  group: 'Catalog',
  sections: [{ label: 'Promotions', icon: 'badge-percent', paths: ['promotions'] }],
  links: { promotions: '/admin/promotions/:id' },
  search: [searchPromotions],
  attention: [
    waiting('calendar-clock', 'promotion', 'scheduled', 'promotions', searchPromotions, { status: 'scheduled' }),
  ],
  rank: { search: 20, attention: 110 },
});
