import { defineAdminArea } from '../../web/admin-area.ts';
import { EXPORT_PATH, exportResponse } from './export.tsx';
import { importPage } from './import-form.tsx';
import { importPreviewPage } from './preview.tsx';

export const importArea = defineAdminArea({
  pages: [importPage, importPreviewPage],
  downloads: { [EXPORT_PATH]: exportResponse },
});
