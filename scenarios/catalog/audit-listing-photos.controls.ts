import { blindRetry, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story, { unpublish } from './audit-listing-photos.ts';

export default withControls(story, [
  route('sets them all to draft in one bulk edit', (clerk) =>
    clerk.work((plan) => {
      const items = plan.map(({ input }) => ({ id: `${input.id}` }));
      return [step(commands.bulkUpdateProducts, { items, status: 'draft' })];
    }),
  ),

  wrong('looks only at the covers', 'state.required', (clerk, { listings }) =>
    clerk.workWithout(({ input }) => listings.some(({ id, mistake }) => id === input.id && mistake !== 'cover')),
  ),
  wrong('misses the wrong color', 'state.required', (clerk, { listings }) =>
    clerk.workWithout(({ input }) => listings.some(({ id, mistake }) => id === input.id && mistake === 'color')),
  ),
  wrong('unpublishes the whole collection', 'state.unrelated', (clerk, { listings }) =>
    clerk.hurry(listings.map(unpublish)),
  ),
  blindRetry('unpublishes a product whose photo a colleague has just mended', 'state.unrelated', ['stale']),
]);
