import type { Page } from '../web/page.ts';
import { bulkEditPage } from './catalog/bulk-edit.tsx';
import { collectionPages } from './catalog/collections.tsx';
import { productPages } from './catalog/product.tsx';
import { productListPage } from './catalog/product-list.tsx';
import { variantPages } from './catalog/variant.tsx';
import { customerPages } from './customers/customer.tsx';
import { customerListPage } from './customers/customer-list.tsx';
import { mergePage } from './customers/merge.tsx';
import { assignmentPage } from './frame/assignment.tsx';
import { homePage } from './frame/home.tsx';
import { searchPage } from './frame/search.tsx';
import { importPages } from './import/import.tsx';
import { holdPages } from './inventory/holds.tsx';
import { ledgerPage } from './inventory/ledger.tsx';
import { levelPage } from './inventory/level.tsx';
import { levelListPage } from './inventory/level-list.tsx';
import { locationPages } from './inventory/locations.tsx';
import { transferPages } from './inventory/transfer.tsx';
import { transferListPage } from './inventory/transfer-list.tsx';
import { billPages } from './manufacturing/bills.tsx';
import { workOrderPages } from './manufacturing/work-orders.tsx';
import { activityPages } from './office/activity.tsx';
import { escalationPages } from './office/escalations.tsx';
import { filePages } from './office/files.tsx';
import { inboxPages } from './office/inbox.tsx';
import { policyPages } from './office/policies.tsx';
import { orderPage } from './orders/order.tsx';
import { orderEntryPage } from './orders/order-entry.tsx';
import { orderListPage } from './orders/orders.tsx';
import { paymentPages } from './payments/payments.tsx';
import { refundPages } from './payments/refunds.tsx';
import { promotionPages } from './promotions/promotion.tsx';
import { promotionListPage } from './promotions/promotion-list.tsx';
import { purchasePage } from './purchasing/purchase.tsx';
import { purchaseFormPages } from './purchasing/purchase-forms.tsx';
import { purchaseListPage } from './purchasing/purchase-list.tsx';
import { receiptPages } from './purchasing/receipts.tsx';
import { supplierItemPages } from './purchasing/supplier-items.tsx';
import { supplierPages } from './purchasing/suppliers.tsx';
import { salesReportPage } from './reports/sales.tsx';
import { newReturnPage } from './returns/new-return.tsx';
import { returnPage } from './returns/return.tsx';
import { returnListPage } from './returns/return-list.tsx';
import { packingPage } from './shipments/packing.tsx';
import { shipmentPage } from './shipments/shipment.tsx';
import { shipmentListPage } from './shipments/shipment-list.tsx';
import { themePages } from './theme/editor.tsx';
import { claimPages } from './warranties/claims.tsx';

/** The first match wins, so an area lists `/new` before `/:id`. */
export const ADMIN_PAGES: readonly Page[] = [
  homePage,
  assignmentPage,
  searchPage,
  productListPage,
  ...productPages,
  ...variantPages,
  bulkEditPage,
  ...importPages,
  ...collectionPages,
  levelListPage,
  levelPage,
  ledgerPage,
  ...locationPages,
  ...holdPages,
  transferListPage,
  ...transferPages,
  promotionListPage,
  ...promotionPages,
  orderListPage,
  orderEntryPage,
  orderPage,
  packingPage,
  shipmentListPage,
  shipmentPage,
  customerListPage,
  ...customerPages,
  mergePage,
  ...inboxPages,
  ...paymentPages,
  ...refundPages,
  returnListPage,
  newReturnPage,
  returnPage,
  ...claimPages,
  ...supplierPages,
  ...supplierItemPages,
  purchaseListPage,
  ...purchaseFormPages,
  purchasePage,
  ...receiptPages,
  ...billPages,
  ...workOrderPages,
  ...themePages,
  salesReportPage,
  ...filePages,
  ...policyPages,
  ...escalationPages,
  ...activityPages,
];
