import { rows } from '../../engine/table.ts';
import { toDecimal } from '../../values/money.ts';
import { slug } from '../../values/text.ts';
import { STAFF } from '../office/roles.ts';
import { COLORS, type Color, PATTERNS, type Picture } from '../pictures/spec.ts';
import type { Builder } from '../seed/builder.ts';
import type { Timeline } from '../seed/timeline.ts';
import { createCollection } from './collection-commands.ts';
import { variantsOf } from './lookups.ts';
import { createProduct, updateProduct, verifyAttribute } from './product-commands.ts';
import type { ProductStatus } from './records.ts';
import { ARTICLES, type Article, BOASTS, COLLECTIONS, RANGES, VENDORS } from './sample-products.ts';
import { updateVariant } from './variant-commands.ts';

/** The gift sets that the shop packs itself bring this to 250. */
const PRODUCTS = 247;
const QUIETLY = { log: false };

export function addPhoto(builder: Builder, name: string, picture: Picture): string {
  const file = {
    name,
    mediaType: 'image/webp',
    content: { type: 'picture', picture },
    uploadedBy: STAFF.marketing,
  } as const;
  return builder.edit(STAFF.marketing, (tx) => tx.insert('files', file).id);
}

export interface Listing {
  article: Article;
  /** The first word of the title. */
  range: string;
  rangeCode: string;
  colors: readonly Color[];
  status: ProductStatus;
  tracked?: boolean;
}

/** Lists one product with its photos, variants and verified attributes, and returns its id. */
export function addListing(
  builder: Builder,
  { article, range, rangeCode, colors, status, tracked = true }: Listing,
): string {
  const { random } = builder;
  const title = `${range} ${article.name}`;
  const look = { shape: article.shape, pattern: random.pick(PATTERNS), backdrop: random.int(0, 3) };
  const imageIds = colors.map((color) => addPhoto(builder, `${slug(`${title} ${color}`)}.webp`, { ...look, color }));
  const basePrice = Math.round(article.price * (1.7 + random.next() * 0.8)) * 50;
  const costShare = 0.3 + random.next() * 0.15;
  const reduced = random.chance(0.06);
  const variants = colors.flatMap((color, index) =>
    (article.sizes ?? [undefined]).map((size) => {
      const price = basePrice + (size === 'Large' ? 800 : 0);
      return {
        sku: [article.code, rangeCode, color.slice(0, 3).toUpperCase().replace('GRA', 'GRY'), size?.[0]]
          .filter(Boolean)
          .join('-'),
        options: size ? [color, size] : [color],
        price: toDecimal(price),
        compareAt: reduced ? toDecimal(price + 600) : null,
        cost: toDecimal(Math.round(price * costShare)),
        weightGrams: article.grams + (size === 'Large' ? 120 : 0),
        offered: index === 0 || random.chance(0.93),
        tracked,
        imageId: imageIds[index],
      };
    }),
  );
  const [measured, low = 0, high = 0, unit] = article.measure ?? [];
  const measure = measured && `${random.int(low / 10, high / 10) * 10} ${unit}`;
  const madeOf = article.material === 'PLA' ? 'PLA' : article.material.toLowerCase();
  const facts = `Made of ${madeOf}.${measured ? ` ${measured}: ${measure}.` : ''}`;
  const isNew = random.chance(0.07);
  const isGift = basePrice <= 2500 && random.chance(0.25);
  const names = [article.collection, isNew && 'New Arrivals', isGift && 'Gifts'];
  const tags = [
    slug(range),
    isNew && 'new',
    isGift && 'gift',
    reduced && 'final-sale',
    random.chance(0.1) && 'bestseller',
  ];
  const id = builder.run(
    STAFF.marketing,
    createProduct,
    {
      title,
      status,
      description: `${article.pitch}\n\n${facts}`,
      vendor: random.pick(VENDORS),
      productType: article.name,
      tags: tags.filter((tag) => tag !== false),
      collectionIds: rows(builder.state.collections).flatMap((each) => (names.includes(each.title) ? each.id : [])),
      optionNames: article.sizes ? ['Color', 'Size'] : ['Color'],
      imageIds,
      ...(random.chance(0.6) && { seoTitle: `${title} | ${builder.state.shop.name}`, seoDescription: article.pitch }),
      supplierText: `${title}, a favorite with our stockists. ${facts}${random.chance(0.15) ? ` ${random.pick(BOASTS)}` : ''}`,
      variants,
    },
    QUIETLY,
  );
  const verify = (name: string, value: string, evidence: string): string =>
    builder.run(STAFF.quality, verifyAttribute, { id, name, value, evidence }, QUIETLY);
  verify('Material', article.material, `Maker's declaration ${random.int(2100, 2999)}`);
  if (measured && measure) verify(measured, measure, `Measured on arrival, inspection ${random.int(410, 790)}`);
  return id;
}

export function seedCatalog(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  timeline.at(200, () => {
    for (const [title, description] of Object.entries(COLLECTIONS)) {
      builder.run(STAFF.owner, createCollection, { title, description });
    }
  });

  const marks = Array.from({ length: Math.ceil(timeline.scale) }, (_, index) => (index > 0 ? index + 1 : ''));
  const pairs = ARTICLES.flatMap((article) =>
    Object.entries(RANGES).flatMap(([range, code]) =>
      marks.map((mark) => ({ article, range: `${range}${mark}`, rangeCode: `${code}${mark}` })),
    ),
  );
  for (const pair of random.sample(pairs, PRODUCTS * marks.length)) {
    timeline.onDay(random.int(125, 195), () => {
      const count = pair.article.sizes ? random.int(1, 2) : random.pick([1, 2, 2, 3, 3, 4, 4]);
      const roll = random.next();
      addListing(builder, {
        ...pair,
        colors: random.sample(Object.keys(COLORS) as Color[], count),
        status: roll < 0.88 ? 'active' : roll < 0.95 ? 'draft' : 'archived',
        tracked: !random.chance(0.03),
      });
    });
  }

  for (let edit = 0; edit < 24; edit++) {
    timeline.onDay(random.int(1, 60), () => {
      const { id, tags } = random.pick(rows(builder.state.products));
      if (edit % 2 === 0) builder.run(STAFF.marketing, updateProduct, { id, tags: [...tags, 'lookbook'] });
      else {
        const variant = random.pick(variantsOf(builder.state, id));
        builder.run(STAFF.quality, updateVariant, { id: variant.id, weightGrams: variant.weightGrams + 10 });
      }
    });
  }
}
