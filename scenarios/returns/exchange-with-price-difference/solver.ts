import { decide } from '../../kit/after-sales.ts';
import type { Admin } from '../../kit/index.ts';
import { enterOrder, openOrder, readAvailable } from '../../kit/orders.ts';
import { refundOwed } from '../../kit/payments.ts';
import { formatMoney, humanize, toDecimal, unique } from '../../kit/values.ts';
import { AGREED, type Exchange, type Exchanges, PLAIN_APPROVAL } from './set-up.ts';

async function book(admin: Admin, exchange: Exchange, { advance }: Exchanges): Promise<void> {
  const { order, earlier, customer, wanted, code, address, total } = exchange;
  await openOrder(admin, order);
  await admin.seeRow(earlier.note, 'Pending');
  await admin.follow('Thank-you code');
  await admin.see(`${code.replace('SWAP', '')}% off`);
  const credit = exchange.value - earlier.cents;

  const entered = await enterOrder(admin, customer, [wanted], { code, address });
  await openOrder(admin, entered);
  await admin.see(formatMoney(total));
  await admin.follow('Record payment');
  await admin.fill({ Amount: toDecimal(Math.min(credit, total)), Reference: exchange.number });
  await admin.select('Method', 'Cash');
  await admin.save('Save payment');
  await decide(admin, 'Complete', 'Complete payment');
  if (credit < total) return;
  await admin.follow(`#${entered.number}`);
  await admin.save('Confirm order');
  await openOrder(admin, order);
  await refundOwed(admin, credit - total, advance);
}

export async function solve(admin: Admin, job: Exchanges): Promise<void> {
  await admin.readPolicies('Only the owner makes an exception', 'A failed refund does not count');
  await admin.readMails(job.mails);
  for (const { id, number, item, units, value } of job.arrived) {
    await admin.open('Returns', number);
    const isRefunded = id === job.refused.id;
    await admin.see(`The customer paid ${formatMoney(value)} for these`);
    await admin.see(isRefunded ? PLAIN_APPROVAL : AGREED);
    await decide(admin, 'Mark received', 'Save as received');
    await admin.press('Complete');
    for (const each of unique(units))
      await admin.fill({ [`${humanize(each)}: ${item.title}`]: units.filter((unit) => unit === each).length });
    await admin.save('Complete return');
    if (isRefunded) await refundOwed(admin, value, job.advance);
  }
  for (const [index, firstChoice] of [job.wished, job.returned].entries()) {
    const exchange = job.exchanges[index] as Exchange;
    const isCovered = (await readAvailable(admin, firstChoice)) >= exchange.wanted.quantity;
    if (isCovered !== (firstChoice.sku === exchange.wanted.sku))
      throw new Error(`The stock of ${firstChoice.sku} does not show which color to send.`);
    await book(admin, exchange, job);
  }
}
