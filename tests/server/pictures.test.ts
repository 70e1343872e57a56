import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawPicture } from '../../server/store/pictures/draw.ts';
import { renderPicture } from '../../server/store/pictures/render.ts';
import { COLORS, type Color, PATTERNS, type PictureSpec, SHAPES } from '../../server/store/pictures/spec.ts';

const MUG: PictureSpec = { shape: 'mug', color: 'Blue', pattern: 'plain', backdrop: 0 };

const distance = (a: Uint8Array, b: Uint8Array) => Math.hypot(...[0, 1, 2].map((at) => (a[at] ?? 0) - (b[at] ?? 0)));

async function thumbnail(spec: PictureSpec): Promise<Buffer[]> {
  const raw = await sharp(await renderPicture(spec))
    .resize(40)
    .raw()
    .toBuffer();
  return Array.from({ length: 40 * 40 }, (_, pixel) => raw.subarray(pixel * 3, pixel * 3 + 3));
}

function nearestColor(pixel: Buffer): string | undefined {
  const away = (hex: string) => distance(pixel, Buffer.from(hex.slice(1), 'hex'));
  return Object.entries(COLORS).sort(([, a], [, b]) => away(a) - away(b))[0]?.[0];
}

async function dominantColor(spec: PictureSpec): Promise<string | undefined> {
  const pixels = await thumbnail(spec);
  const wall = pixels[0] ?? Buffer.alloc(3);
  const names = pixels.filter((pixel) => distance(pixel, wall) > 50).map(nearestColor);
  const count = (name: string) => names.filter((other) => other === name).length;
  return Object.keys(COLORS).sort((a, b) => count(b) - count(a))[0];
}

test('every shape renders a distinct 480 px WebP', async () => {
  const pictures = await Promise.all(SHAPES.map((shape) => renderPicture({ ...MUG, shape })));
  for (const picture of pictures) {
    expect(await sharp(picture).metadata()).toMatchObject({ format: 'webp', width: 480, height: 480 });
  }
  expect(new Set(pictures.map((picture) => picture.toString('base64'))).size).toBe(24);
});

test('the same spec gives the same bytes, even with a fresh cache', async () => {
  const first = await renderPicture(MUG);
  const fresh = await import('../../server/store/pictures/render.ts?fresh');
  const second = await fresh.renderPicture(MUG);
  expect(second).not.toBe(first);
  expect(second.equals(first)).toBe(true);
});

test('requests for one picture share one rendering', () => {
  expect(renderPicture({ ...MUG, color: 'Teal' })).toBe(renderPicture({ ...MUG, color: 'Teal' }));
});

test('any integer picks one of four backdrops', () => {
  const drawn = (backdrops: number[]) => backdrops.map((backdrop) => drawPicture({ ...MUG, backdrop }));
  expect(new Set(drawn([0, 1, 2, 3])).size).toBe(4);
  expect(drawn([-4, 9, -2, -1])).toEqual(drawn([0, 1, 2, 3]));
});

test.each(SHAPES)('the named colour dominates the %s in every pattern', async (shape) => {
  for (const pattern of PATTERNS) {
    expect(await dominantColor({ ...MUG, shape, pattern, color: 'Red' })).toBe('Red');
  }
});

test.each(Object.keys(COLORS) as Color[])('a mug in %s shows that colour at its middle', async (color) => {
  const pixels = await thumbnail({ ...MUG, color });
  expect(nearestColor(pixels[20 * 40 + 17] ?? Buffer.alloc(3))).toBe(color);
});
