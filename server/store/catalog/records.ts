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

export const MAX_VARIANTS = 100;

const handle = requiredLine(120).regex(
  /^[a-z0-9]+(-[a-z0-9]+)*$/,
  'Use lower-case letters, digits and single hyphens.',
);

export const tag = requiredLine(40).regex(/^[^,]*$/, 'A tag cannot hold a comma.');

/** A fact that someone has checked, as opposed to what the supplier says. */
export const attribute = z.object({
  name: requiredLine(60),
  value: requiredLine(120),
  evidence: requiredLine(200).describe('Who checked it, and how'),
});

export const product = z.object({
  ...rowFields,
  title: requiredLine(160),
  handle,
  status: z.enum(PRODUCT_STATUSES),
  description: paragraphs(5000).describe('Plain text, shown to shoppers'),
  vendor: line(80),
  productType: line(80),
  tags: z.array(tag).max(50),
  collectionIds: z.array(z.string()).max(50),
  optionNames: z.array(requiredLine(40)).max(3, 'A product has at most three options.'),
  imageIds: z
    .array(z.string())
    .max(20, 'A product has at most 20 images.')
    .describe('File ids; the first is the cover'),
  seoTitle: line(200),
  seoDescription: paragraphs(500),
  attributes: z.array(attribute).describe('Verified facts, each with its evidence'),
  supplierText: paragraphs(5000).describe("The supplier's own words, not verified"),
});
/** A product's record. */
export type Product = Readonly<z.output<typeof product>>;

export const variant = z.object({
  ...rowFields,
  productId: z.string(),
  sku: line(64),
  options: z.array(requiredLine(60)).max(3).describe("One value for each of the product's optionNames"),
  price: money,
  compareAt: money.nullable(),
  cost: money.nullable(),
  weightGrams: wholeNumber(0, 1_000_000),
  offered: z.boolean().describe('Whether shoppers see this variant, given that its product is active'),
  tracked: z.boolean().describe('An untracked variant has no stock levels and never sells out'),
  imageId: z.string().nullable(),
  note: staffNoteText,
  staffNotes,
});
/** A variant's record. */
export type Variant = Readonly<z.output<typeof variant>>;

export const collection = z.object({ ...rowFields, title: requiredLine(80), handle, description: paragraphs(1000) });
export type Collection = Readonly<z.output<typeof collection>>;
