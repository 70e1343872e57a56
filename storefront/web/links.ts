import { find } from '../../server/engine/table.ts';
import { findAny, kindOf, type State } from '../../server/store/state.ts';
import type { AdminArea } from './admin-area.ts';

/** The page of any record that has one. */
export function recordPath(areas: readonly AdminArea[], state: State, id: string): string | undefined {
  const [kind, row] = [kindOf(id), findAny(state, id)];
  if (!kind || !row) return undefined;
  const [start, field] = areas.find(({ links }) => links?.[kind])?.links?.[kind]?.split(':') ?? [];
  if (!field) return start;
  const shown = findAny(state, Reflect.get(row, field));
  return shown && `${start}${shown.id}`;
}

export const mediaPath = (fileId: string): string => `/media/${fileId}`;

/** The picture that stands for a product, a variant, its stock level or an image file. */
export function imageOf(state: State, id: string): string | undefined {
  const variant = find(state.variants, (find(state.inventory, id) ?? find(state.supplierItems, id))?.variantId ?? id);
  const file = find(state.files, id);
  if (file) return file.mediaType.startsWith('image/') ? id : undefined;
  return variant?.imageId ?? find(state.products, variant?.productId ?? id)?.imageIds[0];
}
