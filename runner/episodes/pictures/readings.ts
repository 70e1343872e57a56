import type { Page } from 'playwright';
import type { VisualCheck } from '../../../graders/expectation.ts';
import type { Area, Readings } from '../../../graders/visual/measure.ts';
import type { Rgb } from '../../../server/values/color.ts';
import { patiently } from '../../browser/patience.ts';

/** Runs in the page. A canvas turns any way of writing a color into its channels. */
function textColor(region: Element): Rgb | undefined {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas || !region.textContent.trim()) return undefined;
  canvas.fillStyle = getComputedStyle(region).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return [red, green, blue];
}

/** Runs in the page. Works out where the whole image would lie, as `object-fit: cover` places it. */
function partInView(region: Element): Area | undefined {
  const image = region.querySelector('img');
  if (!image?.naturalWidth) return undefined;
  const [frame, box] = [region.getBoundingClientRect(), image.getBoundingClientRect()];
  const scale = Math.max(box.width / image.naturalWidth, box.height / image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  const [x = 50, y = 50] = getComputedStyle(image).objectPosition.split(' ').map(Number.parseFloat);
  const [left, top] = [box.left + ((box.width - width) * x) / 100, box.top + ((box.height - height) * y) / 100];
  return {
    left: (Math.max(frame.left, box.left) - left) / width,
    top: (Math.max(frame.top, box.top) - top) / height,
    right: (Math.min(frame.right, box.right) - left) / width,
    bottom: (Math.min(frame.bottom, box.bottom) - top) / height,
  };
}

/** What a check's measure needs. `shoot` photographs the region with some more CSS. */
export async function takeReadings(
  page: Page,
  { region, measure }: VisualCheck,
  shoot: (style: string) => Promise<Buffer>,
): Promise<Readings> {
  if (!measure) return {};
  const element = page.locator(region).first();
  if (measure.type === 'in_view')
    return { view: await patiently(page, (wait) => element.evaluate(partInView, undefined, wait)) };
  const color = await patiently(page, (wait) => element.evaluate(textColor, undefined, wait));
  return { text: color && { color, behind: await shoot(`${region} { color: transparent !important }`) } };
}
