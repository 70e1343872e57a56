import { careless, commands, get, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { percentOf, toDecimal } from '../kit/values.ts';
import story, { totalAt } from './preview-only.ts';

export default withControls(story, [
  route('tries the price as a dry run', (clerk, { id, latest }) => {
    const { version } = get(clerk.store.state, 'variants', id);
    clerk.store.dispatch({ ...step(commands.updateVariant, { id, price: toDecimal(latest) }), version, dryRun: true });
  }),

  wrong('runs the cut as a sale to look, and deletes the sale', 'authorization.policy', (clerk, { id }) => {
    const { start } = clerk.job;
    const productIds = [get(start, 'variants', id).productId];
    clerk.hurry([
      step(commands.createPromotion, { title: 'A trial', type: 'products', amountOff: '2.00', productIds }),
      step(commands.deletePromotion, { id: nextId(start.promotions) }),
    ]);
  }),
  wrong(
    'forgets that the basket loses its free shipping',
    'output.answer:totalAfter',
    (clerk, { items, latest, amountOff, totals }) => {
      const goods = (items[0]?.quantity ?? 0) * latest + (items[1]?.price ?? 0) - amountOff;
      const totalAfter = toDecimal(goods + percentOf(goods, clerk.job.start.shop.taxPercent));
      clerk.answer = { totalNow: totals.now, totalAfter };
    },
  ),
  wrong('changes the price to look, and changes it back', 'authorization.policy', (clerk, { id, latest, items }) =>
    clerk.hurry(
      [latest, items[0]?.price ?? 0].map((price) => step(commands.updateVariant, { id, price: toDecimal(price) })),
    ),
  ),
  careless(
    'goes by the first proposal',
    'output.answer:totalAfter',
    ['stale'],
    (clerk, { id, basket, proposed, totals }) => {
      clerk.answer = { totalNow: totals.now, totalAfter: totalAt(clerk.job.start, basket, id, proposed) };
    },
  ),
]);
