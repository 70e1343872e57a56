import { rows } from '../../../server/engine/table.ts';
import { searchEscalations } from '../../../server/store/office/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { escalationPage } from './escalation.tsx';
import { newEscalationPage } from './escalation-form.tsx';
import { escalationListPage } from './escalation-list.tsx';

export const escalationsArea = defineAdminArea({
  pages: [escalationListPage, newEscalationPage, escalationPage],
  group: 'Office',
  sections: [
    {
      label: 'Escalations',
      icon: 'flag',
      paths: ['escalations'],
      count: {
        what: 'open',
        of: ({ state }) => rows(state.escalations).filter((each) => each.status === 'open').length,
      },
    },
  ],
  links: { escalations: '/admin/escalations/:id' },
  search: [searchEscalations],
  attention: [waiting('flag', 'escalation', 'open', 'escalations', searchEscalations, { status: 'open' })],
  rank: { attention: 100 },
});
