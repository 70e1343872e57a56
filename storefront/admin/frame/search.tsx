import type { Row } from '../../../server/engine/table.ts';
import { findAny, KINDS, kindOf, type State } from '../../../server/store/state.ts';
import { humanize } from '../../../server/values/text.ts';
import { List } from '../../ui/list.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { type AdminArea, rankedBy } from '../../web/admin-area.ts';
import type { Page } from '../../web/page.ts';
import { Layout } from './layout.tsx';

export function searchEverything(state: State, q: string, areas: readonly AdminArea[]): Row[] {
  const byId = findAny(state, q.trim());
  if (byId) return [byId];
  return rankedBy(areas, 'search').flatMap(({ search = [] }) => search.flatMap((each) => each(state, { q })));
}

export const nounOf = ({ id }: { id: string }): string => humanize(KINDS[kindOf(id) ?? 'files'].noun);

export const searchPage: Page = {
  path: '/admin/search',
  View: ({ areas, state, query }) => (
    <Layout title="Search">
      <List
        noun="results"
        search="Search products, stock, orders, mail and more"
        rows={() => searchEverything(state, query.get('q') ?? '', areas)}
        columns={[
          { label: 'Name', cell: ({ id }) => <RecordCell id={id} icon="file-text" /> },
          { label: 'Type', cell: nounOf },
        ]}
      />
    </Layout>
  ),
};
