import type { FC } from 'hono/jsx';
import type { SupplierItem } from '../../../server/store/purchasing/records.ts';
import { createSupplierItem } from '../../../server/store/purchasing/supplier-commands.ts';
import { Card } from '../../ui/content.tsx';
import { FieldRow, MoneyField, Select, TextField } from '../../ui/fields.tsx';
import { Picker } from '../../ui/picker.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { FormLayout } from '../frame/layout.tsx';
import { supplierOptions } from './supplier-list.tsx';

export const TermsCard: FC<{ item?: SupplierItem }> = ({ item }) => (
  <Card title="Terms">
    <FieldRow>
      <MoneyField name="unitCost" label="Unit cost" value={item?.unitCost} hint="New order lines start from this." />
      <TextField name="casePack" label="Case pack" value={item?.casePack ?? 1} hint="Units in one case." />
    </FieldRow>
    <FieldRow>
      <TextField
        name="reorderPoint"
        label="Reorder point"
        value={item?.reorderPoint}
        hint="Blank if it is not reordered from this supplier."
      />
      <TextField
        name="targetStock"
        label="Target stock"
        value={item?.targetStock}
        hint="What a reorder brings the position up to."
      />
    </FieldRow>
  </Card>
);

export const supplyTermsFrom = (form: PostedForm) => ({
  unitCost: form.amount('unitCost'),
  casePack: form.integer('casePack'),
  reorderPoint: form.optional('integer', 'reorderPoint'),
  targetStock: form.optional('integer', 'targetStock'),
});

export const newSupplierItemPage: Page = {
  path: '/admin/supplier-items/new',
  View: ({ state, query }) => (
    <FormLayout title="Add supplier item" narrow action="create">
      <Card>
        <Select name="supplierId" label="Supplier" options={supplierOptions(state)} value={query.get('supplierId')} />
        <Picker name="variantId" label="Variant" source="variants" browse="Choose variant" value={[]} single />
      </Card>
      <TermsCard />
    </FormLayout>
  ),
  actions: {
    create: createAction(createSupplierItem, '/admin/supplier-items', (form) => ({
      supplierId: form.chosen('supplierId'),
      variantId: form.chosen('variantId'),
      ...supplyTermsFrom(form),
    })),
  },
};
