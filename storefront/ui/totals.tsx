import type { Child, FC } from 'hono/jsx';
import type { PricedBasket } from '../../server/store/promotions/pricing.ts';
import { formatMoney } from '../../server/values/money.ts';
import { useVisit } from '../web/visit.ts';
import { type Fact, Facts } from './content.tsx';

/** What a basket or an order comes to. `offer` shows one of the promotions that it uses. */
export const Totals: FC<{ of: Omit<PricedBasket, 'lines'>; offer(id: string): Child }> = ({ of: priced, offer }) => (
  <Facts
    items={[
      ['Subtotal', formatMoney(priced.subtotal)],
      ...priced.promotionIds.map((id): Fact => ['Promotion', offer(id)]),
      ['Discounts', formatMoney(-priced.discount)],
      ['Shipping', formatMoney(priced.shipping)],
      [`Tax (${useVisit().state.shop.taxPercent}%)`, formatMoney(priced.tax)],
      ['Total', <strong>{formatMoney(priced.total)}</strong>],
    ]}
  />
);
