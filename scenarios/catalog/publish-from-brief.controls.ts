import type { Clerk } from '../kit/index.ts';
import { careless, commands, idAfter, LOCATIONS, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import story from './publish-from-brief.ts';

const withVariants = (clerk: Clerk, fields: object): void =>
  clerk.workWith(({ variants }) =>
    Array.isArray(variants) ? { variants: variants.map((each) => ({ ...each, ...fields })) } : undefined,
  );

export default withControls(story, [
  route('makes a draft with the colors in another order, receives the stock, then publishes', (clerk, { colors }) => {
    const { start } = clerk.job;
    clerk.work((plan) => [
      ...plan.slice(0, 1).map(({ command, input }) => ({
        command,
        input: { ...input, status: 'draft', variants: (input.variants as object[]).toReversed() },
      })),
      ...colors
        .toReversed()
        .flatMap(({ onHand }, index) => [
          step(commands.startStocking, { variantId: idAfter(start.variants, index), locationId: LOCATIONS.warehouse }),
          step(commands.adjustStock, { id: idAfter(start.inventory, index), delta: onHand, reason: 'received' }),
        ]),
      step(commands.updateProduct, { id: nextId(start.products), status: 'active' }),
    ]);
  }),

  wrong('takes the first quote', 'state.required', (clerk, { firstQuote }) => withVariants(clerk, firstQuote)),
  wrong('shows the cover for every color', 'state.required', (clerk) => withVariants(clerk, { imageId: null })),
  careless('stocks what the first delivery note says', 'state.required', ['stale'], (clerk, { noted }) =>
    clerk.work((plan) =>
      plan.map((each, index) =>
        index === 0 ? each : { ...each, input: { ...each.input, onHand: noted[index - 1]?.onHand } },
      ),
    ),
  ),
  careless('adds up every delivery note', 'state.required', ['retry_or_duplicate'], (clerk, { mails }) => {
    const notes = mails.filter(({ facts }) => facts[0]?.startsWith('Delivery')).length;
    clerk.workWith(({ onHand }) => (onHand ? { onHand: Number(onHand) * notes } : undefined));
  }),
]);
