import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { rowFields } from '../../engine/table.ts';
import { money } from '../../values/money.ts';
import { line, paragraphs, requiredLine, wholeNumber } from '../../values/text.ts';
import { staffNotes, staffNoteText } from '../office/staff-notes.ts';

export const PRODUCT_STATUSES = ['draft', 'active', 'archived'] as const;
export type ProductStatus = (typeof PRODUCT_STATUSES)[number];

export const PRODUCT_LIFE_CYCLE: LifeCycle<ProductStatus> = {
  draft: ['active', 'archived'],
  active: ['draft', 'archived'],
  archived: ['draft', 'active'],
};

// These are at or above Shopify's, so that its exports fit.
export const MAX_VARIANTS = 2048;
export const MAX_TAGS = 250;
export const MAX_IMAGES = 250;
export const MAX_NAME = 255;
export const MAX_DESCRIPTION = 512 * 1024;
export const MAX_GRAMS = 2_000_000_000;

const handle = requiredLine(MAX_NAME).regex(
  /^[a-z0-9]+(-[a-z0-9]+)*$/,
  'Use lower-case letters, digits and single hyphens.',
);

export const tag = requiredLine(MAX_NAME).regex(/^[^,]*$/, 'A tag cannot hold a comma.');

/** A fact that someone has checked, as opposed to what the supplier says. */
export const attribute = z.object({
  name: requiredLine(60),
  value: requiredLine(120),
  evidence: requiredLine(200).describe('Who checked it, and how'),
});

export const product = z.object({
  ...rowFields,
  title: requiredLine(MAX_NAME),
  handle,
  status: z.enum(PRODUCT_STATUSES),
  description: paragraphs(MAX_DESCRIPTION).describe('Plain text, shown to shoppers'),
  vendor: line(MAX_NAME),
  productType: line(MAX_NAME),
  tags: z.array(tag).max(MAX_TAGS, `A product has at most ${MAX_TAGS} tags.`),
  collectionIds: z.array(z.string()).max(50),
  optionNames: z.array(requiredLine(MAX_NAME)).max(3, 'A product has at most three options.'),
  imageIds: z
    .array(z.string())
    .max(MAX_IMAGES, `A product has at most ${MAX_IMAGES} images.`)
    .describe('File ids; the first is the cover'),
  seoTitle: line(MAX_NAME),
  seoDescription: paragraphs(500),
  attributes: z.array(attribute).describe('Verified facts, each with its evidence'),
  supplierText: paragraphs(5000).describe("The supplier's own words, not verified"),
});
/** A product's record. */
export type Product = Readonly<z.output<typeof product>>;

export const variant = z.object({
  ...rowFields,
  productId: z.string(),
  sku: line(MAX_NAME),
  options: z.array(requiredLine(MAX_NAME)).max(3).describe("One value for each of the product's optionNames"),
  price: money,
  compareAt: money.nullable(),
  cost: money.nullable(),
  weightGrams: wholeNumber(0, MAX_GRAMS),
  offered: z.boolean().describe('Whether shoppers see this variant, given that its product is active'),
  tracked: z.boolean().describe('An untracked variant has no stock levels and never sells out'),
  imageId: z.string().nullable(),
  note: staffNoteText,
  staffNotes,
});
/** A variant's record. */
export type Variant = Readonly<z.output<typeof variant>>;

export const collection = z.object({
  ...rowFields,
  title: requiredLine(MAX_NAME),
  handle,
  description: paragraphs(1000),
});
export type Collection = Readonly<z.output<typeof collection>>;
