import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { ROW_KEYS } from '../../engine/table.ts';
import { given, type Transaction } from '../../engine/transaction.ts';
import { distinctTags, fold, plural, unique } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { promotionsNaming } from '../promotions/lookups.ts';
import { bulkItems } from './bulk.ts';
import { claimHandle } from './handles.ts';
import { productsWithHandle, variantsOf } from './lookups.ts';
import { attribute, MAX_TAGS, MAX_VARIANTS, PRODUCT_LIFE_CYCLE, type Product, product, tag } from './records.ts';
import { addVariant, newVariant, removeVariant, withinItem } from './variant-commands.ts';

const editable = product.omit({ ...ROW_KEYS, attributes: true }).partial();
type Edits = z.output<typeof editable>;

function checkedEdits(tx: Transaction, edits: Edits): Edits {
  tx.checkExist('collections', 'collectionIds', edits.collectionIds);
  tx.checkExist('files', 'imageIds', edits.imageIds);
  const notImage = edits.imageIds?.find((id) => !tx.get('files', id).mediaType.startsWith('image/'));
  if (notImage) throw invalid({ imageIds: `${labelOf(tx.state, notImage)} is not an image.` });
  if (edits.optionNames && unique(edits.optionNames.map(fold)).length < edits.optionNames.length) {
    throw invalid({ optionNames: 'Give each option a name of its own.' });
  }
  return given({
    ...edits,
    tags: edits.tags && distinctTags(edits.tags),
    collectionIds: edits.collectionIds && unique(edits.collectionIds),
    imageIds: edits.imageIds && unique(edits.imageIds),
  });
}

function editProduct(tx: Transaction, id: string, edits: Edits): string {
  const current = tx.get('products', id);
  if (edits.status && edits.status !== current.status) {
    checkTransition(PRODUCT_LIFE_CYCLE, 'product', current.status, edits.status);
  }
  if (edits.handle) claimHandle(edits.handle, '', (handle) => productsWithHandle(tx.state, handle), id);
  if (edits.optionNames && edits.optionNames.length !== current.optionNames.length) {
    throw invalid({
      optionNames: `This only renames its ${plural(current.optionNames.length, 'option')}. Add or remove one by itself.`,
    });
  }
  const { imageIds } = tx.update('products', id, checkedEdits(tx, edits));
  for (const variant of variantsOf(tx.state, id)) {
    if (variant.imageId && !imageIds.includes(variant.imageId)) tx.update('variants', variant.id, { imageId: null });
  }
  return id;
}

export const BLANK_PRODUCT = {
  status: 'draft',
  description: '',
  vendor: '',
  productType: '',
  tags: [],
  collectionIds: [],
  optionNames: [],
  imageIds: [],
  seoTitle: '',
  seoDescription: '',
  attributes: [],
  supplierText: '',
} satisfies Partial<Product>;

export const createProduct = defineCommand({
  name: 'products.create',
  description: 'Add a product with its variants. It is a draft unless a status is given.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/products' },
  kind: 'products',
  creates: true,
  input: z.strictObject({
    ...editable.shape,
    title: product.shape.title,
    variants: z.array(newVariant).min(1, 'Add at least one variant.').max(MAX_VARIANTS),
  }),
  run(tx, { variants, ...edits }) {
    const handle = claimHandle(edits.handle, edits.title, (each) => productsWithHandle(tx.state, each));
    const { id } = tx.insert('products', { title: edits.title, ...BLANK_PRODUCT, ...checkedEdits(tx, edits), handle });
    for (const [index, fields] of variants.entries()) withinItem(`variants.${index}`, () => addVariant(tx, id, fields));
    return id;
  },
  summarize: ({ title }) => `Added the product ${title}`,
});

export const updateProduct = defineCommand({
  name: 'products.update',
  description: 'Change the given fields of a product and leave the others alone.',
  permission: 'catalog.write',
  route: { method: 'PATCH', path: '/products/:id' },
  kind: 'products',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), ...editable.shape }),
  run: (tx, { id, ...edits }) => editProduct(tx, id, edits),
  summarize: ({ id }, state) => `Edited the product ${labelOf(state, id)}`,
});

export const bulkUpdateProducts = defineCommand({
  name: 'products.bulkUpdate',
  description: 'Make the same change to several products, all or nothing.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/products/bulk' },
  kind: 'products',
  versioned: 'items',
  input: z.strictObject({
    items: bulkItems({}),
    status: product.shape.status.optional(),
    addTags: z.array(tag).max(MAX_TAGS).optional(),
    removeTags: z.array(tag).max(MAX_TAGS).optional(),
    addToCollectionId: z.string().optional(),
    removeFromCollectionId: z.string().optional(),
  }),
  run(tx, { items, status, addTags = [], removeTags = [], addToCollectionId, removeFromCollectionId }) {
    tx.checkExist('collections', 'addToCollectionId', [addToCollectionId]);
    tx.checkExist('collections', 'removeFromCollectionId', [removeFromCollectionId]);
    return items.map(({ id }) => {
      const current = tx.get('products', id);
      const tags = distinctTags([...current.tags, ...addTags]).filter(
        (each) => !removeTags.map(fold).includes(fold(each)),
      );
      const collectionIds = unique([
        ...current.collectionIds,
        ...(addToCollectionId ? [addToCollectionId] : []),
      ]).filter((each) => each !== removeFromCollectionId);
      if (!editable.safeParse({ tags, collectionIds }).success) {
        throw invalid({ items: `${current.title} would have more than ${MAX_TAGS} tags or 50 collections.` });
      }
      return editProduct(tx, id, { status, tags, collectionIds });
    });
  },
  summarize: ({ items }) => `Edited ${plural(items.length, 'product')} in bulk`,
});

export const verifyAttribute = defineCommand({
  name: 'products.verifyAttribute',
  description: 'Record a verified fact with its evidence, replacing any of the same name.',
  permission: 'catalog.verify',
  route: { method: 'POST', path: '/products/:id/attributes' },
  kind: 'products',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), ...attribute.shape }),
  run(tx, { id, ...fact }) {
    const { attributes } = tx.get('products', id);
    const index = attributes.findIndex((each) => fold(each.name) === fold(fact.name));
    return tx.update('products', id, { attributes: index < 0 ? [...attributes, fact] : attributes.with(index, fact) })
      .id;
  },
  summarize: ({ id, name, value }, state) => `Verified ${name}: ${value} for ${labelOf(state, id)}`,
});

export const deleteProduct = defineCommand({
  name: 'products.delete',
  description: 'Delete a draft product that has no stock and is in no order or promotion.',
  permission: 'catalog.write',
  route: { method: 'DELETE', path: '/products/:id' },
  kind: 'products',
  versioned: 'record',
  input: z.strictObject({ id: z.string() }),
  run(tx, { id }) {
    if (tx.get('products', id).status !== 'draft') {
      throw new Refusal('CONFLICT', 'Only a draft can be deleted. Archive this product instead.');
    }
    const [promotion] = promotionsNaming(tx.state, id);
    if (promotion) throw new Refusal('CONFLICT', `The promotion ${promotion.title} names this product.`);
    for (const variant of variantsOf(tx.state, id)) removeVariant(tx, variant);
    tx.remove('products', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the product ${labelOf(state, id)}`,
});
