import { searchBills, searchWorkOrders } from '../../../server/store/manufacturing/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { billPage } from './bill.tsx';
import { newBillPage } from './bill-form.tsx';
import { billListPage } from './bill-list.tsx';
import { workOrderPage } from './work-order.tsx';
import { newWorkOrderPage } from './work-order-form.tsx';
import { workOrderListPage } from './work-order-list.tsx';

export const manufacturingArea = defineAdminArea({
  pages: [billListPage, newBillPage, billPage, workOrderListPage, newWorkOrderPage, workOrderPage],
  group: 'Stock',
  sections: [{ label: 'Manufacturing', icon: 'hammer', paths: ['work-orders', 'bills-of-materials'] }],
  links: { billsOfMaterials: '/admin/bills-of-materials/:id', workOrders: '/admin/work-orders/:id' },
  search: [searchBills, searchWorkOrders],
  attention: [waiting('hammer', 'work order', 'open', 'work-orders', searchWorkOrders, { stage: 'open' })],
  rank: { search: 100, attention: 90 },
});
