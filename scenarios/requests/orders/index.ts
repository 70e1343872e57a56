import cancelOrder from './cancel-order.ts';
import changeAddress from './change-address.ts';
import changeQuantity from './change-quantity.ts';
import confirmOrder from './confirm-order.ts';
import enterPhoneOrder from './enter-phone-order.ts';
import moveOrder from './move-order.ts';

export const ORDERS = [cancelOrder, changeAddress, changeQuantity, confirmOrder, enterPhoneOrder, moveOrder];
