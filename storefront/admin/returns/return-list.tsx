import { returnFilter, searchReturns } from '../../../server/store/returns/queries.ts';
import { RETURN_REASONS, RETURN_STATUSES } from '../../../server/store/returns/records.ts';
import { AddButton } from '../../ui/content.tsx';
import { optionsFrom } from '../../ui/fields.tsx';
import { filterBy, statusTabs } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';
import { orderAndCustomerColumns } from '../payments/order-parts.tsx';
import { returnColumns } from './panel.tsx';

export const returnListPage: Page = {
  path: '/admin/returns',
  View: (visit) => (
    <Layout title="Returns" actions={<AddButton href="/admin/returns/new">New return</AddButton>}>
      <List
        noun="returns"
        search="Search by number, order, customer or item"
        sort="-Return"
        rows={searchReturns(visit.state, filterFrom(visit, returnFilter))}
        tabs={statusTabs(RETURN_STATUSES)}
        filters={[filterBy('reason', 'reason', optionsFrom(RETURN_REASONS))]}
        columns={returnColumns(visit.state).toSpliced(2, 0, ...orderAndCustomerColumns(visit.state))}
      />
    </Layout>
  ),
};
