import type { FC } from 'hono/jsx';
import type { Order } from '../../../server/store/orders/records.ts';
import { returnableUnits, returnsOf } from '../../../server/store/returns/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { LinkButton } from '../../ui/content.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { returnColumns } from './return-list.tsx';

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
