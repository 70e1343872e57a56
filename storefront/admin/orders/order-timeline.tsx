import type { Child, FC } from 'hono/jsx';
import { searchActivity } from '../../../server/store/office/activity.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { shipmentsOf } from '../../../server/store/shipments/lookups.ts';
import type { Shipment } from '../../../server/store/shipments/records.ts';
import type { Instant } from '../../../server/values/time.ts';
import { Card } from '../../ui/content.tsx';
import { Moment, RecordLink } from '../../ui/records.tsx';
import { useVisit } from '../../web/visit.ts';

interface Entry {
  at: Instant | null;
  what: Child;
  who?: string;
}

const journeyOf = ({ id, createdAt, shippedAt, deliveredAt, carrier }: Shipment): Entry[] =>
  Object.entries({ packed: createdAt, [`left with ${carrier}`]: shippedAt, arrived: deliveredAt }).map(
    ([verb, at]) => ({
      at,
      what: (
        <>
          <RecordLink id={id} /> {verb}
        </>
      ),
    }),
  );

/** The dates on an order and its parcels, with what staff did to it in between. Newest first. */
export const OrderTimeline: FC<{ order: Order }> = ({ order }) => {
  const { state, store } = useVisit();
  const parcels = shipmentsOf(state, order.id);
  const byStaff = searchActivity(store, { recordId: order.id })
    .filter((line) => !parcels.some(({ id }) => line.recordIds.includes(id)))
    .map(({ id, at, summary, actor }) => ({ at, what: <a href={`/admin/activity/${id}`}>{summary}</a>, who: actor }));
  const placed = byStaff.some(({ at }) => at === order.createdAt)
    ? []
    : [{ at: order.createdAt, what: 'Order placed' }];
  const all: Entry[] = [...placed, ...byStaff.reverse(), ...parcels.flatMap(journeyOf)];
  const moments = all.filter((each): each is Entry & { at: Instant } => each.at !== null);
  return (
    <Card title="Timeline">
      <ol class="timeline">
        {moments
          .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
          .reverse()
          .map(({ at, what, who }) => (
            <Moment at={at} who={who}>
              {what}
            </Moment>
          ))}
      </ol>
    </Card>
  );
};
