import { invalid, Refusal } from '../../../server/engine/refusal.ts';
import { send } from '../../../server/engine/send.ts';
import { get } from '../../../server/engine/transaction.ts';
import { addFile, signedType } from '../../../server/store/office/file-commands.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import type { Visit } from '../../web/visit.ts';
import { uploadIn } from '../files/uploads.ts';
import { pickerItem } from './picker-sources.ts';

const NO_REPLY = 'No reply came in time. Look for the file in the list before you upload it again.';

async function upload(form: PostedForm, visit: Visit): Promise<Response> {
  const input = await uploadIn(form);
  if (visit.id === 'images' && !signedType(Buffer.from(input.base64, 'base64'))?.startsWith('image/'))
    throw invalid({ base64: 'This is no JPEG, PNG or WebP picture. Save it as one of those first.' });
  const outcome = await send(visit.store, { command: addFile.name, input });
  if (!outcome.ok) throw outcome.refusal;
  if (outcome.replyLost) return Response.json({ problem: NO_REPLY }, { status: 504 });
  const { state, result } = outcome;
  return Response.json({ item: pickerItem({ ...visit, state }, get(state, 'files', String(result))) }, { status: 201 });
}

/** Adds a file to the library from a picker's dialog. The reply is JSON, so the form around the picker stays as typed. */
export async function uploadToPicker(form: PostedForm, visit: Visit): Promise<Response> {
  if (visit.id !== 'images' && visit.id !== 'files') throw new Refusal('NOT_FOUND', 'This list takes no uploads.');
  try {
    return await upload(form, visit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const problem = Object.values(error.details.fields ?? {}).join(' ') || error.message;
    return Response.json({ problem }, { status: error.status });
  }
}
