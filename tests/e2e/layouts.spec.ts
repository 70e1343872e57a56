import { auditReplays } from '../../dist/runner/audit/replay.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { defineScenario } from '../../dist/scenarios/kit/define.js';
import { expect, test } from './fixtures.ts';

test('the driver reads the other layouts as the classic one, and their navigation is all in view', async ({
  page,
  server,
}) => {
  const read = async (layout) => {
    const admin = new Admin(page);
    await page.goto(server.adminOf(server.openStore(1, 'browser', undefined, layout)));
    const links = await page.locator('nav[aria-label=Main] a').evaluateAll((all) =>
      all.map((link) => {
        const { x, y, width, height } = link.getBoundingClientRect();
        return [link.getAttribute('href'), link.contains(document.elementFromPoint(x + width / 2, y + height / 2))];
      }),
    );
    await admin.search('Products', 'mug');
    await admin.see('Product Status Type Vendor Price Cost Margin Available');
    const classic = { links: links.sort(), rows: await admin.rowsOf(), first: await admin.read(/(\w+)\s+\$\d/) };
    return { classic, headings: (await page.locator('th').allInnerTexts()).slice(1).join() };
  };
  const [classic, compact, roomy] = [await read('classic'), await read('compact'), await read('roomy')];
  expect(classic.classic.rows.length).toBeGreaterThan(1);
  expect(classic.classic.links.filter(([, inView]) => !inView)).toEqual([]);
  expect([compact.classic, roomy.classic]).toEqual([classic.classic, classic.classic]);
  expect(compact.headings).toBe('Product,Available,Margin,Cost,Selling price,Vendor,Type,Status');
  expect(roomy.headings).toBe('Product,Available,Status,Type,Vendor,Retail price,Cost,Margin');
});

/** Seed 1 is recorded. Seed 4 has the same answer, seed 7 another, and seed 10 one that the recorded answer also meets. */
const ANSWERS = { 1: 'a5', 4: 'a5', 7: 'a6', 10: 'A5' };
const naming = defineScenario({
  ...{ id: 'test/code', title: 'Code', variants: ['normal'], wrong: [] },
  questions: { code: { type: 'id', title: 'Code' } },
  setUp: ({ seed }) => ({ code: ANSWERS[seed] }),
  instruction: () => 'Give the code.',
  expect: ({ code }) => ({ steps: [], answer: { code: { type: 'id', value: code } } }),
  solve: async (_, facts) => facts,
});

test('a blind replay passes on its own seed, fails on another answer, and is reported where it passes', async ({
  server,
}) => {
  const options = { scenarios: [naming], variants: ['normal'], seeds: [1, 4, 7, 10] };
  const { rows, uncounted } = await auditReplays(server, 1, options);
  expect(rows.map(({ seed, kind, result }) => [seed, kind, result])).toEqual([
    [1, 'replay, own seed', 'ok'],
    [7, 'blind replay', 'ok'],
    [10, 'blind replay', 'false_pass'],
  ]);
  expect(uncounted).toMatchObject([{ seed: 4, accepted: true }]);
});
