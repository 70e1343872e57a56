import { defineAdminArea } from '../../web/admin-area.ts';
import { policyPage } from './policy.tsx';
import { policyListPage, searchPolicies } from './policy-list.tsx';

export const policiesArea = defineAdminArea({
  pages: [policyListPage, policyPage],
  group: 'Office',
  sections: [{ label: 'Policies', icon: 'book-open', paths: ['policies'] }],
  links: { policies: '/admin/policies/:id' },
  search: [searchPolicies],
  rank: { search: 40 },
});
