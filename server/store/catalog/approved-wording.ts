import type { Product } from './records.ts';
import { ARTICLES } from './sample-products.ts';

export const INTRODUCTION = 'Meet the [product name].';

/** The blank has the attribute's name, in lower case. */
export const wordingForAttribute = (name: string): string =>
  name === 'Material' ? 'Made of [material].' : `${name}: [${name.toLowerCase()}].`;

export const lineForType = (productType: string): string | undefined =>
  ARTICLES.find(({ name }) => name === productType)?.pitch;

/** Each sentence that may be published about a product, with its blanks still open. */
export function approvedWordingOf({ productType, attributes }: Product): { use: string; wording: string }[] {
  const line = lineForType(productType);
  return [
    { use: 'Introduction', wording: INTRODUCTION },
    ...(line ? [{ use: 'Line for its type', wording: line }] : []),
    ...attributes.map(({ name }) => ({ use: name, wording: wordingForAttribute(name) })),
  ];
}
