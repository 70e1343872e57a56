import type { Size } from '../../input/display.ts';

/** Anthropic's limits for all but its newest models. OpenAI's newer models and Gemini take at least as much. */
const fitsMost = ({ width, height }: Size): boolean =>
  Math.max(width, height) <= 1568 &&
  width * height <= 1_150_000 &&
  Math.ceil(width / 28) * Math.ceil(height / 28) <= 1568;

/** OpenAI's models that read a picture in tiles first shrink its shorter side to 768 pixels. */
const TILED = /\/(gpt-4|gpt-5(?!\.[2-9])|o[13]\b|computer-use)/;

/** The largest size of the frame's shape that reaches the model as it is sent. `model` is `<provider>/<model>`. */
export function sizeShown(frame: Size, model: string, maxPixels?: number): Size {
  const fits = (size: Size): boolean =>
    maxPixels === undefined
      ? fitsMost(size) && (!TILED.test(model) || Math.min(size.width, size.height) <= 768)
      : size.width * size.height <= maxPixels;
  let size = frame;
  for (let width = frame.width - 1; !fits(size); width--)
    size = { width, height: Math.round((width * frame.height) / frame.width) };
  return size;
}

/** A PNG in base64, at another size. */
export async function resized(png: string, size: Size): Promise<string> {
  const { default: sharp } = await import('sharp');
  const picture = sharp(Buffer.from(png, 'base64')).resize({ ...size, fit: 'fill' });
  return (await picture.png().toBuffer()).toString('base64');
}
