import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { createBill } from '../../../server/store/manufacturing/bill-commands.ts';
import type { Part } from '../../../server/store/manufacturing/records.ts';
import { Card } from '../../ui/content.tsx';
import { LinesPicker, Picker } from '../../ui/picker.tsx';
import { createAction, type Page } from '../../web/page.ts';
import { FormLayout } from '../frame/layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';

export const PartsPicker: FC<{ parts: readonly Part[] }> = ({ parts }) => (
  <LinesPicker name="parts" label="Parts for one unit" browse="Add parts" lines={parts} />
);

export const newBillPage: Page = {
  path: '/admin/bills-of-materials/new',
  View({ state, query }) {
    const original = find(state.billsOfMaterials, query.get('from') ?? '');
    return (
      <FormLayout title="New bill of materials" narrow action="create" saveLabel="Save draft">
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
