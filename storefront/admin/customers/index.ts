import { searchCustomers } from '../../../server/store/customers/queries.ts';
import { defineAdminArea } from '../../web/admin-area.ts';
import { addressPage } from './address.tsx';
import { customerPage } from './customer.tsx';
import { newCustomerPage } from './customer-form.tsx';
import { customerListPage } from './customer-list.tsx';
import { mergePage } from './merge.tsx';

export const customersArea = defineAdminArea({
  pages: [addressPage, customerListPage, newCustomerPage, customerPage, mergePage],
  group: 'Sell',
  sections: [{ label: 'Customers', icon: 'users', paths: ['customers'] }],
  links: { customers: '/admin/customers/:id' },
  search: [searchCustomers],
  rank: { search: 60 },
});
