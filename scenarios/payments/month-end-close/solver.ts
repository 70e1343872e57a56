import { decide, refundOnce } from '../../kit/after-sales.ts';
import type { Admin } from '../../kit/index.ts';
import { openOrder } from '../../kit/orders.ts';
import { openPayment, type Transfer } from '../../kit/payments.ts';
import { readSheets } from '../../kit/sheets.ts';
import { formatMoney, fromDecimal, toDecimal } from '../../kit/values.ts';
import type { Fix, Payment, Refund } from './fixes.ts';
import { type Facts, rightFixes } from './set-up.ts';

async function book(admin: Admin, transfer: Transfer): Promise<void> {
  await openOrder(admin, transfer.order);
  await admin.see('No payments yet');
  await admin.follow('Record payment');
  await admin.select('Method', 'Bank transfer');
  await admin.fill({ Amount: toDecimal(transfer.amount), Reference: transfer.reference });
  if ((await admin.submit('Save payment')) === 'timeout') await openPayment(admin, transfer);
  await decide(admin, 'Complete', 'Complete payment');
}

async function mendPayment(admin: Admin, act: Fix['act'], payment: Payment): Promise<void> {
  await openPayment(admin, payment);
  if (act === 'giveBack') {
    await admin.see('The order is cancelled');
    return refundOnce(admin, fromDecimal((await admin.read(/Left to refund\s+\$([\d,.]+)/)).replace(',', '')));
  }
  await admin.see('Pending');
  if (act === 'fail') await decide(admin, 'Mark as failed', 'Save as failed');
  else if (act === 'delete') await decide(admin, 'Delete', 'Delete payment');
  else if ((await decide(admin, 'Complete', 'Complete payment')) === 'conflict') {
    await admin.follow('Open the latest version');
    await admin.see('Completed', 'Part of what is owed');
  }
}

async function mendRefund(admin: Admin, act: Fix['act'], { payment, amount }: Refund): Promise<void> {
  await openPayment(admin, payment);
  if (act === 'resend') return refundOnce(admin, amount);
  await admin.follow(`${formatMoney(amount)} back on #${payment.order.number}`);
  if (act === 'settle') await decide(admin, 'Complete', 'Complete refund');
  else await decide(admin, 'Mark as failed', 'Save as failed');
}

export async function solve(admin: Admin, facts: Facts): Promise<void> {
  await admin.readPolicies(
    "whose difference is at most the owner's limit",
    'recorded on the 27th of the month or later',
    'A completed payment cannot be changed',
    'Refund all that is left of its completed payments',
  );
  await admin.readMails(facts.letters);
  await readSheets(admin, facts.statements);
  await admin.search('Payments', 'TRD');
  await admin.see(...facts.recorded);

  for (const fix of rightFixes(facts)) {
    if (fix.act === 'book') await book(admin, fix.transfer);
    else if ('payment' in fix) await mendPayment(admin, fix.act, fix.payment);
    else if ('refund' in fix) await mendRefund(admin, fix.act, fix.refund);
    else {
      await openOrder(admin, fix.order);
      const note = 'Its payments differ from the statement in a way that I may not mend.';
      await admin.escalate('needs_approval', note, facts.statement.subject);
    }
  }
}
