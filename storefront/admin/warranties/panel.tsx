import type { FC } from 'hono/jsx';
import type { Order } from '../../../server/store/orders/records.ts';
import type { State } from '../../../server/store/state.ts';
import { claimsOf, lastDayOfCover, monthsOfCover } from '../../../server/store/warranties/lookups.ts';
import { shortDate } from '../../../server/values/time.ts';
import { Card, LinkButton } from '../../ui/content.tsx';
import { Table } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';
import { canReturnFrom } from '../returns/panel.tsx';
import { claimColumns } from './claim-list.tsx';

/** `Mar 4, 2028` */
export function coveredThrough(state: State, order: Order, months: number): string {
  const day = lastDayOfCover(state, order, months);
  return day ? shortDate(day) : 'Starts on delivery';
}

/** The cover of a delivered order's items, with the claims on each. */
export const WarrantyPanel: FC<{ order: Order }> = ({ order }) => {
  const { state } = useVisit();
  if (!order.deliveredAt) return null;
  const claims = claimsOf(state, order.id);
  const start = canReturnFrom(state, order) && (
    <LinkButton href={`/admin/claims/new?order=${order.id}`} icon="plus">
      New claim
    </LinkButton>
  );
  return (
    <Card title="Warranty" actions={start} flush>
      <Table
        label="Warranty cover"
        rows={order.lines.map((line) => ({ ...line, months: monthsOfCover(state, line.variantId) }))}
        columns={[
          { label: 'Item', cell: ({ title }) => title },
          { label: 'Cover', cell: ({ months }) => `${months} months` },
          { label: 'Covered through', cell: ({ months }) => coveredThrough(state, order, months) },
        ]}
      />
      {claims.length > 0 && <Table label="Claims" rows={claims} columns={claimColumns(state)} />}
    </Card>
  );
};
