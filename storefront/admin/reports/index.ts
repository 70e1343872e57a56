import { defineAdminArea } from '../../web/admin-area.ts';
import { CHART_PATH, chartResponse, salesReportPage } from './sales.tsx';

export const reportsArea = defineAdminArea({
  pages: [salesReportPage],
  downloads: { [CHART_PATH]: chartResponse },
  group: 'Office',
  sections: [{ label: 'Reports', icon: 'chart-column', paths: ['reports'] }],
});
