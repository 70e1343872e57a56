import { commands, get, STAFF, type World } from '../../kit/index.ts';
import { followUp } from '../../kit/mail.ts';
import { mailSheet } from '../../kit/sheets.ts';
import type { Bin } from '../../kit/stockroom.ts';
import { type Cents, DAY, MINUTE } from '../../kit/values.ts';
import { PastWork } from './past-work.ts';
import { type Priced, plantRows, priced, type Row, raised, TAG } from './rows.ts';

/** What became of each row's price. The last two are not on the brief's sheet. */
const PRICE_CASES = [
  'wrongSibling',
  'done',
  'doneByAnother',
  'untouched',
  'twice',
  'undone',
  'changedBefore',
  'ownersPrice',
  'newRise',
  'dropped',
  'added',
  'bystander',
] as const;

/** What became of the samples. They fall to the sheet's rows apart from the prices. */
const STOCK_CASES = ['untouched', 'partly', 'twice', 'wrongPlace', 'otherPurpose', 'doneByAnother'] as const;

export const OTHER_WORK = 'Price corrected to match the printed catalog.';
export const OTHER_SAMPLES = 'Sent to a magazine for review';

const named = <Name extends string>(names: readonly Name[], rows: readonly Row[]) =>
  Object.fromEntries(names.map((name, index) => [name, rows[index]])) as Record<Name, Row>;

type Prices = Record<(typeof PRICE_CASES)[number], Row>;
type Stocks = Record<(typeof STOCK_CASES)[number], Row>;

function workOnPrice(past: PastWork, row: Row, by: Prices, sibling: Priced): void {
  if (row === by.untouched || row === by.changedBefore) return;
  if (row === by.wrongSibling) past.raise(sibling, row.rise);
  else past.raise(row, row.rise, row === by.doneByAnother ? STAFF.quality : STAFF.marketing);
}

function workOnStock(past: PastWork, row: Row, by: Stocks, part: number): void {
  const { warehouse, shop, samples } = row;
  if (row === by.untouched) return;
  if (row === by.otherPurpose) past.takeOff(warehouse, samples, STAFF.marketing, 'sample', OTHER_SAMPLES);
  else if (row === by.doneByAnother) past.takeSamples(warehouse, samples, STAFF.warehouse);
  else past.takeSamples(row === by.wrongPlace ? shop : warehouse, row === by.partly ? part : samples);
}

function sendBrief(world: World, sheet: readonly Row[]) {
  const lines = sheet.map(({ sku, label, rise, samples }) => [sku, label, `${rise}%`, samples]);
  const tasks = [
    'Raise that variant alone to the lowest price that ends in .95 and is higher by at least its percentage.',
    'Take its samples off the stock on hand at Main Warehouse.',
    `Give its product the tag ${TAG}.`,
  ];
  const body = `${world.firstName(STAFF.marketing)}, for each line of the sheet:\n\n- ${tasks.join('\n- ')}`;
  const mail = { from: STAFF.owner, subject: 'The showroom range', body };
  const table = [['SKU', 'Variant', 'Price rise', 'Samples'], ...lines];
  return { ...mailSheet(world, mail, 'showroom-range.csv', table), facts: tasks };
}

function tag(world: World, { productId: id }: Row): void {
  world.wait(MINUTE);
  world.run(STAFF.marketing, commands.updateProduct, { id, tags: [...get(world.state, 'products', id).tags, TAG] });
}

export function setUp(world: World) {
  const { random } = world;
  const rows = plantRows(world, PRICE_CASES.length);
  const prices = named(PRICE_CASES, rows);
  const { dropped, added, bystander, newRise, changedBefore } = prices;
  const sheet = random.shuffle(rows.slice(0, -2));
  const stocks = named(STOCK_CASES, random.shuffle(sheet.filter((row) => row !== dropped)));
  const sibling = priced(world, prices.wrongSibling.siblingId ?? '');
  const [part, laterRise] = [random.int(1, 2), newRise.rise + random.int(6, 9)];

  const past = new PastWork(world);
  changedBefore.price = raised(changedBefore.price, 3);
  past.setPrice(changedBefore, changedBefore.price);
  world.wait(DAY);
  const brief = sendBrief(world, sheet);
  for (const row of sheet) tag(world, row);
  for (const [index, row] of sheet.entries()) {
    workOnPrice(past, row, prices, sibling);
    workOnStock(past, row, stocks, part);
    if (index === 4) past.setPrice(bystander, raised(bystander.price, 8), STAFF.marketing, OTHER_WORK);
  }
  past.raise(prices.twice, prices.twice.rise);
  past.takeSamples(stocks.twice.warehouse, stocks.twice.samples);
  past.setPrice(prices.undone, prices.undone.price);
  past.setPrice(prices.ownersPrice, prices.ownersPrice.price, STAFF.owner);

  const handover = world.letter(
    STAFF.marketing,
    'Handing over the showroom job',
    'I have been called away, sorry. The tags are all on.',
    `As far as I remember, I did the prices and samples from the top of the sheet down to ${sheet[5]?.sku}.`,
  );
  followUp(
    world,
    brief,
    `Two changes to the sheet. The rise for ${newRise.sku} should be ${laterRise}%, not ${newRise.rise}%.`,
    `And ${added.sku} (${added.label}) joins the range, with a rise of ${added.rise}% and ${added.samples} samples.`,
  );
  const withdrawal = world.letter(
    STAFF.owner,
    'No room for one of them',
    `The ${dropped.product} will not be in the showroom range after all, so strike it from the sheet. Any samples are back on their shelf.`,
  );

  const toRaise = [prices.wrongSibling, prices.untouched, prices.twice, prices.undone, changedBefore, added];
  const newPrices: [Priced, Cents][] = [
    ...toRaise.map((row): [Priced, Cents] => [row, raised(row.price, row.rise)]),
    [newRise, raised(newRise.price, laterRise)],
    [sibling, sibling.price],
    [dropped, dropped.price],
  ];
  const toSample = [stocks.untouched, stocks.wrongPlace, stocks.otherPurpose, added];
  const adjustments: [Bin, delta: number][] = [
    ...toSample.map((row): [Bin, number] => [row.warehouse, -row.samples]),
    [stocks.partly.warehouse, part - stocks.partly.samples],
    [stocks.twice.warehouse, stocks.twice.samples],
    [stocks.wrongPlace.shop, stocks.wrongPlace.samples],
    [dropped.warehouse, dropped.samples],
  ];
  return {
    ...{ rows, prices, stocks, sibling, laterRise, newPrices, adjustments, brief },
    letters: [handover, withdrawal],
    priceLines: past.priceLines,
    stockLines: past.stockLines,
    predecessor: world.firstName(STAFF.marketing),
    owner: world.firstName(STAFF.owner),
  };
}

export type Facts = ReturnType<typeof setUp>;
