import { expect, test } from 'vitest';
import { playUntil } from '../../../runner/controls/season-controls.ts';
import { jobFor } from '../../../runner/episodes/jobs.ts';
import { smallOrder } from '../../../scenarios/trading/events.ts';
import { simple } from '../../../scenarios/trading/policies/index.ts';
import { SEASON } from '../../../scenarios/trading/season.ts';
import { Store } from '../../../server/engine/store.ts';
import { rows } from '../../../server/engine/table.ts';
import { LAYOUT_NAMES } from '../../../server/episodes/layouts.ts';
import { QUERIES } from '../../../server/store/registry.ts';
import { toDecimal } from '../../../server/values/money.ts';
import { OPTIONAL_PAGES } from '../../../storefront/admin/areas.ts';
import { LONG } from '../../effort.ts';
import { openApi } from '../../server/store-app.ts';
import { openVisitor } from '../visitor.ts';

const job = jobFor(SEASON, 'stale', 1);
const { terms, market } = job.facts.season;
const [first] = terms.products;
const midSeason = playUntil(job, simple, 6);

const SEASON_PAGES = OPTIONAL_PAGES.map(({ path }) => path.replace(':id', first.id));

/** A visitor or a client of the API, on this very store. */
function on(open, store, layout) {
  const opened = open({ layout });
  Object.assign(opened.episode, { store });
  return opened;
}

test('no other store has the pages, their link or their routes', async () => {
  const { open } = openVisitor();
  for (const path of SEASON_PAGES) expect((await open(path)).status, path).toBe(404);
  expect((await open('/admin')).html).not.toContain('season');
  const { call } = openApi();
  const sent = { lines: [{ variantId: 'var_1', quantity: 1 }] };
  expect([(await call('GET /season')).status, (await call('POST /season/orders', sent)).status]).toEqual([404, 404]);
});

test.each(LAYOUT_NAMES)('every page renders in %s: at the start, in mid-season and at the end', async (layout) => {
  for (const store of [job.openStore(), midSeason, midSeason.runOut()]) {
    const { open } = on(openVisitor, store, layout);
    for (const path of SEASON_PAGES) {
      const { status, html, text } = await open(`${path}?week=-1`);
      expect(
        [status, /undefined|NaN|\[object|\bnull\b|\bfalse\b/.exec(text)?.[0], /NaN|Infinity/.test(html)],
        path,
      ).toEqual([200, undefined, false]);
    }
  }
});

test('a week takes three sheets and a button, and shows in the figures', async () => {
  const store = jobFor(SEASON, 'normal', 1).openStore();
  const { open } = on(openVisitor, store);
  const send = async (sheet, edits) => (await open(`/admin/season/${sheet}`)).submit('save', edits);
  const { lines } = smallOrder(terms, 0).input;
  await send('prices', { [first.id]: `$${toDecimal(first.maxPrice)}` });
  await send('promotions', { [first.id]: '10' });
  await send('promotions', { [first.id]: '25%' });
  const ordered = await send(
    'orders',
    Object.fromEntries(lines.map(({ variantId, quantity }) => [variantId, `${quantity}`])),
  );
  expect(ordered.text).toContain(`Sent 1 purchase order, to ${terms.suppliers[0].name}`);
  expect((await ordered.submit('finish')).text).toContain('Week 2 of 13');

  expect(rows(store.state.promotions)).toMatchObject([{ percentOff: 25, usedCount: 1 }]);
  expect(rows(store.state.purchaseOrders)).toMatchObject([{ supplierId: 'sup_1', lines }]);
  const [{ quantity, unitPrice, discount }] = rows(store.state.orders)[0].lines;
  expect([unitPrice, discount]).toEqual([first.maxPrice, quantity * Math.round(first.maxPrice / 4)]);
  const { body } = await on(openApi, store).call(`GET /season/sales?weeks=1&variantId=${first.id}`);
  expect(body.products).toMatchObject([{ sold: [quantity], price: [toDecimal(first.maxPrice)], percentOff: [25] }]);
});

test.each([
  ['prices', '0.01', 'may not be priced below'],
  ['promotions', '31', 'may not have more than 30% off'],
  ['orders', `${first.casePack + 1}`, 'comes in cases of'],
  ['orders', `${first.casePack}`, 'takes orders of'],
  ['orders', 'a few', 'Nothing was saved'],
])('the sheet of %s refuses %s, and keeps what was typed', async (sheet, typed, why) => {
  const store = job.openStore();
  const page = await (await on(openVisitor, store).open(`/admin/season/${sheet}`)).submit('save', {
    [first.id]: typed,
  });
  expect(page.text).toContain(why);
  expect([page.form('save').values[first.id], store.state]).toEqual([[typed], job.start]);
});

test('the sheet of promotions leaves alone one that covers more than its row', async () => {
  const store = job.openStore();
  store.dispatch({ command: 'promotions.create', input: { title: 'All of it', type: 'products', percentOff: 12.5 } });
  const sheet = () => on(openVisitor, store).open('/admin/season/promotions');
  expect((await (await sheet()).submit('save')).text).toContain('No changes were made');
  expect((await (await sheet()).submit('save', { [first.id]: '' })).text).toContain('Edit that promotion itself');
});

test('nothing that is served depends on the hidden market or on what is to come', LONG, async () => {
  expect(JSON.stringify(midSeason.state)).not.toMatch(
    new RegExp(`elasticity|lateChances|${market.tastes[0].elasticity}`),
  );
  const scrubbed = midSeason.journal.map((entry) => (entry.actorType === 'agent' ? entry : { ...entry, input: null }));
  const shown = async (store) => {
    const [{ open }, { call }] = [on(openVisitor, store), on(openApi, store)];
    const { body: log } = await call('GET /activity?limit=250');
    const records = [
      '',
      '/inbox',
      '/policies',
      '/activity',
      '/purchase-orders/po_1',
      '/orders/ord_1',
      `/variants/${first.id}`,
    ];
    const texts = [];
    for (const path of [
      ...SEASON_PAGES,
      ...[...records, ...log.items.map(({ id }) => `/activity/${id}`)].map((each) => `/admin${each}`),
    ])
      texts.push((await open(path)).html.replace(/name="_key" value="\w+"/g, ''));
    for (const { route } of QUERIES.filter(({ route }) => route.method === 'GET' && !route.path.includes(':')))
      texts.push((await call(`GET ${route.path}`)).body);
    texts.push((await call('POST /clock/wait?dryRun=true', {})).body);
    texts.push((await call('POST /season/orders?dryRun=true', smallOrder(terms, 0).input)).body);
    return texts;
  };
  expect(await shown(Store.restore(job.start, midSeason.actor, scrubbed))).toEqual(await shown(midSeason.fork()));
});
