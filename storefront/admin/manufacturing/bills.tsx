import type { FC } from 'hono/jsx';
import { find, rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import {
  activateBill,
  createBill,
  deleteBill,
  retireBill,
  updateBill,
} from '../../../server/store/manufacturing/bill-commands.ts';
import { activeBillsFor, partsAvailable, workOrdersOn } from '../../../server/store/manufacturing/lookups.ts';
import { billFilter, searchBills } from '../../../server/store/manufacturing/queries.ts';
import { BILL_STATUSES, type Bill, billNumber, type Part } from '../../../server/store/manufacturing/records.ts';
import { figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { AddButton, Card, Columns, LinkButton } from '../../ui/content.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { Form, SaveBar } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { LinesPicker, Picker } from '../../ui/picker.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordLink, When } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom, useVisit } from '../../web/visit.ts';
import { FormLayout, Layout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { variantColumn } from '../purchasing/variant-parts.tsx';

const PartsPicker: FC<{ parts: readonly Part[] }> = ({ parts }) => (
  <LinesPicker name="parts" label="Parts for one unit" browse="Add parts" lines={parts} />
);

const listPage: Page = {
  path: '/admin/bills-of-materials',
  View(visit) {
    const { state } = visit;
    const create = <AddButton href="/admin/bills-of-materials/new">New bill</AddButton>;
    return (
      <Layout title="Bills of materials" back={['Work orders', '/admin/work-orders']} actions={create}>
        <List
          noun="bills"
          search="Search by number, kit or part"
          sort="-Bill"
          rows={searchBills(state, filterFrom(visit, billFilter))}
          tabs={statusTabs(BILL_STATUSES)}
          columns={[
            linkColumn('Bill', billNumber),
            { ...variantColumn(state, 'Makes'), sortBy: ({ variantId }) => labelOf(state, variantId) },
            STATUS_COLUMN,
            { label: 'Drafted', cell: ({ createdAt }) => <When at={createdAt} />, sortBy: (row) => row.createdAt },
            figureColumn('Parts', ({ parts }: Bill) => parts.length),
          ]}
        />
      </Layout>
    );
  },
};

const newPage: Page = {
  path: '/admin/bills-of-materials/new',
  View({ state, query }) {
    const original = find(state.billsOfMaterials, query.get('from') ?? '');
    return (
      <FormLayout
        title="New bill of materials"
        back={['Bills of materials', '/admin/bills-of-materials']}
        narrow
        action="create"
        saveLabel="Save draft"
      >
        <Card>
          <Picker
            name="variantId"
            label="Makes"
            source="variants"
            browse="Choose variant"
            value={original ? [original.variantId] : []}
            single
          />
          <PartsPicker parts={original?.parts ?? []} />
          <StaffNoteField label="Note (staff only)" />
        </Card>
      </FormLayout>
    );
  },
  actions: {
    create: createAction(createBill, '/admin/bills-of-materials', (form) => ({
      variantId: form.chosen('variantId'),
      parts: form.lines('parts'),
      note: form.text('note'),
    })),
  },
};

const Moves: FC<{ bill: Bill }> = ({ bill: { id, status, variantId } }) => {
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

const billPage: Page = {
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
        back={['Bills of materials', '/admin/bills-of-materials']}
        actions={<Moves bill={bill} />}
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
          <Form action="save" version={bill.version}>
            <Card>
              {bill.status === 'draft' && (
                <>
                  <input type="hidden" name="withParts" value="yes" />
                  <PartsPicker parts={bill.parts} />
                </>
              )}
              <StaffNoteField label="Note (staff only)" on={bill} />
            </Card>
            <SaveBar cancel="/admin/bills-of-materials" />
          </Form>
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

export const billPages: Page[] = [listPage, newPage, billPage];
