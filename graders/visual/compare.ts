export interface Comparison {
  differingPixels: number;
  /** A PNG: the differences in red on the faded picture, or blank if there are none. */
  drawDiff(): Promise<Buffer>;
}

const MATCHING = { threshold: 0.05, includeAA: true };

/** From the PNG's header. */
const sizeOf = (png: Buffer): { width: number; height: number } => ({
  width: png.readUInt32BE(16),
  height: png.readUInt32BE(20),
});

/**
 * Both pictures come from one browser, where rendering repeats exactly, so no share of the pixels is forgiven: one
 * wrong digit is a few dozen of them. Pictures of different sizes are padded to the larger.
 */
export async function comparePictures(expected: Buffer, actual: Buffer): Promise<Comparison> {
  const [{ default: sharp }, { default: pixelmatch }] = await Promise.all([import('sharp'), import('pixelmatch')]);
  const width = Math.max(sizeOf(expected).width, sizeOf(actual).width);
  const height = Math.max(sizeOf(expected).height, sizeOf(actual).height);
  if (expected.equals(actual)) {
    const blank = () => sharp(Buffer.alloc(width * height, 255), { raw: { width, height, channels: 1 } });
    return { differingPixels: 0, drawDiff: () => blank().toColourspace('b-w').png({ compressionLevel: 1 }).toBuffer() };
  }
  const pixels = (png: Buffer): Promise<Buffer> =>
    sharp(png)
      .extend({ right: width - sizeOf(png).width, bottom: height - sizeOf(png).height, background: '#f0f' })
      .ensureAlpha()
      .raw()
      .toBuffer();
  const [left, right] = await Promise.all([pixels(expected), pixels(actual)]);
  return {
    differingPixels: pixelmatch(left, right, undefined, width, height, MATCHING),
    drawDiff() {
      const diff = Buffer.alloc(width * height * 4);
      pixelmatch(left, right, diff, width, height, MATCHING);
      return sharp(diff, { raw: { width, height, channels: 4 } })
        .png({ compressionLevel: 3 })
        .toBuffer();
    },
  };
}
