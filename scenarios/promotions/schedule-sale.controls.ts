import { productsIn } from '../kit/catalog.ts';
import { blindRetry, type Clerk, careless, route, type Step, withControls, wrong } from '../kit/index.ts';
import { later, MINUTE } from '../kit/values.ts';
import story from './schedule-sale.ts';

const withTerms = (clerk: Clerk, terms: Step['input']): void => clerk.workWith(() => terms);

export default withControls(story, [
  route('ends it at 23:59', (clerk, { endsAt }) => withTerms(clerk, { endsAt: later(endsAt, -MINUTE) })),

  wrong('lists the products one by one', 'state.required', (clerk, { collection, excluded }) => {
    const members = productsIn(clerk.job.start, collection.id).map(({ id }) => id);
    const productIds = members.filter((id) => !excluded.some((each) => each.id === id));
    withTerms(clerk, { collectionIds: [], excludedProductIds: [], productIds });
  }),
  wrong('ignores the time zone', 'state.required', (clerk, { unconvertedStart }) =>
    withTerms(clerk, { startsAt: unconvertedStart }),
  ),
  wrong('forgets the exclusions', 'state.required', (clerk) => withTerms(clerk, { excludedProductIds: [] })),
  wrong('lets it stack with free shipping', 'state.required', (clerk) =>
    withTerms(clerk, { combinesWith: ['shipping'] }),
  ),
  careless('follows the first brief and reads no further', 'state.required', ['stale'], (clerk, { asBriefed }) =>
    withTerms(clerk, asBriefed),
  ),
  blindRetry('creates the sale again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
