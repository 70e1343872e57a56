import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { ROW_KEYS } from '../../engine/table.ts';
import { type Fields, get, given, type Transaction } from '../../engine/transaction.ts';
import { caseless, listOf, plural } from '../../values/text.ts';
import { levelsOf, transfersOf } from '../inventory/lookups.ts';
import { removeLevel } from '../inventory/movements.ts';
import { labelOf } from '../labels.ts';
import { billsNaming } from '../manufacturing/lookups.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { ordersFor } from '../orders/lookups.ts';
import { purchasesOf, supplierItemsOf } from '../purchasing/lookups.ts';
import { bulkItems } from './bulk.ts';
import { variantsOf, variantsWithSku } from './lookups.ts';
import { MAX_VARIANTS, type Variant, variant } from './records.ts';

const editable = variant
  .omit({ ...ROW_KEYS, productId: true, staffNotes: true })
  .extend({ note: newStaffNote })
  .partial();

export const newVariant = z.strictObject({ ...editable.shape, price: variant.shape.price });

/** Runs one item of a larger input, so that its field errors point at that item. */
export function withinItem<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal) || !error.details.fields) throw error;
    const fields = Object.entries(error.details.fields).map(([field, message]) => [`${path}.${field}`, message]);
    throw invalid(Object.fromEntries(fields));
  }
}

/** Equal for two lists of option values that name the same variant. */
export const combinationOf = (options: readonly string[]): string => JSON.stringify(options.map(caseless));

function checkVariant(tx: Transaction, next: Fields<'variants'>, ownId?: string): void {
  const product = tx.get('products', next.productId);
  const wanted = next.options.map(caseless);
  const others = (variants: Variant[]): Variant[] => variants.filter((each) => each.id !== ownId);
  const problems: Record<string, string> = {};

  if (next.options.length !== product.optionNames.length) {
    problems.options = `Give one value for each option: ${listOf(product.optionNames) || 'this product has none'}.`;
  } else if (
    others(variantsOf(tx.state, product.id)).some((each) =>
      each.options.every((value, at) => caseless(value) === wanted[at]),
    )
  ) {
    problems.options = 'Another variant of this product has the same options.';
  }
  const [twin] = others(variantsWithSku(tx.state, next.sku));
  if (twin) problems.sku = `${labelOf(tx.state, twin.id)} already has this SKU.`;
  if (next.compareAt !== null && next.compareAt <= next.price) {
    problems.compareAt = 'The compare-at price must be higher than the price, or empty.';
  }
  if (next.imageId !== null && !product.imageIds.includes(next.imageId)) {
    problems.imageId = "Choose one of the product's images.";
  }
  if (ownId && !next.tracked && levelsOf(tx.state, ownId).length > 0) {
    problems.tracked = 'Stop stocking this variant at every location before you stop tracking it.';
  }
  if (Object.keys(problems).length > 0) throw invalid(problems);
}

export const BLANK_VARIANT = {
  sku: '',
  options: [],
  compareAt: null,
  cost: null,
  weightGrams: 0,
  imageId: null,
  note: '',
  offered: true,
  tracked: true,
};

export function addVariant(tx: Transaction, productId: string, fields: z.output<typeof newVariant>): string {
  const next = { productId, ...BLANK_VARIANT, ...given(fields) };
  checkVariant(tx, next);
  return tx.insert('variants', next).id;
}

function editVariant(tx: Transaction, id: string, edits: z.output<typeof editable>): string {
  checkVariant(tx, { ...tx.get('variants', id), ...given(edits) }, id);
  return tx.update('variants', id, edits).id;
}

export function removeVariant(tx: Transaction, { id }: Variant): void {
  const [order] = ordersFor(tx.state, id);
  if (order) throw new Refusal('CONFLICT', `${labelOf(tx.state, id)} is in order #${order.number}, so it must stay.`);
  const [user] = [...purchasesOf(tx.state, id), ...billsNaming(tx.state, id), ...transfersOf(tx.state, id)];
  if (user)
    throw new Refusal('CONFLICT', `${labelOf(tx.state, id)} is on ${labelOf(tx.state, user.id)}, so it must stay.`);
  for (const item of supplierItemsOf(tx.state, id)) tx.remove('supplierItems', item.id);
  for (const level of levelsOf(tx.state, id)) removeLevel(tx, level);
  tx.remove('variants', id);
}

export const createVariant = defineCommand({
  name: 'variants.create',
  description: 'Add a variant to a product.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/variants' },
  kind: 'variants',
  creates: true,
  input: z.strictObject({ productId: z.string(), ...newVariant.shape }),
  run(tx, { productId, ...fields }) {
    tx.checkExist('products', 'productId', [productId]);
    if (variantsOf(tx.state, productId).length >= MAX_VARIANTS) {
      throw new Refusal('CONFLICT', `A product has at most ${MAX_VARIANTS} variants.`);
    }
    return addVariant(tx, productId, fields);
  },
  summarize: ({ productId }, state) => `Added a variant to ${labelOf(state, productId)}`,
});

export const updateVariant = defineCommand({
  name: 'variants.update',
  description: 'Change the given fields of a variant and leave the others alone.',
  permission: 'catalog.write',
  route: { method: 'PATCH', path: '/variants/:id' },
  kind: 'variants',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), ...editable.shape }),
  run: (tx, { id, ...edits }) => editVariant(tx, id, edits),
  summarize: ({ id }, state) => `Edited the variant ${labelOf(state, id)}`,
});

export const bulkUpdateVariants = defineCommand({
  name: 'variants.bulkUpdate',
  description: 'Change several variants, each in its own way, all or nothing.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/variants/bulk' },
  kind: 'variants',
  versioned: 'items',
  input: z.strictObject({ items: bulkItems(editable.shape) }),
  run: (tx, { items }) =>
    items.map(({ id, version: _, ...edits }, index) => withinItem(`items.${index}`, () => editVariant(tx, id, edits))),
  summarize({ items }, state) {
    // A form sends all of its rows, changed or not.
    const changed = items.filter(({ id, version: _, note, ...edits }) => {
      const before = get(state, 'variants', id);
      return note || !isDeepStrictEqual(before, { ...before, ...given(edits) });
    });
    return `Edited ${plural(changed.length, 'variant')} in bulk`;
  },
});

export const deleteVariant = defineCommand({
  name: 'variants.delete',
  description: "Delete a variant that has no stock, is in no order and is not its product's last.",
  permission: 'catalog.write',
  route: { method: 'DELETE', path: '/variants/:id' },
  kind: 'variants',
  versioned: 'record',
  input: z.strictObject({ id: z.string() }),
  run(tx, { id }) {
    const doomed = tx.get('variants', id);
    if (variantsOf(tx.state, doomed.productId).length === 1) {
      throw new Refusal('CONFLICT', 'A product needs at least one variant.');
    }
    removeVariant(tx, doomed);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the variant ${labelOf(state, id)}`,
});
