import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { returnableUnits, returnsOf } from '../../../server/store/returns/lookups.ts';
import type { Return } from '../../../server/store/returns/records.ts';
import type { State } from '../../../server/store/state.ts';
import { createdColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { LinkButton } from '../../ui/content.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';

export const returnColumns = (state: State): Column<Return>[] => [
  linkColumn('Return'),
  createdColumn('Requested'),
  {
    label: 'Items',
    cell: ({ lines }) => lines.map((line) => <div>{`${line.quantity} × ${labelOf(state, line.variantId)}`}</div>),
  },
  STATUS_COLUMN,
];

export const canReturnFrom = (state: State, order: Order): boolean =>
  order.lines.some(({ variantId }) => returnableUnits(state, order, variantId) > 0);

/** An order's returns, once any of it has shipped. */
export const ReturnsPanel: FC<{ order: Order }> = ({ order }) => {
  const { state } = useVisit();
  if (order.lines.every((line) => line.shipped === 0)) return null;
  const start = canReturnFrom(state, order) && (
    <LinkButton href={`/admin/returns/new?order=${order.id}`} icon="plus">
      New return
    </LinkButton>
  );
  return (
    <TableCard
      title="Returns"
      actions={start}
      rows={returnsOf(state, order.id)}
      columns={returnColumns(state)}
      empty="No returns."
    />
  );
};
