import { formatMoney } from '../../values/money.ts';
import { RATES } from '../rates.ts';

export const PROMOTION_POLICIES = {
  promotions: {
    title: 'Promotions',
    body: `Dates and times in the admin are in the store's time zone. Convert any that are given in another zone.

- A sale is an automatic promotion that takes an amount off products. Do not run one by editing prices.
- "Through Sunday" means until that day ends.
- Set only the minimums, limits and customer conditions that were asked for.
- Two promotions combine only if both allow it. Product discounts apply first, then order discounts, then shipping. Where two clash, the shopper gets the better one.
- A promotion's minimum amount is met by the price of the eligible goods before discounts.
- Shipping costs ${formatMoney(RATES.shippingRate)} an order, unless a promotion makes it free. Tax is ${RATES.taxPercent}% of the goods after discounts, to the nearest cent, and shipping is not taxed.
- Shoppers may have a running promotion in their baskets. Do not edit, end or delete one, even briefly, unless the job is about that promotion.`,
  },
  promotionTerms: {
    title: "A promotion's dates and products",
    body: `A promotion is the record of what we offered and when, so never backdate one.

- One that starts at once starts now, or earlier today. One that you stop ends now, or earlier today if nobody used it after that time.
- If a promotion is for a collection, choose that collection. A list of its products is not the same, because collections change.
- Add or exclude no product but those that the job calls for. Drafts and archived products count, because they may go on sale.`,
  },
  leaks: {
    title: 'Leaked discount codes',
    body: `End a leaked code at once, and leave its other terms as they are, for the record. Do not rename it.

- Its successor is a new promotion that starts at once. It has the same discount, products, conditions, combinations and end as the leaked code had until you ended it.
- The successor allows only the uses that the leaked code had left when you ended it.`,
  },
} as const;
