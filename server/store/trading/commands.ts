// A week's decisions in few steps. Each runs the ordinary commands, which do just as well one by one.

import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid } from '../../engine/refusal.ts';
import { groupBy } from '../../values/groups.ts';
import { listOf, plural, unique, wholeNumber } from '../../values/text.ts';
import { LOCATIONS } from '../inventory/seed.ts';
import { createPromotion, deletePromotion } from '../promotions/commands.ts';
import {
  approvePurchaseOrder,
  createPurchaseOrder,
  sendPurchaseOrder,
  submitPurchaseOrder,
} from '../purchasing/order-commands.ts';
import { purchaseLine } from '../purchasing/records.ts';
import { checkVariantLines, variantLines } from '../purchasing/variant-lines.ts';
import type { State } from '../state.ts';
import { checkNotOver, comingWeek, momentIn, seasonIn, shoppingIn } from './calendar.ts';
import { type ProductTerms, SEASON_WEEKS } from './demand/index.ts';
import { at } from './demand/lists.ts';
import { placeOf } from './lookups.ts';
import { largestOf, promotionsAt } from './offers.ts';

function termsFor(state: State, variantId: string, line: number): ProductTerms {
  const found = seasonIn(state).terms.products.find(({ id }) => id === variantId);
  if (!found) throw invalid({ [`lines.${line}.variantId`]: "This is not one of the season's products." });
  return found;
}

export const orderStock = defineCommand({
  name: 'season.order',
  description:
    'In a season of trading: raise, approve and send one purchase order to each supplier of these products, all or none. They are paid for at once. This cannot be undone.',
  permission: 'purchasing.approve',
  route: { method: 'POST', path: '/season/orders' },
  kind: 'purchaseOrders',
  irreversible: true,
  input: z.strictObject({
    lines: variantLines({ quantity: purchaseLine.shape.quantity }).min(1, 'Enter at least one quantity.'),
  }),
  run(tx, { lines }) {
    const { suppliers } = seasonIn(tx.state).terms;
    checkVariantLines(tx, 'lines', lines);
    const listed = lines.map((line, place) => ({ ...termsFor(tx.state, line.variantId, place), ...line }));
    const broken = listed.flatMap(({ name, quantity, casePack }, place) =>
      quantity % casePack === 0 ? [] : [[`lines.${place}.quantity`, `${name} comes in cases of ${casePack}.`]],
    );
    if (broken.length > 0) throw invalid(Object.fromEntries(broken));
    return [...groupBy(listed, ({ supplier }) => supplier)].map(([supplier, own]) => {
      const draft = { supplierId: at(suppliers, supplier).id, locationId: LOCATIONS.warehouse, lines: own };
      const id = createPurchaseOrder.run(tx, draft) as string;
      for (const stage of [submitPurchaseOrder, approvePurchaseOrder, sendPurchaseOrder]) stage.run(tx, { id });
      return id;
    });
  },
  summarize({ lines }, state) {
    const { suppliers } = seasonIn(state).terms;
    const names = unique(
      lines.map(({ variantId }, place) => at(suppliers, termsFor(state, variantId, place).supplier).name),
    );
    return `Sent ${plural(names.length, 'purchase order')}, to ${listOf(names)}`;
  },
});

const PERCENT_HELP = 'Enter a percentage with at most two decimals, or 0 for none.';

export const planPromotions = defineCommand({
  name: 'season.promote',
  description:
    'In a season of trading: set the percentage off each of these products for one week, as a promotion of its own from Monday to Sunday. 0 removes it. Answers with the promotions that it added.',
  permission: 'promotions.write',
  route: { method: 'POST', path: '/season/promotions' },
  kind: 'promotions',
  input: z.strictObject({
    week: wholeNumber(1, SEASON_WEEKS).describe('The current week or a later one, counted from 1'),
    lines: variantLines({ percentOff: z.number(PERCENT_HELP).min(0, PERCENT_HELP).multipleOf(0.01, PERCENT_HELP) }),
  }),
  run(tx, { week: number, lines }) {
    const [{ state }, week] = [tx, number - 1];
    const { products, maxPercentOff } = seasonIn(state).terms;
    checkNotOver(state);
    if (week < comingWeek(state)) throw invalid({ week: `Week ${number} is over.` });
    checkVariantLines(tx, 'lines', lines);
    const [startsAt, endsAt] = [momentIn(state, week, 0, '00:00'), momentIn(state, week, 7, '00:00')];
    const planned = promotionsAt(state, shoppingIn(state, week));
    return lines.flatMap(({ variantId, percentOff }, place) => {
      const { name } = termsFor(state, variantId, place);
      const present = at(planned, placeOf(products, variantId));
      const field = `lines.${place}.percentOff`;
      if (percentOff > maxPercentOff)
        throw invalid({ [field]: `${name} may not have more than ${maxPercentOff}% off.` });
      if (percentOff === largestOf(present)) return [];
      for (const offer of present) {
        const isOwn = offer.productIds.length === 1 && offer.collectionIds.length === 0;
        if (!isOwn || offer.startsAt !== startsAt || offer.endsAt !== endsAt)
          throw invalid({
            [field]: `"${offer.title}" covers more than ${name} in this week. Edit that promotion itself.`,
          });
        deletePromotion.run(tx, { id: offer.id });
      }
      if (percentOff === 0) return [];
      const productIds = [tx.get('variants', variantId).productId];
      const title = `Week ${number}: ${percentOff}% off ${name}`.slice(0, 120);
      return createPromotion.run(tx, { title, type: 'products', percentOff, productIds, startsAt, endsAt }) as string;
    });
  },
  summarize: ({ week }) => `Set the promotions of week ${week}`,
});
