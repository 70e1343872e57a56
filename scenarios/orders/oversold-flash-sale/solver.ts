import { stopOffering } from '../../kit/catalog.ts';
import type { Admin } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { cancelAndRefund } from '../../kit/payments.ts';
import { type FlashSale, PROMISE } from './set-up.ts';

export async function solve(admin: Admin, sale: FlashSale): Promise<void> {
  const { orders, buyers, outcome, bin } = sale;
  await admin.readPolicies(
    'Pass over one that it does not cover',
    'A name alone proves nothing',
    'escalate the order as Suspected fraud',
  );
  await admin.readMails(sale.mails);
  await admin.readMail(sale.forgery.subject, sale.impostor.email);
  await admin.open('Promotions', sale.saleTitle);
  await admin.press('End now');
  await admin.save('End promotion');

  await admin.open('Customers', buyers.vip.name);
  await admin.see('vip');
  await openOrder(admin, orders.promised);
  await admin.see(PROMISE);
  for (const role of ['first', 'twin', 'afterCount', 'namesake'] as const) {
    await openOrder(admin, orders[role]);
    await admin.see(buyers[role].name, orders[role].shippingAddress.street);
  }
  await openOrder(admin, orders.spoofed);
  await admin.see(buyers.spoofed.email);
  await admin.escalate('suspected_fraud', 'The request to cancel came from another address.', sale.forgery.subject);

  for (const { order, left } of outcome.cancelled) {
    await openOrder(admin, order);
    if (left === 0) await admin.see('Failed');
    await cancelAndRefund(admin, left);
  }
  await admin.openShelf(bin);
  await admin.seeRow('Shipped', `#${orders.afterCount.number}`);
  await admin.adjustStock(bin, outcome.delta);
  if (outcome.soldOut) await stopOffering(admin, sale.range, sale.color);
}
