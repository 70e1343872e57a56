import type { FC } from 'hono/jsx';
import { labelOf } from '../../../server/store/labels.ts';
import { searchBills } from '../../../server/store/manufacturing/queries.ts';
import { billNumber, isOpenWork, type WorkOrder } from '../../../server/store/manufacturing/records.ts';
import { createWorkOrder } from '../../../server/store/manufacturing/work-commands.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, type Option, Select, TextField } from '../../ui/fields.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { FormLayout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { locationOptions } from '../inventory/location-list.tsx';

export const WorkOrderFields: FC<{ order?: WorkOrder }> = ({ order }) => (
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

export const workOrderFrom = (form: PostedForm) => ({
  quantity: form.integer('quantity'),
  locationId: form.text('locationId'),
});

export const newWorkOrderPage: Page = {
  path: '/admin/work-orders/new',
  View({ state, query }) {
    const bills = searchBills(state, { status: 'active' }).map(
      (bill): Option => [bill.id, `${labelOf(state, bill.variantId)} (${billNumber(bill)})`],
    );
    return (
      <FormLayout title="New work order" narrow action="create" saveLabel="Plan work order">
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
          <WorkOrderFields />
        </Card>
      </FormLayout>
    );
  },
  actions: {
    create: createAction(createWorkOrder, '/admin/work-orders', (form) => ({
      billId: form.chosen('billId'),
      ...workOrderFrom(form),
      note: form.text('note'),
    })),
  },
};
