import type { Payment, Refund } from '../../../server/store/payments/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import type { Column } from '../../ui/table.tsx';

export const PAYMENT_COLUMNS: Column<Payment>[] = [
  linkColumn('Payment', ({ amount }) => amount),
  createdColumn('Date'),
  {
    label: 'Method',
    cell: ({ method, reference }) => (
      <>
        {humanize(method)} <div class="subdued">{reference}</div>
      </>
    ),
  },
  STATUS_COLUMN,
  {
    label: 'Refunded',
    numeric: true,
    cell: ({ refunded }) => (refunded ? formatMoney(refunded) : '–'),
    sortBy: ({ refunded }) => refunded,
  },
];

export const REFUND_COLUMNS: Column<Refund>[] = [
  linkColumn('Refund', ({ amount }) => amount),
  createdColumn('Date'),
  { label: 'Note', cell: ({ note }) => note },
  STATUS_COLUMN,
];
