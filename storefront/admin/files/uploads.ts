import type { MiddlewareHandler } from 'hono';
import { limitBodyTo } from '../../../server/api/json-body.ts';
import { invalid } from '../../../server/engine/refusal.ts';
import { FILE_TOO_LARGE, MAX_PICTURE_BYTES } from '../../../server/store/office/file-limits.ts';
import type { PostedForm } from '../../web/posted-form.ts';

/** The library's page and the pickers take files. */
export const takesFiles = (path: string): boolean => path === '/admin/files' || path.startsWith('/admin/lookup/');

/** Leaves room for the rest of the form. */
export const limitFile: MiddlewareHandler = limitBodyTo(MAX_PICTURE_BYTES + 64 * 1024, FILE_TOO_LARGE);

/** The file in the field `base64`, as `files.create` takes it. */
export async function uploadIn(form: PostedForm): Promise<{ name: string; base64: string }> {
  const file = form.data.get('base64');
  if (!(file instanceof File) || !file.name) throw invalid({ base64: 'Choose a file.' });
  return { name: file.name, base64: Buffer.from(await file.arrayBuffer()).toString('base64') };
}
