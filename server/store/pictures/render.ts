import { canonicalJson } from '../../engine/hash.ts';
import { LruCache } from '../../values/lru-cache.ts';
import { drawBrandSheet } from './brand-sheet.ts';
import { drawPicture } from './draw.ts';
import { drawLogo } from './logo.ts';
import { drawMockup } from './mockup.ts';
import { drawNote } from './note.ts';
import { padWebp } from './padding.ts';
import { drawScene } from './scene.ts';
import { drawSlip } from './slip.ts';
import { drawSnapshot } from './snapshot.ts';
import type { Picture } from './spec.ts';
import { backdropIndex } from './studio.ts';

export { drawPicture };

const pictures = new LruCache<string, Promise<Buffer>>(1000);

function draw(spec: Picture): string {
  if (!('kind' in spec)) return drawPicture(spec);
  switch (spec.kind) {
    case 'snapshot':
      return drawSnapshot(spec);
    case 'slip':
      return drawSlip(spec);
    case 'note':
      return drawNote(spec);
    case 'logo':
      return drawLogo(spec);
    case 'brand-sheet':
      return drawBrandSheet(spec);
    case 'scene':
      return drawScene(spec);
    case 'mockup':
      return drawMockup(spec);
  }
}

async function rasterise(spec: Picture): Promise<Buffer> {
  // A run that shows no picture should not pay for loading a native module.
  const { default: sharp } = await import('sharp');
  const image = sharp(Buffer.from(draw(spec)));
  const isCutOut = 'kind' in spec && spec.kind === 'logo';
  const { data, info } = await (isCutOut ? image : image.removeAlpha())
    .webp({ quality: 88, effort: 0 })
    .toBuffer({ resolveWithObject: true });
  return padWebp(data, info);
}

/** The picture as a WebP. Callers share the buffer, so they must not change it. */
export function renderPicture(spec: Picture): Promise<Buffer> {
  const key = canonicalJson('kind' in spec ? spec : { ...spec, backdrop: backdropIndex(spec.backdrop) });
  return pictures.get(key, () =>
    rasterise(spec).catch((error: unknown) => {
      pictures.forget(key);
      throw error;
    }),
  );
}
