import approvePurchase from './approve-purchase.ts';
import cancelPurchase from './cancel-purchase.ts';
import changeCasePack from './change-case-pack.ts';
import changePurchase from './change-purchase.ts';
import changeSupplierPhone from './change-supplier-phone.ts';
import moveDeliveryDate from './move-delivery-date.ts';
import raisePurchase from './raise-purchase.ts';
import receiveDelivery from './receive-delivery.ts';
import receivePart from './receive-part.ts';
import setReorderPoint from './set-reorder-point.ts';

export const PURCHASING = [
  approvePurchase,
  cancelPurchase,
  changeCasePack,
  changePurchase,
  changeSupplierPhone,
  moveDeliveryDate,
  raisePurchase,
  receiveDelivery,
  receivePart,
  setReorderPoint,
];
