import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { ownStore } from '../../../runner/episodes/own-jobs.ts';
import { readCatalogFile } from '../../../runner/input/catalog-file.ts';
import { findScenario } from '../../../runner/input/selection.ts';
import { run } from '../../../runner/library/run.ts';
import { regradeRun } from '../../../runner/runs/regrade.ts';
import { openRun } from '../../../runner/runs/stored-run.ts';
import { rows } from '../../../server/engine/table.ts';
import { brokenInvariants } from '../../../server/store/invariants.ts';
import { levelsOf } from '../../../server/store/inventory/lookups.ts';
import { availableIn } from '../../../server/store/inventory/records.ts';
import { LONG } from '../../effort.ts';

const folder = mkdtempSync(join(tmpdir(), 'own-catalog-'));
afterAll(() => rmSync(folder, { recursive: true }));

const HEADER = 'Handle,Title,Type,Status,Variant SKU,Variant Price,Variant Inventory Tracker,Variant Inventory Qty';
function fileOf(name, lines, header = HEADER) {
  writeFileSync(join(folder, name), [header, ...lines].join('\n'));
  return join(folder, name);
}

/** Sixteen teas. The first has no SKU, the second repeats the third's, and the fourth is oversold. */
const TEAS = Array.from({ length: 16 }, (_, index) => {
  const sku = ['', 'TEA-2'][index] ?? `TEA-${index}`;
  return `tea-${index},Tea No. ${index + 10},Tea,active,${sku},${12 + index}.50,shopify,${index === 3 ? -2 : 20 + index}`;
});
const teas = fileOf('teas.csv', TEAS);

test("a store holds the merchant's products alone, with the file's prices and stock, and a history that adds up", () => {
  const state = ownStore(1, readCatalogFile(teas));
  const variants = rows(state.variants);
  const available = variants.map(({ id }) => levelsOf(state, id).reduce((sum, level) => sum + availableIn(level), 0));
  expect(variants.map(({ price }) => price)).toEqual(TEAS.map((_, index) => 1250 + index * 100));
  expect(available).toEqual(TEAS.map((_, index) => (index === 3 ? 0 : 20 + index)));
  expect(new Set(variants.map(({ sku }) => sku).filter(Boolean)).size).toBe(16);
  expect(rows(state.orders).length).toBeGreaterThan(40);
  expect(rows(state.promotions).filter(({ title }) => title === 'Garden week')).toEqual([]);
  expect(brokenInvariants(state)).toEqual([]);
});

test("a job is set on the merchant's products where they suffice, and otherwise on samples beside them", () => {
  const catalog = readCatalogFile(teas);
  const [stock, copy] = ['inventory/apply-stock-events', 'content/seo-within-limits'].map((id) =>
    jobFor(findScenario(id), 'stale', 1, catalog),
  );
  expect(rows(stock.start.products)).toHaveLength(16);
  expect(rows(copy.start.products)).toHaveLength(266);
  expect(brokenInvariants(copy.start)).toEqual([]);
});

test('a catalog with nothing on sale still opens', () => {
  const state = ownStore(1, readCatalogFile(fileOf('draft.csv', ['a,Unfinished,Tea,draft,A-1,5.00,shopify,3'])));
  expect(rows(state.products).at(-1)).toMatchObject({ title: 'Unfinished', status: 'draft' });
});

test('a store is built around long texts, large figures and named columns, and says what it leaves out', () => {
  const long = 'w'.repeat(255);
  const lines = [
    ...TEAS.map((line) => `${line},`),
    `a,${long},${long},active,${long},2450000.00,shopify,1000000000,${long}`,
    'b,Unpriced,Tea,active,B-1,,shopify,1,',
  ];
  const catalog = readCatalogFile(fileOf('odd.csv', lines, `${HEADER},Maker`), { Maker: 'Vendor' });
  const state = ownStore(1, catalog);
  expect(catalog.warnings.at(-1)).toBe('Row 19, Variant Price: A variant with no price is left out of a catalog.');
  expect(rows(state.products)).toHaveLength(17);
  expect(rows(state.products).at(-1)).toMatchObject({ title: long, vendor: long });
  expect(rows(state.variants).at(-1)).toMatchObject({ sku: long, price: 245_000_000 });
  expect(brokenInvariants(state)).toEqual([]);
});

test('a file without prices is refused', () => {
  const path = fileOf('stock.csv', ['a,A,Default Title,A-1,Shop,3'], 'Handle,Title,Option1 Value,SKU,Location,On hand');
  expect(() => readCatalogFile(path)).toThrow('is an inventory file');
});

test('a run keeps a copy of its catalog, and resumes and regrades without the original', LONG, async () => {
  const path = fileOf('gone.csv', TEAS);
  const cases = ['inventory/apply-stock-events', 'content/seo-within-limits'];
  const plan = { agent: 'reference', cases, variants: ['stale'], interface: 'api', catalog: path };
  const options = { folder: join(folder, 'run'), trace: 'off' };
  await run(plan, { ...options, limit: 1 });
  rmSync(path);
  const { records } = await run(plan, { ...options, resume: true });
  expect(readFileSync(join(options.folder, 'catalog.csv'), 'utf8')).toBe(readFileSync(teas, 'utf8'));
  expect(Object.fromEntries(records.map(({ caseId, reward, notice }) => [caseId, [reward, notice]]))).toEqual({
    'inventory/apply-stock-events': [1, null],
    'content/seo-within-limits': [1, expect.stringContaining('set on sample products')],
  });
  const drawsTheSame = async () => ({ png: readFileSync('docs/admin.png'), regionFound: true });
  expect(await regradeRun(openRun(options.folder), drawsTheSame)).toEqual({ regraded: 2, changed: [], skipped: [] });
});
