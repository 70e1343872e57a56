import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { activateBill, deleteBill, retireBill, updateBill } from '../../../server/store/manufacturing/bill-commands.ts';
import { activeBillsFor, partsAvailable, workOrdersOn } from '../../../server/store/manufacturing/lookups.ts';
import { type Bill, billNumber, type Part } from '../../../server/store/manufacturing/records.ts';
import { figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { AddButton, Card, Columns, LinkButton } from '../../ui/content.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { RecordForm, RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { PartsPicker } from './bill-form.tsx';

const BillActions: FC<{ bill: Bill }> = ({ bill: { id, status, variantId } }) => {
  const { state } = useVisit();
  const [active] = activeBillsFor(state, variantId);
  return (
    <>
      <LinkButton href={`/admin/bills-of-materials/new?from=${id}`} icon="copy">
        Copy to a draft
      </LinkButton>
      {status === 'draft' && (
        <>
          <DeleteButton noun="bill" name={labelOf(state, id)} />
          <RecordDialog
            action="activate"
            look="primary"
            icon="check"
            label="Activate"
            title="Activate this bill?"
            confirm="Activate bill"
          >
            <p>
              Its parts, as they were last saved, can then no longer change.
              {active && ` ${billNumber(active)} will become obsolete.`}
            </p>
          </RecordDialog>
        </>
      )}
      {status === 'active' && (
        <>
          <RecordDialog
            action="retire"
            look="danger"
            label="Retire"
            title="Make this bill obsolete?"
            confirm="Retire bill"
          >
            <p>It cannot be activated again. Its open work orders can still be finished.</p>
          </RecordDialog>
          <AddButton href={`/admin/work-orders/new?billId=${id}`}>New work order</AddButton>
        </>
      )}
    </>
  );
};

export const billPage: Page = {
  path: '/admin/bills-of-materials/:id',
  View({ state, id }) {
    const bill = get(state, 'billsOfMaterials', id);
    const side = (
      <>
        <TableCard
          title="Work orders"
          rows={workOrdersOn(state, id).reverse()}
          empty="None yet."
          columns={[linkColumn('Order'), STATUS_COLUMN]}
        />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={billNumber(bill)}
        status={bill.status}
        subtitle={
          <>
            Makes <RecordLink id={bill.variantId} />
          </>
        }
        actions={<BillActions bill={bill} />}
      >
        <TableCard
          title="Parts"
          hint="With the units available at each location."
          rows={bill.parts}
          columns={[
            variantColumn(state, 'Part'),
            figureColumn('Per unit', (part: Part) => part.quantity),
            ...rows(state.locations).map((place) =>
              figureColumn(place.name, (part: Part) => partsAvailable(state, part.variantId, place.id)),
            ),
          ]}
        />
        <Columns side={side}>
          <RecordForm>
            <Card>
              {bill.status === 'draft' && (
                <>
                  <input type="hidden" name="withParts" value="yes" />
                  <PartsPicker parts={bill.parts} />
                </>
              )}
              <StaffNoteField label="Note (staff only)" on={bill} />
            </Card>
          </RecordForm>
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateBill, (form, { id }) => ({
      id,
      note: form.text('note'),
      ...(form.has('withParts') && { parts: form.lines('parts') }),
    })),
    activate: action(activateBill, thisRecord),
    retire: action(retireBill, thisRecord),
    remove: action(deleteBill, thisRecord, () => '/admin/bills-of-materials'),
  },
};
