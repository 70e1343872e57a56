import type { Child, FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import type { Product, Variant } from '../../../server/store/catalog/records.ts';
import { createVariant } from '../../../server/store/catalog/variant-commands.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { Card, Columns } from '../../ui/content.tsx';
import { Checkbox, FieldRow, MoneyField, type Option, Select, TextField } from '../../ui/fields.tsx';
import { Thumbnail } from '../../ui/records.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { FormLayout, type Link } from '../frame/layout.tsx';
import { RecordHistory } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';

const Siblings: FC<{ product: Product }> = ({ product }) => {
  const { state, id } = useVisit();
  return (
    <Card title="All variants" flush>
      <div class="link-rows">
        {variantsOf(state, product.id).map((variant) => (
          <a href={`/admin/variants/${variant.id}`} aria-current={variant.id === id ? 'page' : undefined}>
            <Thumbnail of={variant.id} />
            <span>{variant.options.join(' / ') || 'Default'}</span>
          </a>
        ))}
      </div>
    </Card>
  );
};

export const VariantFields: FC<{ product: Product; variant?: Variant; stock?: Child }> = ({
  product,
  variant,
  stock,
}) => {
  const { state } = useVisit();
  const images = product.imageIds.map((id): Option => [id, labelOf(state, id)]);
  const side = (
    <>
      <Card title="Shop">
        <Checkbox
          name="offered"
          label="Offer this variant"
          checked={variant?.offered ?? true}
          hint="Shoppers see it while the product is active."
        />
        <Select
          name="imageId"
          label="Image"
          options={[['', "The product's cover"], ...images]}
          value={variant?.imageId}
        />
        <StaffNoteField label="Staff note" on={variant} />
      </Card>
      <Siblings product={product} />
      {variant && <RecordHistory />}
    </>
  );
  return (
    <Columns side={side}>
      <Card title="Details">
        <FieldRow>
          {product.optionNames.map((name, index) => (
            <TextField name={`options.${index}`} label={name} verbatim value={variant?.options[index]} />
          ))}
          <TextField name="sku" label="SKU" value={variant?.sku} />
          <TextField name="weightGrams" label="Weight in grams" suffix="g" value={variant?.weightGrams ?? 0} />
        </FieldRow>
        <FieldRow>
          <MoneyField name="price" label="Price" value={variant?.price} />
          <MoneyField name="compareAt" label="Compare-at price" value={variant?.compareAt} />
          <MoneyField name="cost" label="Cost per item" value={variant?.cost} />
        </FieldRow>
        <Checkbox
          name="tracked"
          label="Track stock"
          checked={variant?.tracked ?? true}
          hint="An untracked variant never sells out."
        />
      </Card>
      {stock}
    </Columns>
  );
};

export const variantFieldsFrom = (form: PostedForm, product: Product) => ({
  options: product.optionNames.map((_, index) => form.text(`options.${index}`)),
  sku: form.text('sku'),
  weightGrams: form.integer('weightGrams'),
  price: form.amount('price'),
  compareAt: form.optional('amount', 'compareAt'),
  cost: form.optional('amount', 'cost'),
  tracked: form.has('tracked'),
  offered: form.has('offered'),
  imageId: form.optional('text', 'imageId'),
  note: form.text('note'),
});

export const backTo = (product: Product): Link => [product.title, `/admin/products/${product.id}`];

export const newVariantPage: Page = {
  path: '/admin/variants/new',
  View({ state, query }) {
    const product = get(state, 'products', query.get('product') ?? '');
    return (
      <FormLayout title="Add variant" back={backTo(product)} action="create">
        <VariantFields product={product} />
      </FormLayout>
    );
  },
  actions: {
    create: createAction(createVariant, '/admin/variants', (form, { state, query }) => {
      const product = get(state, 'products', query.get('product') ?? '');
      return { productId: product.id, ...variantFieldsFrom(form, product) };
    }),
  },
};
