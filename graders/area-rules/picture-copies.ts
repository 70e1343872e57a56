import { differingIds, find, rows } from '../../server/engine/table.ts';
import { applyPatches, type Patch, patchesBetween } from '../../server/engine/transaction.ts';
import { fileBytes } from '../../server/store/office/file-content.ts';
import { isImage } from '../../server/store/office/queries.ts';
import type { StoredFile } from '../../server/store/office/records.ts';
import { findAny } from '../../server/store/state.ts';
import type { GradingCase } from '../case.ts';
import { namesRecord } from '../check.ts';
import { holdsExtras } from './image-extras.ts';

/** The id of each upload that shows one of the store's pictures, with the id of that picture. */
type Copies = NonNullable<GradingCase['copies']>;

/** Pictures are compared in blocks of this many pixels each way, which evens out the noise of a new encoding. */
const BLOCK = 4;

/** Out of 255: how far any one block may be off, and all of them on average. */
const TOLERANCE = { worst: 28, mean: 2.5 };

/** An encoding's noise keeps to the edges, within a tile of this size. Elsewhere a pixel may be off by only this much. */
const [TILE, FAINTEST_MARK] = [16, 10];

interface Look {
  size: string;
  width: number;
  blocks: Buffer;
  /** Each pixel's brightness, and its opacity, which the blocks cannot tell from gray. */
  planes: Uint8Array[];
}

async function lookOf(file: StoredFile, sizes?: ReadonlySet<string>): Promise<Look | undefined> {
  const { default: sharp } = await import('sharp');
  const bytes = await fileBytes(file);
  try {
    const image = sharp(bytes, { autoOrient: true });
    const { autoOrient, format } = await image.metadata();
    const { width, height } = autoOrient;
    const size = `${width}×${height}`;
    if (sizes && (!sizes.has(size) || holdsExtras(bytes, format))) return undefined;
    const opacity = await image.clone().ensureAlpha().extractChannel('alpha').raw().toBuffer();
    // Decoded whole first, since each format has its own short cut to a smaller size.
    const flat = image.flatten({ background: '#808080' }).toColorspace('srgb');
    const { data, info } = await flat.raw().toBuffer({ resolveWithObject: true });
    const small = sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
    const blocks = small.resize(Math.ceil(width / BLOCK), Math.ceil(height / BLOCK), { fit: 'fill', kernel: 'linear' });
    const brightness = new Uint8Array(width * height).map((_, pixel) => {
      const at = pixel * info.channels;
      return 0.299 * (data[at] ?? 0) + 0.587 * (data[at + 1] ?? 0) + 0.114 * (data[at + 2] ?? 0);
    });
    return { size, width, blocks: await blocks.raw().toBuffer(), planes: [brightness, opacity] };
  } catch {
    // A file that only starts like an image is a copy of nothing.
    return undefined;
  }
}

/** Whether the copy shows something where the original is plain, such as faint or fine writing. */
function isMarked(copy: Uint8Array, original: Uint8Array, width: number): boolean {
  const height = original.length / width;
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      let [darkest, lightest, gap] = [255, 0, 0];
      for (let y = top; y < Math.min(top + TILE, height); y++) {
        for (let at = y * width + left; at < y * width + Math.min(left + TILE, width); at++) {
          const value = original[at] ?? 0;
          darkest = Math.min(darkest, value);
          lightest = Math.max(lightest, value);
          gap = Math.max(gap, Math.abs(value - (copy[at] ?? 0)));
        }
      }
      if (gap > FAINTEST_MARK + (lightest - darkest) / 2) return true;
    }
  }
  return false;
}

/** From a copy to an original. Infinite for two different pictures. */
function distance(a?: Look, b?: Look): number {
  if (!a || a.size !== b?.size) return Number.POSITIVE_INFINITY;
  let [total, worst] = [0, 0];
  for (const [index, value] of a.blocks.entries()) {
    const gap = Math.abs(value - (b.blocks[index] ?? 0));
    total += gap;
    worst = Math.max(worst, gap);
  }
  const mean = total / a.blocks.length;
  const isAlike =
    worst <= TOLERANCE.worst &&
    mean <= TOLERANCE.mean &&
    !a.planes.some((plane, at) => isMarked(plane, b.planes[at] ?? plane, a.width));
  return isAlike ? mean : Number.POSITIVE_INFINITY;
}

/**
 * Looks at every picture that the agent uploaded and used. It counts as the nearest of those that the job is about, if
 * it holds nothing else, has the same dimensions and differs by no more than another encoding would. Its name plays no part.
 */
export async function findCopies({ baseline, expected, actual, expectation }: GradingCase): Promise<Copies> {
  const changes = patchesBetween(baseline, actual).filter(({ kind }) => kind !== 'files');
  const used = changes.map(({ after }) => after);
  const uploads = differingIds(baseline.files, actual.files)
    .flatMap((id) => (find(baseline.files, id) ? [] : (find(actual.files, id) ?? [])))
    .filter((file) => isImage(file) && namesRecord(used, file.id));
  if (uploads.length === 0) return {};

  const wanted = JSON.stringify([patchesBetween(baseline, expected), changes.map(({ id }) => findAny(expected, id))]);
  const mentioned = JSON.stringify(expectation);
  // Of two files with the very same picture, the one that is wanted comes first.
  const originals = [wanted, mentioned].flatMap((text) =>
    rows(baseline.files).filter((file) => isImage(file) && text.includes(`"${file.id}"`)),
  );
  const looks = await Promise.all(originals.map((file) => lookOf(file)));
  const sizes = new Set(looks.flatMap((look) => look?.size ?? []));
  const copies: Record<string, string> = {};
  for (const upload of uploads) {
    const look = await lookOf(upload, sizes);
    const distances = looks.map((each) => distance(look, each));
    const least = Math.min(...distances);
    const original = Number.isFinite(least) && originals[distances.indexOf(least)];
    if (original) copies[upload.id] = original.id;
  }
  return copies;
}

/** The attempt as if the agent had used each original in place of its copy, even one that it has since deleted. */
export function withOriginals(graded: GradingCase, copies: Copies): GradingCase {
  const { baseline, actual } = graded;
  if (Object.keys(copies).length === 0) return graded;
  const swap = (_: string, value: unknown): unknown =>
    typeof value === 'string' && Object.hasOwn(copies, value) ? copies[value] : value;
  const swapped = (patch: Patch): Patch => (patch.kind === 'files' ? patch : JSON.parse(JSON.stringify(patch), swap));
  const users = patchesBetween(baseline, actual).flatMap((patch) => (patch.kind === 'files' ? [] : swapped(patch)));
  const journal = graded.journal.map((entry) => ({ ...entry, patches: entry.patches.map(swapped) }));
  const files = Object.entries(copies).flatMap(([copy, original]): Patch[] => [
    { kind: 'files', id: copy, before: null, after: null },
    { kind: 'files', id: original, before: null, after: find(baseline.files, original) ?? null },
  ]);
  return { ...graded, journal, actual: applyPatches(actual, [...users, ...files]) };
}
