import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { marginOf } from '../../../server/store/catalog/margin.ts';
import type { Variant } from '../../../server/store/catalog/records.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { unique } from '../../../server/values/text.ts';
import { Badge } from '../../ui/content.tsx';
import { RecordCell } from '../../ui/records.tsx';
import type { Column } from '../../ui/table.tsx';

export const OfferedBadge: FC<{ offered: boolean }> = ({ offered }) =>
  offered ? <Badge tone="success">Offered</Badge> : <Badge>Not offered</Badge>;

/** The first column of a table whose rows each name a variant. */
export const variantColumn = (state: State, label = 'Variant'): Column<{ variantId: string }> => ({
  label,
  cell: ({ variantId }) => <RecordCell id={variantId} detail={get(state, 'variants', variantId).sku} />,
});

type VariantsIn<T> = (row: T) => readonly Variant[];

/** From the lowest to the highest among a row's variants. */
function rangeColumn<T>(
  label: string,
  variantsIn: VariantsIn<T>,
  read: (variant: Variant) => number | null,
  format = formatMoney,
): Column<T> {
  const valuesIn = (row: T): number[] => variantsIn(row).flatMap((variant) => read(variant) ?? []);
  return {
    label,
    numeric: true,
    cell(row) {
      const values = valuesIn(row);
      const ends = values.length > 0 ? unique([Math.min(...values), Math.max(...values)]) : [];
      return ends.map((end) => format(end)).join(' – ') || '–';
    },
    sortBy: (row) => Math.min(Number.MAX_SAFE_INTEGER, ...valuesIn(row)),
  };
}

export const marginColumn = <T,>(variantsIn: VariantsIn<T>): Column<T> =>
  rangeColumn('Margin', variantsIn, marginOf, (percent) => `${percent.toFixed(2)}%`);

export const priceColumns = <T,>(variantsIn: VariantsIn<T>): Column<T>[] => [
  rangeColumn('Price', variantsIn, ({ price }) => price),
  rangeColumn('Cost', variantsIn, ({ cost }) => cost),
  marginColumn(variantsIn),
];
