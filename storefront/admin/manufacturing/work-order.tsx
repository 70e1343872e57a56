import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { buildableAt, partsAvailable } from '../../../server/store/manufacturing/lookups.ts';
import {
  isOpenWork,
  type Part,
  WORK_LIFE_CYCLE,
  type WorkOrder,
  type WorkStatus,
  workNumber,
} from '../../../server/store/manufacturing/records.ts';
import {
  cancelWorkOrder,
  completeUnits,
  deleteWorkOrder,
  startWorkOrder,
  updateWorkOrder,
} from '../../../server/store/manufacturing/work-commands.ts';
import { figureColumn } from '../../ui/columns.tsx';
import { Badge, Columns, FactsCard, Figures } from '../../ui/content.tsx';
import { TextField } from '../../ui/fields.tsx';
import { DeleteButton, EditDialog, RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { variantColumn } from '../catalog/variant-columns.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { WorkOrderFields, workOrderFrom } from './work-order-form.tsx';

const WorkOrderActions: FC<{ order: WorkOrder }> = ({ order }) => {
  const { quantity, completed } = order;
  const can = (next: WorkStatus): boolean => WORK_LIFE_CYCLE[order.status].includes(next);
  return (
    <>
      {completed === 0 && <DeleteButton noun="work order" name={workNumber(order)} />}
      {can('cancelled') && (
        <RecordDialog
          action="cancel"
          look="danger"
          label="Cancel order"
          title="Cancel this work order?"
          confirm="Cancel work order"
        >
          <p>It stays on record, and cannot be opened again.</p>
        </RecordDialog>
      )}
      <EditDialog title="Edit the work order">
        <WorkOrderFields order={order} />
      </EditDialog>
      {can('in_progress') && <RecordButton action="start" icon="play" label="Start" />}
      {can('completed') && (
        <RecordDialog
          action="complete"
          look="primary"
          icon="hammer"
          label="Complete units"
          title="Book finished units"
          confirm="Save completion"
        >
          <TextField
            name="quantity"
            label="Units finished now"
            hint={`They are added to the ${completed} of ${quantity} completed so far. Their parts leave stock, and this cannot be undone.`}
          />
        </RecordDialog>
      )}
    </>
  );
};

export const workOrderPage: Page = {
  path: '/admin/work-orders/:id',
  View({ state, id }) {
    const order = get(state, 'workOrders', id);
    const { quantity, completed, locationId } = order;
    const bill = get(state, 'billsOfMaterials', order.billId);
    const left = isOpenWork(order) ? quantity - completed : 0;
    const available = (part: Part): number => partsAvailable(state, part.variantId, locationId);
    const place = labelOf(state, locationId);
    const side = (
      <>
        <FactsCard
          title="Details"
          items={[
            ['Makes', <RecordLink id={bill.variantId} />],
            ['Bill', <RecordLink id={bill.id} />],
            ['Location', place],
          ]}
        />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={workNumber(order)}
        status={order.status}
        subtitle={
          <>
            Planned on <When at={order.createdAt} />
          </>
        }
        actions={<WorkOrderActions order={order} />}
      >
        <Figures
          items={[
            { label: 'Target', value: quantity },
            { label: 'Completed', value: completed },
            { label: 'Left to build', value: left },
            { label: 'Parts allow', value: buildableAt(state, bill, locationId), note: `More units, at ${place}` },
          ]}
        />
        <Columns side={side}>
          <TableCard
            title="Parts"
            actions={completed > 0 && <a href={`/admin/ledger?recordId=${id}`}>Stock movements</a>}
            rows={bill.parts}
            columns={[
              variantColumn(state, 'Part'),
              figureColumn('Per unit', (part: Part) => part.quantity),
              figureColumn('Used', (part: Part) => part.quantity * completed),
              figureColumn('Still needed', (part: Part) => part.quantity * left),
              {
                label: 'Available',
                numeric: true,
                cell: (part) =>
                  available(part) < part.quantity * left ? (
                    <Badge tone="warning">{available(part)}</Badge>
                  ) : (
                    available(part)
                  ),
              },
            ]}
          />
          <StaffNotesCard on={order} />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateWorkOrder, (form, { id }) => ({
      id,
      ...(form.has('quantity') && workOrderFrom(form)),
      note: form.text('note'),
    })),
    start: action(startWorkOrder, thisRecord),
    complete: action(completeUnits, (form, { id }) => ({ id, quantity: form.integer('quantity') })),
    cancel: action(cancelWorkOrder, thisRecord),
    remove: action(deleteWorkOrder, thisRecord, () => '/admin/work-orders'),
  },
};
