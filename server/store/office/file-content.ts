import { decodeText, doubtAbout, wordsAround, wrongEncoding } from '../../values/encoding.ts';
import { renderPicture } from '../pictures/render.ts';
import type { StoredFile } from './records.ts';

export async function fileBytes({ content }: StoredFile): Promise<Buffer> {
  if (content.type === 'picture') return renderPicture(content.picture);
  return content.type === 'text' ? Buffer.from(content.text) : Buffer.from(content.base64, 'base64');
}

/** What a text file says, in whatever encoding it came. Undefined for any other file. */
export function fileText({ name, mediaType, content }: StoredFile): string | undefined {
  if (content.type === 'text') return content.text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const mayBeText = mediaType === 'application/octet-stream' && /\.(csv|tsv|txt|md)$/i.test(name);
  return content.type === 'bytes' && mayBeText ? decodeText(Buffer.from(content.base64, 'base64')) : undefined;
}

/** Why `text`, which is the file's `fileText`, may not be what its author wrote. */
export function encodingWarning({ content }: StoredFile, text: string): string | undefined {
  const bytes = content.type === 'bytes' ? Buffer.from(content.base64, 'base64') : Buffer.from(text);
  const wrong = wrongEncoding(bytes, text);
  if (wrong) return `The file ${wrong}`;
  const { letters, advice } = doubtAbout(bytes);
  const at = text.search(letters);
  return at < 0 ? undefined : advice(`"${wordsAround(text, at)}"`);
}

/** The file as an HTTP reply. Its name is percent-encoded, so that it stays text in the header. */
export async function fileResponse(file: StoredFile, { download = false } = {}): Promise<Response> {
  const name = [...Buffer.from(file.name)]
    .map((byte) => String.fromCharCode(byte).replace(/[^\w.-]/, `%${byte.toString(16).padStart(2, '0')}`))
    .join('');
  return new Response(new Uint8Array(await fileBytes(file)), {
    headers: {
      'Content-Type': file.content.type === 'text' ? `${file.mediaType}; charset=utf-8` : file.mediaType,
      'Content-Disposition': `${download ? 'attachment' : 'inline'}; filename*=UTF-8''${name}`,
      // A picture never changes, and its id is never used again.
      'Cache-Control': file.mediaType.startsWith('image/') ? 'private, max-age=86400, immutable' : 'no-store',
    },
  });
}
