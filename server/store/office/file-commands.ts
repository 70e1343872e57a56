import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { productsShowing } from '../catalog/lookups.ts';
import { labelOf } from '../labels.ts';
import { returnsShowing } from '../returns/lookups.ts';
import type { State } from '../state.ts';
import { themesUsing } from '../theme/lookups.ts';
import { claimsShowing } from '../warranties/lookups.ts';
import { fileText } from './file-content.ts';
import { FILE_LIMITS, FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_PICTURE_BYTES } from './file-limits.ts';
import { messagesAttaching } from './lookups.ts';
import { type StoredFile, storedFile } from './records.ts';

const SIGNATURES: readonly [mediaType: string, start: RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/webp', /^52494646.{8}57454250/],
  ['application/pdf', /^255044462d/],
];

/** The type of a picture or a PDF. */
export function signedType(bytes: Buffer): string | undefined {
  const start = bytes.subarray(0, 12).toString('hex');
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

/** A file's type comes from its bytes. Nothing is ever served as HTML or SVG, which could run script in the admin. */
function classify(name: string, bytes: Buffer): Pick<StoredFile, 'mediaType' | 'content'> {
  const known = signedType(bytes);
  const text = known ? '' : bytes.toString('utf8');
  if (known || text.includes('\0') || !Buffer.from(text).equals(bytes)) {
    return {
      mediaType: known ?? 'application/octet-stream',
      content: { type: 'bytes', base64: bytes.toString('base64') },
    };
  }
  return { mediaType: /\.csv$/i.test(name) ? 'text/csv' : 'text/plain', content: { type: 'text', text } };
}

function checkSize(bytes: Buffer, field: string): Buffer {
  if (bytes.length === 0) throw invalid({ [field]: 'The file is empty.' });
  if (bytes.length > (signedType(bytes) ? MAX_PICTURE_BYTES : MAX_FILE_BYTES))
    throw invalid({ [field]: FILE_TOO_LARGE });
  return bytes;
}

export const addFile = defineCommand({
  name: 'files.create',
  description: `Add a file to the library, given as text or as base64. ${FILE_LIMITS}`,
  permission: 'files.write',
  route: { method: 'POST', path: '/files' },
  kind: 'files',
  creates: true,
  input: z.strictObject({ name: storedFile.shape.name, text: z.string().optional(), base64: z.base64().optional() }),
  run(tx, { name, text, base64 }) {
    if ((text === undefined) === (base64 === undefined)) throw invalid({ text: 'Give either text or base64.' });
    const bytes = text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text);
    checkSize(bytes, text === undefined ? 'base64' : 'text');
    return tx.insert('files', { name, ...classify(name, bytes), uploadedBy: tx.actor }).id;
  },
  summarize: ({ name }) => `Added the file ${name}`,
});

function refuseIfInUse(state: State, id: string): void {
  const [user] = [
    ...productsShowing(state, id),
    ...themesUsing(state, id),
    ...messagesAttaching(state, id),
    ...returnsShowing(state, id),
    ...claimsShowing(state, id),
  ];
  if (user) throw new Refusal('CONFLICT', `This file is in use: ${labelOf(state, user.id)}.`);
}

export const editFile = defineCommand({
  name: 'files.update',
  description: 'Rewrite or rename a text file that no other record uses.',
  permission: 'files.write',
  route: { method: 'PATCH', path: '/files/:id' },
  kind: 'files',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), name: storedFile.shape.name.optional(), text: z.string().optional() }),
  run(tx, { id, ...changes }) {
    const file = tx.get('files', id);
    const { name = file.name, text = fileText(file) ?? '' } = changes;
    if (fileText(file) === undefined) throw new Refusal('CONFLICT', 'Only a text file can be edited.');
    refuseIfInUse(tx.state, id);
    tx.update('files', id, { name, ...classify(name, checkSize(Buffer.from(text), 'text')) });
    return id;
  },
  summarize: ({ id }, state) => `Edited the file ${labelOf(state, id)}`,
});

export const deleteFile = defineCommand({
  name: 'files.delete',
  description: 'Delete a file that no other record uses.',
  permission: 'files.write',
  route: { method: 'DELETE', path: '/files/:id' },
  kind: 'files',
  versioned: 'record',
  input: z.strictObject({ id: z.string() }),
  run(tx, { id }) {
    refuseIfInUse(tx.state, id);
    tx.remove('files', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the file ${labelOf(state, id)}`,
});
