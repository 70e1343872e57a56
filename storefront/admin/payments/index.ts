import { searchPayments, searchRefunds } from '../../../server/store/payments/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { PaymentsPanel } from './panel.tsx';
import { paymentPage } from './payment.tsx';
import { newPaymentPage } from './payment-form.tsx';
import { paymentListPage } from './payment-list.tsx';
import { refundPage } from './refund.tsx';
import { refundListPage } from './refund-list.tsx';

export const paymentsArea = defineAdminArea({
  pages: [paymentListPage, newPaymentPage, paymentPage, refundListPage, refundPage],
  group: 'Sell',
  sections: [{ label: 'Payments', icon: 'credit-card', paths: ['payments', 'refunds'] }],
  links: { payments: '/admin/payments/:id', refunds: '/admin/refunds/:id' },
  search: [searchPayments, searchRefunds],
  attention: [waiting('credit-card', 'payment', 'pending', 'payments', searchPayments, { status: 'pending' })],
  rank: { search: 150, attention: 40 },
  panels: { order: PaymentsPanel },
});
