import type { Template } from '../../kit/index.ts';
import { type Cents, sum, toDecimal } from '../../kit/values.ts';

export const TEMPLATE_FILE = 'invoice-template.txt';
export const COUNTRIES = ['Portugal', 'Vietnam', 'Mexico', 'Poland', 'Japan', 'Thailand'];
export const SUPPLIERS_CODE = '9505.90';
export const ADDRESSES = [
  { street: '48 Alder Crescent', city: 'Halifax', region: 'NS', postalCode: 'B3H 9Z2', country: 'CA' },
  { street: '210 Kestrel Way', city: 'Victoria', region: 'BC', postalCode: 'V8W 9Z5', country: 'CA' },
];

export interface Item {
  productId: string;
  title: string;
  /** As the order writes it, with its color or size. */
  name: string;
  sku: string;
  quantity: number;
  unitPrice: Cents;
  discount: Cents;
  code: string;
  origin: string;
}

export interface Invoice {
  number: number;
  date: string;
  shipper: string;
  consignee: string;
  address: (typeof ADDRESSES)[number];
  items: Item[];
}

export const fileName = ({ number }: Pick<Invoice, 'number'>): string => `invoice-${number}.txt`;
export const worth = ({ unitPrice, quantity, discount }: Item): Cents => unitPrice * quantity - discount;

const DOLLARS = ['US dollars', 'US dollar', 'United States dollars', 'United States dollar', 'US$'];
const CURRENCY = { USD: DOLLARS.flatMap((name) => [name, `USD (${name})`, `${name} (USD)`]).concat('USD ($)') };

/** A place by its code, its name or both. */
const places = (names: Record<string, string>): Record<string, string[]> =>
  Object.fromEntries(
    Object.entries(names).map(([code, name]) => [code, [name, `${name} (${code})`, `${code} (${name})`]]),
  );

/** An item's name without its options, or with only one of them. */
function shortNames({ name, title }: Item): string[] {
  const options = name.slice(title.length).split(' / ');
  return [title, ...options.map((option) => `${title} ${option}`)];
}

export function templateFor(invoice: Invoice, total = sum(invoice.items.map(worth))): Template {
  const { number, date, shipper, consignee, address, items } = invoice;
  const provinces = places({ NS: 'Nova Scotia', BC: 'British Columbia' });
  const orderNumber = { [number]: [`No. ${number}`, `Order ${number}`, number.toLocaleString('en-US')] };
  return [
    'COMMERCIAL INVOICE',
    '',
    { name: 'Order number', type: 'text', value: number, hint: 'order number', spellings: orderNumber },
    { name: 'Invoice date', type: 'date', value: date, hint: "today's date" },
    { name: 'Shipper', type: 'text', value: shipper, hint: "store's name" },
    { name: 'Consignee', type: 'text', value: consignee, hint: "customer's name" },
    { name: 'Consignee street', type: 'text', value: address.street, hint: 'street' },
    { name: 'Consignee city', type: 'text', value: address.city, hint: 'city' },
    { name: 'Consignee province', type: 'text', value: address.region, hint: 'province', spellings: provinces },
    { name: 'Consignee postal code', type: 'code', value: address.postalCode, hint: 'postal code' },
    {
      name: 'Consignee country',
      type: 'text',
      value: address.country,
      hint: 'country',
      spellings: places({ CA: 'Canada' }),
    },
    { name: 'Currency', type: 'text', value: 'USD', hint: 'currency code', spellings: CURRENCY },
    '',
    {
      columns: [
        { name: 'SKU', type: 'text' },
        {
          name: 'Description',
          type: 'text',
          spellings: Object.fromEntries(items.map((item) => [item.name, shortNames(item)])),
        },
        { name: 'Quantity', type: 'integer', headings: ['Qty'] },
        {
          name: 'HS code',
          type: 'code',
          spellings: Object.fromEntries(items.map(({ code }) => [code, [`HS ${code}`]])),
        },
        {
          name: 'Country of origin',
          type: 'text',
          spellings: Object.fromEntries(COUNTRIES.map((name) => [name, [`Made in ${name}`]])),
        },
        { name: 'Value', type: 'money' },
      ],
      total: false,
      rows: items.map((item) => [item.sku, item.name, item.quantity, item.code, item.origin, toDecimal(worth(item))]),
    },
    '',
    { name: 'Total value', type: 'money', value: toDecimal(total), hint: 'sum of the values' },
    '',
    'We declare that this invoice is true and complete.',
  ];
}
