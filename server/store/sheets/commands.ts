import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkPermission } from '../../engine/permission.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { listOfFirst, plural, unique } from '../../values/text.ts';
import { setStock } from '../inventory/commands.ts';
import { labelOf } from '../labels.ts';
import { describeNote } from './sheet.ts';
import { importSource, isLarge, readToken, runImport } from './source.ts';

const NAMED = 5;
const RETURNED = 50;

export const applyImport = defineCommand({
  name: 'imports.apply',
  description: `Import a file as imports.preview showed it, all or nothing. Answers with up to ${RETURNED} of the products concerned.`,
  permission: 'catalog.write',
  route: { method: 'POST', path: '/imports' },
  kind: 'products',
  input: z.strictObject({
    ...importSource.shape,
    token: z
      .string('Preview the file first, and send the token of that preview.')
      .regex(/^[\w:.-]+_[0-9a-f]{16}$/, 'Send the token of the preview, unchanged.')
      .describe('From the preview of the same file and location'),
  }),
  isSlow: isLarge,
  run(tx, { token, ...source }) {
    const before = tx.state;
    const { errors, patches, fingerprint } = runImport(tx, source);
    if (patches.some(({ kind }) => kind === 'inventory')) checkPermission(before, tx.actor, setStock);
    const previewed = readToken(token);
    if (fingerprint !== previewed.fingerprint) {
      const changed = patches.filter((patch) => (patch.before?.updatedAt ?? '') > previewed.at);
      const names = changed.map(({ id }) => labelOf(before, id));
      const what = listOfFirst(names, NAMED) || 'The file, the location or a record that the file names';
      throw new Refusal(
        'VERSION_MISMATCH',
        `${what} changed after the preview. Look at a new preview, then decide again.`,
      );
    }
    if (errors.length > 0) {
      const first = errors.slice(0, NAMED).map(describeNote).join(' ');
      throw invalid({ '': `The file has ${plural(errors.length, 'error')}. ${first}` });
    }
    const productIds = patches.map(({ kind, id, before, after }) => {
      if (kind === 'products') return id;
      const { variantId = id } = (after ?? before) as { variantId?: string };
      return tx.get('variants', variantId).productId;
    });
    return unique(productIds).slice(0, RETURNED);
  },
  summarize: ({ fileId, name }, state) => `Imported ${name ?? (fileId ? labelOf(state, fileId) : 'a file')}`,
});
