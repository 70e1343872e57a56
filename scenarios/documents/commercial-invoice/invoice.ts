import { type Cents, sum, toDecimal } from '../../../server/values/money.ts';

export const COUNTRIES = ['Portugal', 'Vietnam', 'Mexico', 'Poland', 'Japan', 'Thailand'];
export const SUPPLIERS_CODE = '9505.90';
export const ADDRESSES = [
  { street: '48 Alder Crescent', city: 'Halifax', region: 'NS', postalCode: 'B3H 9Z2', country: 'CA' },
  { street: '210 Kestrel Way', city: 'Victoria', region: 'BC', postalCode: 'V8W 9Z5', country: 'CA' },
];

export interface Item {
  productId: string;
  title: string;
  sku: string;
  quantity: number;
  unitPrice: Cents;
  discount: Cents;
  code: string;
  origin: string;
}

export interface Invoice {
  number: number;
  consignee: string;
  address: (typeof ADDRESSES)[number];
  items: Item[];
}

export const fileName = ({ number }: Pick<Invoice, 'number'>): string => `invoice-${number}.txt`;
export const worth = ({ unitPrice, quantity, discount }: Item): Cents => unitPrice * quantity - discount;

export function write({ number, consignee, address, items }: Invoice, total = sum(items.map(worth))): string {
  return [
    `Commercial invoice for order ${number}`,
    `Consignee: ${consignee}, ${address.street}, ${address.city}, ${address.region} ${address.postalCode}, Canada`,
    ...items.map(
      (item) =>
        `${item.sku} | ${item.quantity} units | HS ${item.code} | ${item.origin} | ${toDecimal(worth(item))} USD`,
    ),
    `Total value: ${toDecimal(total)} USD`,
  ].join('\n');
}
