import { searchFiles } from '../../../server/store/office/queries.ts';
import { defineAdminArea } from '../../web/admin-area.ts';
import { filePage } from './file.tsx';
import { fileFormPages } from './file-form.tsx';
import { fileListPage } from './file-list.tsx';

export const filesArea = defineAdminArea({
  pages: [fileListPage, ...fileFormPages, filePage],
  group: 'Office',
  sections: [{ label: 'Files', icon: 'folder', paths: ['files'] }],
  links: { files: '/admin/files/:id' },
  search: [searchFiles],
  rank: { search: 120 },
});
