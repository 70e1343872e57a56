// The one list of areas. `registry.ts` derives all else from it.

export { catalogArea } from './catalog/index.ts';
export { customersArea } from './customers/index.ts';
export { deskArea } from './desk/index.ts';
export { freightArea } from './freight/index.ts';
export { inventoryArea } from './inventory/index.ts';
export { manufacturingArea } from './manufacturing/index.ts';
export { officeArea } from './office/index.ts';
export { ordersArea } from './orders/index.ts';
export { paymentsArea } from './payments/index.ts';
export { promotionsArea } from './promotions/index.ts';
export { purchasingArea } from './purchasing/index.ts';
export { reportsArea } from './reports/index.ts';
export { returnsArea } from './returns/index.ts';
export { sheetsArea } from './sheets/index.ts';
export { shipmentsArea } from './shipments/index.ts';
export { sourcingArea } from './sourcing/index.ts';
export { themeArea } from './theme/index.ts';
export { tradingArea } from './trading/index.ts';
export { warrantiesArea } from './warranties/index.ts';
