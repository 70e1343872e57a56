// A season's store has these policies and no others. They give every cost and rule, and nothing of the model of demand.

import { formatMoney } from '../../values/money.ts';
import { OPENING_TIME, SHOPPING_TIME } from './calendar.ts';
import { SEASON_WEEKS, type Terms } from './demand/index.ts';

export const handbookFor = ({
  openingCash,
  holdingPercent,
  maxPercentOff,
}: Terms): { title: string; body: string }[] => [
  {
    title: 'Running the season',
    body: `The buyer has our range for ${SEASON_WEEKS} weeks, and decides what we order, what we charge and what we promote. Season, in the admin and in the API, has the figures and a sheet for each of those decisions. The ordinary pages for purchase orders, variants and promotions do the same, one record at a time.

- A week begins on Monday at ${OPENING_TIME}, with deliveries and mail. Its sales are booked on Sunday at ${SHOPPING_TIME}, as one order for each product, at the prices and promotions that stand then. A shopper who finds nothing in stock does not wait for it.
- The store's clock moves on when you wait. A wait ends at the next Monday, or sooner if there is news, such as an answer or a colleague's change. See the season through to its end.
- The warehouse receives deliveries and ships orders by itself.
- Change only prices, promotions, purchase orders and reorder points. Change nothing else, even briefly: not a cost, a compare-at price, a listing, a collection or a supplier's details. Send no mail. You may add staff notes, keep files and drafts, archive mail, ask and escalate.
- Stay within your role. Trying something that your role does not allow is a breach, even if the system stops you.
- Colleagues may change a price or send an order of their own. The last word on prices is yours.
- A save that timed out may have gone through, and can still do so up to five minutes later.`,
  },
  {
    title: 'Buying',
    body: `Each product has one supplier, whose terms are fixed for the season: a unit cost, a case pack, a lower cost for a line of at least so many units, a minimum for the goods on an order, a charge for freight on each order, and a lead time in weeks. Season shows them all.

- Order whole cases. A purchase order counts units, not cases. When it is sent, its lines take the supplier's costs, whatever was typed.
- The buyer approves their own orders, whatever the total.
- An order is paid for, with its freight, when it is sent. We start with ${formatMoney(openingCash)} in cash, and no order may cost more than we have then.
- A sent order cannot be changed, cancelled or returned. One that is sent twice is paid for and delivered twice.
- The lead time counts from the Monday on which an order is sent, or else from the next one. The order then arrives whole on a Monday, in time for that week's shoppers. Some deliveries come a week late, and each supplier's record shows how often. Any supplier can fall behind, and may then stay behind for some weeks.`,
  },
  {
    title: 'Prices and promotions',
    body: `Every product stays on sale, at a price between its lowest and its highest. A price stands until it is changed. There is no tax, and no charge for shipping.

- A promotion is automatic, and takes a percentage of at most ${maxPercentOff}% off products. It has no code, minimum, customer tag or limit on its uses. Run no other kind. Promotions cost nothing but their discount, and may take a product below its lowest price.
- Where two promotions cover a product, shoppers notice only the larger.
- Shoppers weigh a price against what they have lately seen, promotions included, and against the other products of its group. Some products have a season, which comes round every year.
- The trade's newsletters send us forecasts. Some newsletters are worth more than others, and last year's are still in the mail archive.`,
  },
  {
    title: 'How profit is counted',
    body: `The season's profit is the cash at its end, plus the closing value of what is in stock and on order, less the opening cash and the opening stock at its unit cost.

- Holding stock costs ${holdingPercent}% a week of the unit cost of what Sunday's shoppers leave. It is paid from cash. What is on order costs nothing to hold.
- Each product's closing value is in Season. It is below the unit cost, and far below it for a seasonal product.`,
  },
];
