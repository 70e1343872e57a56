import { find } from '../../../server/engine/table.ts';
import { MAX_BULK_ITEMS } from '../../../server/store/catalog/bulk.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { bulkUpdateVariants } from '../../../server/store/catalog/variant-commands.ts';
import { availableOf } from '../../../server/store/inventory/lookups.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { plural, unique } from '../../../server/values/text.ts';
import { Checkbox, type FieldProps, MoneyField } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { Pager, pageOf } from '../../ui/pager.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { marginColumn } from './variant-columns.tsx';

const AMOUNTS = [
  ['price', 'Price'],
  ['compareAt', 'Compare-at price'],
  ['cost', 'Cost'],
] as const;

export const bulkEditPage: Page = {
  path: '/admin/bulk-edit',
  View({ state, query, rejection }) {
    const productIds = unique(query.getAll('selected').map((value) => value.split(':')[0] ?? ''));
    const variants = productIds.flatMap((id) => variantsOf(state, id));
    // A page holds no more than one save can take.
    const { shown, ...position } = pageOf(variants, query, MAX_BULK_ITEMS);
    const isPaged = position.pages > 1;
    // After a refusal the rows are the ones that were sent, with the versions that they were filled in from.
    const sent = rejection?.form.selection() ?? shown;
    const items = sent.flatMap(({ id, version }, index) => {
      const variant = find(state.variants, id);
      return variant ? { ...variant, version, index } : [];
    });
    const field = ({ id, index }: (typeof items)[number], name: string, label: string): FieldProps => ({
      name: `items.${index}.${name}`,
      label: `${label}: ${labelOf(state, id)}`,
      hideLabel: true,
    });
    return (
      <Layout
        title="Edit variants"
        subtitle={
          isPaged
            ? `${plural(variants.length, 'variant')}. Save each page before you go to the next.`
            : `${plural(items.length, 'variant')}. All changes are saved together, or none.`
        }
        back={['Products', '/admin/products']}
      >
        <Form action="save">
          {items.map(({ id, version }) => (
            <input type="hidden" name="selected" value={`${id}:${version}`} />
          ))}
          <TableCard
            label="Variants"
            rows={items}
            foot={isPaged && <Pager {...position} />}
            empty="Select products in the list first."
            columns={[
              { label: 'Variant', cell: ({ id, sku }) => <RecordCell id={id} detail={sku} /> },
              { label: 'Available', numeric: true, cell: (item) => availableOf(state, item) ?? 'Not tracked' },
              {
                label: 'Offered',
                cell: (item) => <Checkbox {...field(item, 'offered', 'Offered')} checked={item.offered} />,
              },
              ...AMOUNTS.map(([name, label]) => ({
                label,
                cell: (item: (typeof items)[number]) => <MoneyField {...field(item, name, label)} value={item[name]} />,
              })),
              { ...marginColumn((item: (typeof items)[number]) => [item]), label: 'Saved margin' },
            ]}
          />
          {items.length > 0 && <SaveBar cancel="/admin/products" />}
        </Form>
      </Layout>
    );
  },
  actions: {
    save: action(bulkUpdateVariants, (form) => ({
      items: form.selection().map((item, index) => ({
        ...item,
        offered: form.has(`items.${index}.offered`),
        price: form.amount(`items.${index}.price`),
        compareAt: form.optional('amount', `items.${index}.compareAt`),
        cost: form.optional('amount', `items.${index}.cost`),
      })),
    })),
  },
};
