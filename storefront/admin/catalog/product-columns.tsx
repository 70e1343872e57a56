import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import type { Product } from '../../../server/store/catalog/records.ts';
import { availableOf } from '../../../server/store/inventory/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { sum } from '../../../server/values/money.ts';
import { compareText, plural } from '../../../server/values/text.ts';
import { textColumn } from '../../ui/columns.tsx';
import { Badge, Status } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { priceRange, RecordCell } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';

export const collectionOptions = (state: State): Option[] =>
  rows(state.collections)
    .map(({ id, title }): Option => [id, title])
    .sort((a, b) => compareText(a[1], b[1]));

export const OfferedBadge: FC<{ offered: boolean }> = ({ offered }) =>
  offered ? <Badge tone="success">Offered</Badge> : <Badge>Not offered</Badge>;

export function productColumns(state: State): Column<Product>[] {
  const prices = ({ id }: Product): number[] => variantsOf(state, id).map((variant) => variant.price);
  const available = ({ id }: Product): number | null => {
    const counts = variantsOf(state, id).flatMap((variant) => availableOf(state, variant) ?? []);
    return counts.length > 0 ? sum(counts) : null;
  };
  return [
    {
      label: 'Product',
      cell: ({ id }) => <RecordCell id={id} detail={plural(variantsOf(state, id).length, 'variant')} />,
      sortBy: (product) => product.title,
    },
    { label: 'Status', cell: (product) => <Status of={product.status} />, sortBy: (product) => product.status },
    textColumn('Type', (product) => product.productType),
    textColumn('Vendor', (product) => product.vendor),
    {
      label: 'Available',
      numeric: true,
      cell: (product) => available(product) ?? <span class="subdued">Not tracked</span>,
      sortBy: (product) => available(product) ?? Number.MAX_SAFE_INTEGER,
    },
    {
      label: 'Price',
      numeric: true,
      cell: (product) => priceRange(prices(product)),
      sortBy: (product) => Math.min(...prices(product)),
    },
  ];
}
