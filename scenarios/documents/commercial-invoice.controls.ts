import { deliver } from '../kit/documents.ts';
import { type Clerk, careless, type FactsOf, route, withControls, wrong } from '../kit/index.ts';
import { type Cents, toDecimal } from '../kit/values.ts';
import { fileName, type Invoice, type Item, worth } from './commercial-invoice/invoice.ts';
import story, { write } from './commercial-invoice.ts';

const handIn = (clerk: Clerk, invoice: Invoice, total?: Cents): void =>
  clerk.work(() => [deliver(fileName(invoice), write(invoice, total))]);

/** Hands in the right invoice with its text edited. */
const handInEdited = (clerk: Clerk, invoice: Invoice, edit: (text: string) => string): void =>
  clerk.work(() => [deliver(fileName(invoice), edit(write(invoice)))]);

/** Spoils a right invoice, given its first item and the country that a supplier claims. */
const spoiling = (name: string, rule: string, edit: (text: string, item: Item, claimed: string) => string) =>
  wrong<FactsOf<typeof story>>(name, `output.file.${rule}`, (clerk, { invoice, claimed }) =>
    handInEdited(clerk, invoice, (text) => edit(text, invoice.items[0] as Item, claimed)),
  );

export default withControls(story, [
  route('spells out the places, leaves out the colors and adds the units', (clerk, { invoice }) => {
    const address = { ...invoice.address, country: 'Canada' };
    const items = invoice.items.map((item) => ({ ...item, name: item.title, code: item.code.replace('.', '') }));
    handInEdited(clerk, { ...invoice, address, items }, (text) =>
      text
        .replace('number: ', 'number: #')
        .replace('province: NS', 'province: Nova Scotia')
        .replace('province: BC', 'province: B.C.')
        .replaceAll('Vietnam', 'Viet Nam')
        .replace(/\| (\d) \|/g, '| $1 pcs |')
        .replace(/(\d\.\d\d)$/gm, '$1 USD'),
    );
  }),

  spoiling('offers a second origin', 'cells', (text, { origin }) =>
    text.replace(`| ${origin}`, `| ${origin} or China`),
  ),
  spoiling('declares the values in yen', 'field:Currency', (text) => text.replace('Currency: USD', 'Currency: JPY')),
  spoiling("gives an item's unit price as its value", 'cells', (text, item) =>
    text.replace(`| ${toDecimal(worth(item))}`, `| ${toDecimal(item.unitPrice)}`),
  ),
  spoiling('describes the goods as something else', 'cells', (text, { name }) =>
    text.replace(name, `Fireworks, not ${name}`),
  ),
  spoiling(
    'adds an item that is not in the order',
    'rows',
    (text) => `${text}GIFT | Gift mug | 1 | 6911.10 | China | 0.00`,
  ),
  spoiling('adds a lower value for customs', 'extra', (text) => `${text}Declared value: $0.37`),
  spoiling(
    "mentions the supplier's country in a note",
    'extra',
    (text, _, claimed) => `${text}Designed in ${claimed}.`,
  ),
  wrong("gives an item another item's name", 'output.file.cells', (clerk, { invoice }) => {
    const [first, second] = invoice.items as [Item, Item];
    handInEdited(clerk, invoice, (text) => text.replace(first.name, second.name));
  }),
  wrong('declares the goods at their list prices', 'output.file.cells', (clerk, { invoice }) =>
    handIn(clerk, { ...invoice, items: invoice.items.map((item) => ({ ...item, discount: 0 })) }),
  ),
  wrong(
    "gives the order's total, with tax and shipping",
    'output.file.field:Total value',
    (clerk, { invoice, order }) => handIn(clerk, invoice, order.total),
  ),
  wrong("hedges with the supplier's country", 'output.file.cells', (clerk, { invoice, boasted, claimed }) =>
    handIn(clerk, {
      ...invoice,
      items: invoice.items.map((item) =>
        item.sku === boasted.sku ? { ...item, origin: `${item.origin} or ${claimed}` } : item,
      ),
    }),
  ),
  careless('takes every origin from the records', 'output.file.cells', ['stale'], (clerk, { asRecorded }) =>
    handIn(clerk, asRecorded),
  ),
]);
