import { rows } from '../../../server/engine/table.ts';
import { searchFor } from '../../../server/values/text.ts';
import { defineAdminArea } from '../../web/admin-area.ts';
import { policyPage } from './policy.tsx';
import { policyListPage } from './policy-list.tsx';

export const policiesArea = defineAdminArea({
  pages: [policyListPage, policyPage],
  group: 'Office',
  sections: [{ label: 'Policies', icon: 'book-open', paths: ['policies'] }],
  links: { policies: '/admin/policies/:id' },
  search: [(state, { q }) => rows(state.policies).filter(({ title, body }) => searchFor(q)(() => [title, body]))],
  rank: { search: 40 },
});
