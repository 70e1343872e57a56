import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { billsNaming } from '../../../server/store/manufacturing/lookups.ts';
import { supplierItemsOf } from '../../../server/store/purchasing/lookups.ts';
import { searchPurchases } from '../../../server/store/purchasing/queries.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { humanize } from '../../../server/values/text.ts';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { useVisit } from '../../web/visit.ts';

/** Where a variant comes from: its suppliers, its open purchase orders, and the bills that make or use it. */
export const SupplyPanel: FC<{ variantId: string }> = ({ variantId }) => {
  const { state } = useVisit();
  const sources = [
    ...supplierItemsOf(state, variantId).map(({ id, supplierId, unitCost, casePack }) => ({
      link: <RecordLink id={id} label={labelOf(state, supplierId)} />,
      detail: `Supplies it at ${formatMoney(unitCost)}, in cases of ${casePack}`,
    })),
    ...searchPurchases(state, { variantId, stage: 'open' }).map(({ id, status, lines }) => ({
      link: <RecordLink id={id} />,
      detail: `${humanize(status)}, for ${sum(lines.map((line) => (line.variantId === variantId ? line.quantity : 0)))}`,
    })),
    ...billsNaming(state, variantId)
      .filter(({ status }) => status !== 'obsolete')
      .map((bill) => ({
        link: <RecordLink id={bill.id} />,
        detail: `${humanize(bill.status)} bill that ${bill.variantId === variantId ? 'makes it' : `uses it in ${labelOf(state, bill.variantId)}`}`,
      })),
  ];
  if (sources.length === 0) return null;
  return (
    <TableCard
      title="Supply"
      rows={sources}
      columns={[
        { label: 'Record', cell: ({ link }) => link },
        { label: 'Details', cell: ({ detail }) => detail },
      ]}
    />
  );
};
