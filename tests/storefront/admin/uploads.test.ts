import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { openVisitor } from '../visitor.ts';

const MEGABYTE = 2 ** 20;
const photo = (size) => new File([Buffer.from('ffd8ff', 'hex'), Buffer.alloc(size - 3)], 'IMG_1.jpg');

async function uploadTo(source, file, options) {
  const { load, base, store } = openVisitor(options);
  const body = new FormData();
  body.set('base64', file);
  return {
    ...(await load(`${base}/admin/lookup/${source}`, { method: 'POST', body })),
    files: rows(store.state.files),
  };
}

test('the image picker takes a photo of 20 MB, and answers with its chip', async () => {
  const { status, html, files } = await uploadTo('images', photo(20 * MEGABYTE));
  expect([status, files.at(-1).mediaType]).toEqual([201, 'image/jpeg']);
  expect(JSON.parse(html).item).toMatchObject({ id: 'file_3', label: 'IMG_1.jpg', image: '../../media/file_3' });
});

test.each([
  ['images', () => photo(20 * MEGABYTE + 1), 400, 'up to 20 MB'],
  ['images', () => photo(21 * MEGABYTE), 413, 'up to 20 MB'],
  ['images', () => new File(['hi'], 'IMG_1.heic'), 400, 'no JPEG, PNG or WebP'],
  ['files', () => new File(['x'.repeat(MEGABYTE + 1)], 'a.txt'), 400, 'any other file up to 1 MB'],
  ['products', () => photo(10), 404, 'takes no uploads'],
])('the picker of %s refuses file %# with its true reason', async (source, make, status, reason) => {
  const reply = await uploadTo(source, make());
  expect([reply.status, reply.files.length]).toEqual([status, 2]);
  expect(reply.text).toContain(reason);
});

test('a lost reply to an upload says to look before trying again', async () => {
  const { status, text } = await uploadTo('images', photo(10), { faults: [{ type: 'lost_reply', target: 'files' }] });
  expect([status, /Look for the file/.test(text)]).toEqual([504, true]);
});

test("the library's own form takes a photo too", async () => {
  const page = await openVisitor().open('/admin/files');
  expect((await page.submit('upload', { base64: photo(3 * MEGABYTE) })).path).toContain('/admin/files/file_3');
});

test.each([
  ['Кружка', 'windows-1251', /is in an encoding other than UTF-8/],
  ['Rosé', 'windows-1252', /read as Windows-1252\. If "Rosé" is misspelt/],
  ['Ros\ufffd', 'utf-8', /Letters were lost/],
  ['Кружка', 'utf-8', /^(?!.*encoding).*Кружка/s],
  ['Кружка', 'utf-16', /^(?!.*encoding).*Кружка/s],
])("a file's page says whether %s in %s was read rightly", async (word, encoding, expected) => {
  const { must, open } = openVisitor();
  const base64 = iconv.encode(`Name,Price\n${word},4\n`, encoding).toString('base64');
  expect((await open(`/admin/files/${must('files.create', { name: 'list.csv', base64 })}`)).text).toMatch(expected);
});
