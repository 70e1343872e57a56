import { searchOrders } from '../../../server/store/orders/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { orderPage } from './order.tsx';
import { editOrderPage } from './order-edit.tsx';
import { newOrderPage } from './order-form.tsx';
import { orderListPage } from './order-list.tsx';

export const ordersArea = defineAdminArea({
  pages: [orderListPage, newOrderPage, orderPage, editOrderPage],
  group: 'Sell',
  sections: [{ label: 'Orders', icon: 'shopping-bag', paths: ['orders'] }],
  links: { orders: '/admin/orders/:id' },
  search: [searchOrders],
  attention: [
    waiting('shopping-bag', 'order', 'pending', 'orders', searchOrders, { status: 'pending' }),
    waiting('package', 'order', 'to ship', 'orders', searchOrders, { waiting: 'to_ship' }),
    waiting('hourglass', 'order', 'on back order', 'orders', searchOrders, { waiting: 'back_order' }),
  ],
  rank: { search: 70, attention: 20 },
});
