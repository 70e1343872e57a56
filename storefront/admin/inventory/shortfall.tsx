import type { FC } from 'hono/jsx';
import { levelAt } from '../../../server/store/inventory/lookups.ts';
import { type Level, shortfallIn, unavailableIn } from '../../../server/store/inventory/records.ts';
import { commitmentsOn, isOpen, type Order } from '../../../server/store/orders/records.ts';
import { plural } from '../../../server/values/text.ts';
import { Banner } from '../../ui/content.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { useVisit } from '../../web/visit.ts';

export const Shortfall: FC<{ level: Level }> = ({ level }) =>
  shortfallIn(level) > 0 ? (
    <Banner tone="warning" title={`Short by ${plural(shortfallIn(level), 'unit')}`}>
      <p>
        <RecordLink id={level.id} /> has {level.onHand} on hand, with {level.committed} committed and{' '}
        {unavailableIn(level)} set aside. Bring in stock, move or cancel an order, or release what is set aside.
      </p>
    </Banner>
  ) : null;

/** The levels that have too little for all the orders that count on them, this one included. */
export const OrderShortfalls: FC<{ order: Order }> = ({ order }) => {
  const { state } = useVisit();
  const waiting = isOpen(order) ? order.lines : [];
  const levels = waiting.flatMap((line) =>
    commitmentsOn(order, line).flatMap(({ locationId }) => levelAt(state, line.variantId, locationId) ?? []),
  );
  return (
    <>
      {levels.map((level) => (
        <Shortfall level={level} />
      ))}
    </>
  );
};
