import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { buildableAt, partsAvailable } from '../../../server/store/manufacturing/lookups.ts';
import { madeBy, searchBills, searchWorkOrders, workFilter } from '../../../server/store/manufacturing/queries.ts';
import {
  billNumber,
  isOpenWork,
  type Part,
  WORK_LIFE_CYCLE,
  WORK_STATUSES,
  type WorkOrder,
  type WorkStatus,
  workNumber,
} from '../../../server/store/manufacturing/records.ts';
import {
  cancelWorkOrder,
  completeUnits,
  createWorkOrder,
  deleteWorkOrder,
  startWorkOrder,
  updateWorkOrder,
} from '../../../server/store/manufacturing/work-commands.ts';
import { createdColumn, figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { AddButton, Badge, Card, Columns, FactsCard, Figures, LinkButton } from '../../ui/content.tsx';
import { FieldRow, type Option, optionsFrom, Select, TextField } from '../../ui/fields.tsx';
import { filterBy, tabsFor } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { DeleteButton, EditDialog, RecordButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell, RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { filterFrom, useVisit } from '../../web/visit.ts';
import { FormLayout, Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField, StaffNotesCard } from '../frame/staff-notes.tsx';
import { locationFilter, locationOptions } from '../inventory/level-list.tsx';
import { variantColumn } from '../purchasing/variant-parts.tsx';

const PlanFields: FC<{ order?: WorkOrder }> = ({ order }) => (
  <>
    {(!order || isOpenWork(order)) && (
      <FieldRow>
        <TextField name="quantity" label="Target quantity" value={order?.quantity} />
        <Select
          name="locationId"
          label="Location"
          options={locationOptions(useVisit().state)}
          value={order?.locationId}
        />
      </FieldRow>
    )}
    <StaffNoteField label="Note (staff only)" />
  </>
);

const planFrom = (form: PostedForm) => ({ quantity: form.integer('quantity'), locationId: form.text('locationId') });

const listPage: Page = {
  path: '/admin/work-orders',
  View(visit) {
    const { state } = visit;
    const actions = (
      <>
        <LinkButton href="/admin/bills-of-materials" icon="list-tree">
          Bills of materials
        </LinkButton>
        <AddButton href="/admin/work-orders/new">New work order</AddButton>
      </>
    );
    return (
      <Layout title="Work orders" actions={actions}>
        <List
          noun="work orders"
          search="Search by number, kit or SKU"
          sort="-Order"
          rows={searchWorkOrders(state, filterFrom(visit, workFilter))}
          tabs={tabsFor('stage', 'Stage', [['open', 'Open']])}
          filters={[filterBy('status', 'status', optionsFrom(WORK_STATUSES), 'Any status'), locationFilter(state)]}
          columns={[
            linkColumn('Order', workNumber),
            {
              label: 'Makes',
              cell: (order) => <RecordCell id={madeBy(state, order)} detail={labelOf(state, order.billId)} />,
              sortBy: (order) => labelOf(state, madeBy(state, order)),
            },
            STATUS_COLUMN,
            { label: 'Location', cell: ({ locationId }) => labelOf(state, locationId) },
            createdColumn('Planned'),
            figureColumn('Completed', (order: WorkOrder) => order.completed),
            figureColumn('Target', (order: WorkOrder) => order.quantity),
          ]}
        />
      </Layout>
    );
  },
};

const newPage: Page = {
  path: '/admin/work-orders/new',
  View({ state, query }) {
    const bills = searchBills(state, { status: 'active' }).map(
      (bill): Option => [bill.id, `${labelOf(state, bill.variantId)} (${billNumber(bill)})`],
    );
    return (
      <FormLayout
        title="New work order"
        back={['Work orders', '/admin/work-orders']}
        narrow
        action="create"
        saveLabel="Plan work order"
      >
        <Card>
          <Select
            name="billId"
            label="Bill of materials"
            options={[['', 'Choose a bill'], ...bills]}
            value={query.get('billId')}
            hint={
              <>
                Only an active bill can be built. Drafts are activated under{' '}
                <a href="/admin/bills-of-materials">Bills of materials</a>.
              </>
            }
          />
          <PlanFields />
        </Card>
      </FormLayout>
    );
  },
  actions: {
    create: createAction(createWorkOrder, '/admin/work-orders', (form) => ({
      billId: form.chosen('billId'),
      ...planFrom(form),
      note: form.text('note'),
    })),
  },
};

const Moves: FC<{ order: WorkOrder }> = ({ order }) => {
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
        <PlanFields order={order} />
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

const workPage: Page = {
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
        back={['Work orders', '/admin/work-orders']}
        actions={<Moves order={order} />}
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
      ...(form.has('quantity') && planFrom(form)),
      note: form.text('note'),
    })),
    start: action(startWorkOrder, thisRecord),
    complete: action(completeUnits, (form, { id }) => ({ id, quantity: form.integer('quantity') })),
    cancel: action(cancelWorkOrder, thisRecord),
    remove: action(deleteWorkOrder, thisRecord, () => '/admin/work-orders'),
  },
};

export const workOrderPages: Page[] = [listPage, newPage, workPage];
