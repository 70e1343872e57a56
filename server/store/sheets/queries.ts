import { z } from 'zod';
import { defineQuery } from '../../engine/query.ts';
import { Transaction } from '../../engine/transaction.ts';
import { productFilter, searchProducts } from '../catalog/queries.ts';
import { describePatch } from '../changes.ts';
import { levelFilter } from '../inventory/queries.ts';
import { searchStockRows } from '../inventory/stock-rows.ts';
import { recordChange } from '../office/activity.ts';
import { inventoryCsv, productsCsv } from './export.ts';
import { SHEET_FORMATS } from './sheet.ts';
import { importSource, isLarge, previewToken, runImport } from './source.ts';

/** How many changes, and how many errors, a preview lists. */
export const PREVIEW_ITEMS = 250;

const note = z.object({
  row: z.int(),
  column: z.string().nullable(),
  message: z.string(),
  more: z.int().optional().describe('Further rows that it holds for'),
});

const preview = z.object({
  format: z.enum(SHEET_FORMATS),
  token: z.string().describe('For imports.apply'),
  counts: z.object({ created: z.int(), updated: z.int(), deleted: z.int(), errors: z.int() }),
  errors: z.array(note).describe(`The first ${PREVIEW_ITEMS}. With any, nothing can be imported`),
  warnings: z.array(note),
  changes: z.array(recordChange).describe(`The first ${PREVIEW_ITEMS} records, existing ones first`),
});
export type Preview = z.output<typeof preview>;

export const previewImport = defineQuery({
  name: 'imports.preview',
  description:
    "What importing a product or inventory CSV, in Shopify's layouts or WooCommerce's, would change. An absent column leaves values alone; a blank cell empties a value that may be empty.",
  route: { method: 'POST', path: '/imports/preview' },
  input: importSource,
  output: preview,
  isSlow: isLarge,
  run({ state, actor }, source) {
    const tx = new Transaction(state, actor);
    const { format, errors, warnings, fingerprint, ...run } = runImport(tx, source);
    const patches = errors.length > 0 ? [] : run.patches;
    const [existing, created] = [patches.filter(({ before }) => before), patches.filter(({ before }) => !before)];
    const deleted = existing.filter(({ after }) => !after).length;
    return {
      format,
      token: previewToken(state.now, fingerprint),
      counts: { created: created.length, updated: existing.length - deleted, deleted, errors: errors.length },
      errors: errors.slice(0, PREVIEW_ITEMS),
      warnings,
      changes: [...existing, ...created].slice(0, PREVIEW_ITEMS).map((patch) => describePatch(tx.state, patch)),
    };
  },
});

const exported = z.object({ name: z.string(), text: z.string() });

const ids = z.string().optional().describe('Only these records, separated by commas');

function only<T extends { id: string }>(found: T[], list: string | undefined): T[] {
  const wanted = new Set(list?.split(',').map((id) => id.trim()));
  return list ? found.filter(({ id }) => wanted.has(id)) : found;
}

export const exportProducts = defineQuery({
  name: 'exports.products',
  description: "Products and their variants as a CSV in Shopify's layout.",
  route: { method: 'GET', path: '/exports/products' },
  input: z.strictObject({ ...productFilter.shape, ids }),
  output: exported,
  run: ({ state }, filter) => ({
    name: 'products.csv',
    text: productsCsv(state, only(searchProducts(state, filter), filter.ids)),
  }),
});

export const exportInventory = defineQuery({
  name: 'exports.inventory',
  description: 'Stock levels as a CSV in Shopify\'s layout. To change them, fill in "On hand (new)" and import it.',
  route: { method: 'GET', path: '/exports/inventory' },
  input: z.strictObject({ ...levelFilter.shape, ids }),
  output: exported,
  run: ({ state }, filter) => ({
    name: 'inventory.csv',
    text: inventoryCsv(state, only(searchStockRows(state, filter), filter.ids)),
  }),
});
