import { defineAdminArea } from '../../web/admin-area.ts';
import { activityPage } from './activity.tsx';
import { activityListPage } from './activity-list.tsx';

export const activityArea = defineAdminArea({
  pages: [activityListPage, activityPage],
  group: 'Office',
  sections: [{ label: 'Activity', icon: 'clock', paths: ['activity'] }],
});
