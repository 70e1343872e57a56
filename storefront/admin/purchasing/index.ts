import { searchPurchases, searchSupplierItems, searchSuppliers } from '../../../server/store/purchasing/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { SupplyPanel } from './panel.tsx';
import { purchasePage } from './purchase.tsx';
import { editPurchasePage, newPurchasePage } from './purchase-form.tsx';
import { purchaseListPage } from './purchase-list.tsx';
import { receiptPage } from './receipt.tsx';
import { newReceiptPage } from './receipt-form.tsx';
import { supplierPage } from './supplier.tsx';
import { newSupplierPage } from './supplier-form.tsx';
import { supplierItemPage } from './supplier-item.tsx';
import { newSupplierItemPage } from './supplier-item-form.tsx';
import { supplierItemListPage } from './supplier-item-list.tsx';
import { supplierListPage } from './supplier-list.tsx';

export const purchasingArea = defineAdminArea({
  pages: [
    purchaseListPage,
    newPurchasePage,
    editPurchasePage,
    purchasePage,
    newReceiptPage,
    receiptPage,
    supplierListPage,
    newSupplierPage,
    supplierPage,
    supplierItemListPage,
    newSupplierItemPage,
    supplierItemPage,
  ],
  group: 'Stock',
  sections: [
    { label: 'Purchase orders', icon: 'package-plus', paths: ['purchase-orders', 'receipts'] },
    { label: 'Suppliers', icon: 'factory', paths: ['suppliers', 'supplier-items'] },
  ],
  links: {
    suppliers: '/admin/suppliers/:id',
    supplierItems: '/admin/supplier-items/:id',
    purchaseOrders: '/admin/purchase-orders/:id',
    receipts: '/admin/receipts/:id',
  },
  search: [searchSuppliers, searchPurchases],
  attention: [
    waiting('package-plus', 'supplier item', 'to reorder', 'supplier-items', searchSupplierItems, { stock: 'low' }),
    waiting('stamp', 'purchase order', 'to approve', 'purchase-orders', searchPurchases, { stage: 'to_approve' }),
    waiting('clock-alert', 'purchase order', 'overdue', 'purchase-orders', searchPurchases, { stage: 'overdue' }),
    waiting('package-open', 'purchase order', 'to put away', 'purchase-orders', searchPurchases, {
      stage: 'to_put_away',
    }),
  ],
  rank: { search: 90, attention: 80 },
  panels: { variant: SupplyPanel },
});
