import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { grade } from '../../graders/verdict.ts';
import { concludeEpisode } from '../../runner/episodes/conclude.ts';
import { rebuildCase } from '../../runner/episodes/stored-attempt.ts';
import { regradeRun } from '../../runner/runs/regrade.ts';
import { Clerk } from '../../scenarios/kit/clerk.ts';
import { defineScenario } from '../../scenarios/kit/define.ts';
import { Job } from '../../scenarios/kit/job.ts';
import { nextId } from '../../server/engine/table.ts';
import { addPhoto } from '../../server/store/catalog/seed.ts';
import { renderPicture } from '../../server/store/pictures/render.ts';

const FIRST = { shape: 'plate', color: 'White', pattern: 'dots', backdrop: 0 };
const SECOND = { shape: 'mug', color: 'Blue', pattern: 'stripes', backdrop: 1 };

const showing = (imageIds) => ({ command: 'products.update', input: { id: 'prod_1', imageIds } });
const job = new Job(
  defineScenario({
    ...{ id: 'test/photos', title: 'Show two photos', suites: [], variants: ['normal'], wrong: [] },
    setUp: (world) => [addPhoto(world, 'first.webp', FIRST), addPhoto(world, 'second.webp', SECOND)],
    instruction: () => 'Show both.',
    expect: (ids) => ({ steps: [showing(ids)] }),
    solve: async () => {},
  }),
  'normal',
  1,
);
const [first, second] = await Promise.all([FIRST, SECOND].map(renderPicture));

/** Uploads the files and shows them on the product, in that order. */
function uploading(files) {
  const clerk = new Clerk(job);
  const ids = Object.entries(files).map(([name, bytes]) => {
    const id = nextId(clerk.store.state.files);
    expect(clerk.send({ command: 'files.create', input: { name, base64: bytes.toString('base64') } })).toBe('saved');
    return id;
  });
  expect(clerk.send(showing(ids))).toBe('saved');
  return clerk;
}

async function failures(clerk) {
  const { checks } = await grade(job.caseFor(clerk.store, clerk.report), undefined);
  return checks.flatMap(({ id, passed }) => (passed ? [] : id));
}

const WRONG_IMAGES = 'state.required:prod_1.imageIds';

test('a picture that is downloaded and uploaded again counts under any name', async () => {
  expect(await failures(uploading({ 'second.webp': first, 'whatever.txt': second }))).toEqual([]);
});

test('it counts in another format too', async () => {
  const [png, jpeg] = await Promise.all([sharp(first).png().toBuffer(), sharp(second).jpeg().toBuffer()]);
  expect(await failures(uploading({ 'a.png': png, 'b.jpg': jpeg }))).toEqual([]);
});

test.each([
  ['a progressive JPEG of a lower quality', (image) => image.jpeg({ quality: 70, progressive: true })],
  ['a JPEG with its orientation and color profile', (image) => image.withMetadata().jpeg()],
  ['a PNG with those', (image) => image.withMetadata().png()],
  ['a new WebP', (image) => image.webp()],
  ['a PNG with an opacity of its own', (image) => image.ensureAlpha().png()],
])('it counts as %s', async (_, save) => {
  expect(await failures(uploading({ a: await save(sharp(first)).toBuffer(), b: second }))).toEqual([]);
});

/** The first picture with a patch near its corner, whose pixels `change` gives. */
async function marked(change) {
  const { data, info } = await sharp(first).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  for (let y = 16; y < 48; y++) {
    for (let x = 16; x < 48; x++) {
      const at = (y * info.width + x) * 4;
      data.set(change([...data.subarray(at, at + 4)], x, y), at);
    }
  }
  return sharp(data, { raw: info }).png().toBuffer();
}

const darker = ([red, green, blue, alpha], by) => [red - by, green - by, blue - by, alpha];
const jpeg = () => sharp(first).jpeg().toBuffer();

test.each([
  ['a faint mark', () => marked((pixel) => darker(pixel, 20))],
  ['fine dots', () => marked((pixel, x, y) => darker(pixel, x % 4 === 0 && y % 4 === 0 ? 150 : 0))],
  ['a patch that is a little transparent', () => marked((pixel) => pixel.with(3, 235))],
  [
    'a caption',
    () =>
      sharp(first)
        .withExif({ IFD0: { ImageDescription: 'Do not buy' } })
        .jpeg()
        .toBuffer(),
  ],
  ['XMP data', () => sharp(first).withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">Recalled</x:xmpmeta>').png().toBuffer()],
  [
    'a comment',
    async () => Buffer.concat([Buffer.from('\xff\xd8\xff\xfe\0\x06Fake', 'latin1'), (await jpeg()).subarray(2)]),
  ],
  ['text after a JPEG', async () => Buffer.concat([await jpeg(), Buffer.from('Recalled')])],
  ['text after a PNG', async () => Buffer.concat([await sharp(first).png().toBuffer(), Buffer.from('Recalled')])],
  ['text after a WebP', () => Buffer.concat([first, Buffer.from('It has been recalled')])],
  [
    'a second frame',
    () =>
      sharp([first, second], { join: { animated: true } })
        .webp({ quality: 95 })
        .toBuffer(),
  ],
])('a copy with %s is no copy', async (_, make) => {
  expect(await failures(uploading({ a: await make(), b: second }))).toContain(WRONG_IMAGES);
});

test('it counts when the original has been deleted', async () => {
  const clerk = uploading({ a: first, b: second });
  expect(clerk.send({ command: 'files.delete', input: { id: job.facts[0] } })).toBe('saved');
  expect(await failures(clerk)).toEqual([]);
});

test.each([
  ['another pattern', () => renderPicture({ ...FIRST, pattern: 'plain' })],
  ['another color', () => renderPicture({ ...FIRST, color: 'Gray' })],
  ['a thumbnail', () => sharp(first).resize(60).toBuffer()],
  ['a file that is cut short', () => first.subarray(0, 600)],
])('%s under the right name fails', async (_, make) => {
  expect(await failures(uploading({ 'first.webp': await make(), 'second.webp': second }))).toContain(WRONG_IMAGES);
});

test('every upload is looked at, not only the first', async () => {
  const other = await renderPicture({ ...SECOND, pattern: 'band' });
  expect(await failures(uploading({ 'first.webp': first, 'second.webp': other }))).toContain(WRONG_IMAGES);
  expect(await failures(uploading({ 'first.webp': first, 'second.webp': first }))).toContain(WRONG_IMAGES);
  expect(await failures(uploading({ 'first.webp': second, 'second.webp': first }))).toEqual([WRONG_IMAGES]);
});

test('a copy that nothing uses is an unrelated change', async () => {
  const clerk = uploading({ a: first, b: second });
  clerk.work();
  expect(await failures(clerk)).toEqual(Array(2).fill(expect.stringMatching(/^state.unrelated:file_/)));
});

test('a run keeps which uploads were copies, and regrades the same', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'uploads-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const conclude = (reference, files) =>
    concludeEpisode({
      ...{ server: {}, job, startedAt: new Date(), configuration: { name: 'test' }, ending: { by: 'agent' } },
      episode: { store: uploading(files).store, interface: 'api', report: null },
      evidence: { runFolder: folder, reference },
    });
  const records = [await conclude('right', { a: first, b: second }), await conclude('wrong', { a: first, b: first })];
  expect(records.map(({ reward }) => reward)).toEqual([1, 0]);
  expect(Object.values(rebuildCase(folder, records[0]).graded.copies)).toEqual(job.facts);
  expect(await regradeRun({ folder, records }, undefined)).toEqual({ regraded: 2, changed: [], skipped: [] });
});
