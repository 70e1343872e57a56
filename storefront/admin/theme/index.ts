import { defineAdminArea } from '../../web/admin-area.ts';
import { previewPage } from './preview.tsx';
import { themePage } from './theme.tsx';

export const themeArea = defineAdminArea({
  pages: [previewPage, themePage],
  group: 'Catalog',
  sections: [{ label: 'Theme', icon: 'palette', paths: ['theme'] }],
  links: { themes: '/admin/theme' },
});
