import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import type { State } from '../../../server/store/state.ts';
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
