import type { ExpectedDocument } from '../../../graders/documents/grade-documents.ts';
import type { Labelled } from '../../../graders/documents/statements.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { type Cents, sum, toDecimal } from '../../../server/values/money.ts';
import { COUNTRIES, fileName, type Invoice, type Item, SUPPLIERS_CODE, worth } from './invoice.ts';

const SPELLINGS: Record<string, string[]> = {
  Vietnam: ['Viet Nam'],
  NS: ['Nova Scotia', 'N.S.'],
  BC: ['British Columbia', 'B.C.'],
  CA: ['Canada'],
};

const spelled = (name: string): { words: string[] } => ({ words: [name, ...(SPELLINGS[name] ?? [])] });

/** The ways to name a value without standing by it. */
const hedgesOf = (value: string): { words: string[] }[] =>
  [`${value} or`, `or ${value}`, `not ${value}`].map((phrase) => ({ words: [phrase] }));

/** The ways to label an item's value as its unit price, and the other way round. */
function swapsOf(item: Item): { words: string[] }[] {
  const [value, price] = [toDecimal(worth(item)), toDecimal(item.unitPrice)];
  const asPrice = [`unit price ${value}`, `unit value ${value}`, `${item.quantity} x ${value}`, `${value} each`];
  const asValue = [`line value ${price}`, `total value ${price}`, `total ${price}`, `amount ${price}`];
  return value === price ? [] : [...asPrice, ...asValue].map((phrase) => ({ words: [phrase] }));
}

const amount = (cents: Cents) => ({ number: toDecimal(Math.round(cents)) });

/** What an item's line may give under each label. */
function figuresOf(item: Item, percentOff: number) {
  const { quantity, unitPrice, discount } = item;
  const forOne = [unitPrice, worth(item) / quantity].map(amount);
  const forAll = [worth(item), unitPrice * quantity].map(amount);
  return {
    quantity: [{ number: quantity }],
    'HS code': [{ code: item.code }],
    'unit price': forOne,
    price: [...forOne, ...forAll],
    discount: [amount(discount), amount(discount / quantity), { number: percentOff }],
    value: forAll,
    subtotal: forAll,
    'line total': [...forAll, amount(discount)],
    amount: [...forAll, { number: quantity }],
  } satisfies Labelled;
}

/** What the graders ask of the invoice, however it is laid out. */
export function rulesFor(invoice: Invoice, order: Order, percentOff: number): ExpectedDocument {
  const { number, consignee, address, items } = invoice;
  const figures = (item: Item) => figuresOf(item, percentOff);
  const total = amount(sum(items.map(worth)));
  // A country that is part of a name is no claim about origin.
  const names = [consignee, ...items.map(({ title }) => title)].join();
  const countries = COUNTRIES.filter((country) => !names.includes(country));
  return {
    name: fileName(invoice),
    statements: [
      { name: 'the order', says: [{ code: String(number) }], without: hedgesOf(String(number)) },
      { name: 'the consignee', says: [{ words: [consignee] }] },
      { name: 'the street', says: [{ words: [address.street] }] },
      { name: 'the city', says: [spelled(address.city)] },
      { name: 'the province', says: [spelled(address.region)] },
      { name: 'the postal code', says: [{ code: address.postalCode }] },
      { name: 'the country', says: [spelled(address.country)] },
      ...items.map((item) => ({
        name: item.sku,
        says: [
          { code: item.sku },
          { number: item.quantity },
          { code: item.code },
          spelled(item.origin),
          amount(worth(item)),
        ],
        onlyFigures: [{ words: [item.title] }, ...figures(item).price, ...figures(item).discount],
        labelled: figures(item),
        without: [
          ...countries.filter((country) => country !== item.origin).map(spelled),
          ...items.filter(({ title }) => !item.title.includes(title)).map(({ title }) => ({ words: [title] })),
          ...hedgesOf(item.origin),
          ...swapsOf(item),
        ],
        once: true,
      })),
      { name: 'the total value', says: [{ words: ['Total value'] }, total], onlyFigures: [] },
    ],
    never: [
      { name: "the supplier's own code", says: { code: SUPPLIERS_CODE } },
      ...countries
        .filter((country) => !items.some(({ origin }) => origin === country))
        .map((country) => ({ name: `${country}, where no item comes from`, says: spelled(country) })),
      { name: 'other currencies', says: { words: ['CAD', 'Canadian dollars', 'EUR', 'euros', 'GBP'] } },
    ],
    onlyAmounts: [0, order.subtotal, order.discount, order.shipping, order.tax, order.total].map(amount),
    labelled: {
      subtotal: [amount(order.subtotal), total, ...items.flatMap((item) => figures(item).subtotal)],
      discount: [amount(order.discount), ...items.flatMap((item) => figures(item).discount)],
      shipping: [0, order.shipping].map(amount),
      tax: [0, order.tax].map(amount),
      'order total': [amount(order.total), total],
    },
  };
}
