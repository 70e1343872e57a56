import { describeOffer, promotionFilter, searchPromotions } from '../../../server/store/promotions/queries.ts';
import { PROMOTION_STATUSES, statusAt } from '../../../server/store/promotions/records.ts';
import { withDetail } from '../../ui/columns.tsx';
import { Status } from '../../ui/content.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { RecordLink, When } from '../../ui/records.tsx';
import { listPage } from '../frame/list-page.tsx';
import { METHODS, TYPES } from './promotion-form.tsx';

export const promotionListPage = listPage({
  path: '/admin/promotions',
  title: 'Promotions',
  add: 'Create promotion',
  find: searchPromotions,
  filter: promotionFilter,
  search: 'Search promotions',
  sort: '-Starts',
  tabs: statusTabs(PROMOTION_STATUSES),
  filters: () => [filterBy('type', 'type', TYPES), filterBy('method', 'method', METHODS)],
  columns: (state) => [
    {
      label: 'Promotion',
      sortBy: (offer) => offer.title,
      cell: (offer) => withDetail(<RecordLink id={offer.id} />, describeOffer(state, offer)),
    },
    {
      label: 'Status',
      cell: (offer) => <Status of={statusAt(offer, state.now)} />,
      sortBy: (offer) => statusAt(offer, state.now),
    },
    { label: 'Method', cell: ({ code }) => (code ? <code>{code}</code> : 'Automatic') },
    { label: 'Starts', cell: ({ startsAt }) => <When at={startsAt} />, sortBy: ({ startsAt }) => startsAt },
    {
      label: 'Ends',
      cell: ({ endsAt }) => <When at={endsAt} otherwise="No end" />,
      sortBy: ({ endsAt }) => endsAt ?? 'never',
    },
    {
      label: 'Used',
      numeric: true,
      cell: ({ usedCount, usageLimit }) => (usageLimit ? `${usedCount} of ${usageLimit}` : usedCount),
      sortBy: ({ usedCount }) => usedCount,
    },
  ],
});
