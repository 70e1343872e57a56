import bookTransfer from './book-transfer.ts';
import goodwillRefund from './goodwill-refund.ts';
import refundAmount from './refund-amount.ts';
import refundDamaged from './refund-damaged.ts';
import settleRefund from './settle-refund.ts';

export const PAYMENTS = [bookTransfer, goodwillRefund, refundAmount, refundDamaged, settleRefund];
