import { hasSeason } from '../../../server/store/trading/calendar.ts';
import { defineAdminArea } from '../../web/admin-area.ts';
import { accountsPage, overviewPage } from './overview.tsx';
import { chartsPage, productSalesPage } from './sales.tsx';
import { ordersPage, pricesPage, promotionsPage } from './sheets.tsx';

export const tradingArea = defineAdminArea({
  isIn: hasSeason,
  pages: [overviewPage, chartsPage, productSalesPage, pricesPage, promotionsPage, ordersPage, accountsPage],
  group: 'Sell',
  sections: [{ label: 'Season', icon: 'chart-line', paths: ['season'] }],
});
