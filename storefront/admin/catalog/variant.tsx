import type { Child, FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import type { Product, Variant } from '../../../server/store/catalog/records.ts';
import { createVariant, deleteVariant, updateVariant } from '../../../server/store/catalog/variant-commands.ts';
import { startStocking } from '../../../server/store/inventory/commands.ts';
import { levelAt } from '../../../server/store/inventory/lookups.ts';
import { availableIn, type Level, type Location, unavailableIn } from '../../../server/store/inventory/records.ts';
import { labelOf } from '../../../server/store/labels.ts';
import type { State } from '../../../server/store/state.ts';
import { Card, Columns } from '../../ui/content.tsx';
import { Checkbox, FieldRow, MoneyField, type Option, Select, TextField } from '../../ui/fields.tsx';
import { DialogForm, Form, SaveBar } from '../../ui/form.tsx';
import { DeleteButton } from '../../ui/record-actions.tsx';
import { RecordLink, Thumbnail } from '../../ui/records.tsx';
import { type Column, TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout, type Link } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNoteField } from '../frame/staff-notes.tsx';
import { SupplyCard } from '../purchasing/variant-parts.tsx';
import { OfferedBadge } from './product-columns.tsx';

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

const VariantFields: FC<{ product: Product; variant?: Variant; stock?: Child }> = ({ product, variant, stock }) => {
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
    <>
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
      <SaveBar cancel={`/admin/products/${product.id}`} />
    </>
  );
};

const variantFieldsFrom = (form: PostedForm, product: Product) => ({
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

type Place = { location: Location; level?: Level };

const placesOf = (state: State, variantId: string): Place[] =>
  rows(state.locations).map((location) => ({ location, level: levelAt(state, variantId, location.id) }));

const StockCard: FC<{ places: Place[] }> = ({ places }) => {
  const figure = (label: string, read: (level: Level) => number): Column<Place> => ({
    label,
    numeric: true,
    cell: ({ level }) => (level ? read(level) : '–'),
  });
  const name = ({ location, level }: Place): Child =>
    level ? (
      <RecordLink id={level.id} label={location.name} />
    ) : (
      <span class="subdued">{location.name} (not stocked)</span>
    );
  return (
    <TableCard
      title="Stock"
      rows={places}
      columns={[
        { label: 'Location', cell: name },
        figure('Unavailable', unavailableIn),
        figure('Committed', (level) => level.committed),
        figure('Available', availableIn),
        figure('On hand', (level) => level.onHand),
        figure('Incoming', (level) => level.incoming),
      ]}
    />
  );
};

const backTo = (product: Product): Link => [product.title, `/admin/products/${product.id}`];

const newVariantPage: Page = {
  path: '/admin/variants/new',
  View({ state, query }) {
    const product = get(state, 'products', query.get('product') ?? '');
    return (
      <Layout title="Add variant" back={backTo(product)}>
        <Form action="create">
          <VariantFields product={product} />
        </Form>
      </Layout>
    );
  },
  actions: {
    create: createAction(createVariant, '/admin/variants', (form, { state, query }) => {
      const product = get(state, 'products', query.get('product') ?? '');
      return { productId: product.id, ...variantFieldsFrom(form, product) };
    }),
  },
};

const variantPage: Page = {
  path: '/admin/variants/:id',
  View({ state, id }) {
    const variant = get(state, 'variants', id);
    const product = get(state, 'products', variant.productId);
    const places = placesOf(state, id);
    const unstocked = places.filter(({ level }) => !level).map(({ location }): Option => [location.id, location.name]);
    const title = labelOf(state, id);
    const leading = variant.tracked && unstocked.length > 0 && (
      <DialogForm
        action="stock"
        icon="warehouse"
        label="Stock at a location"
        title="Start stocking this variant"
        confirm="Start stocking"
      >
        <Select name="locationId" label="Location" options={unstocked} />
        <TextField name="onHand" label="Opening quantity" value={0} />
      </DialogForm>
    );
    const actions = variantsOf(state, product.id).length > 1 && <DeleteButton noun="variant" name={title} />;
    return (
      <RecordLayout
        title={title}
        badge={<OfferedBadge offered={variant.offered} />}
        back={backTo(product)}
        leadingActions={leading}
        actions={actions}
      >
        <Form action="save" version={variant.version}>
          <VariantFields
            product={product}
            variant={variant}
            stock={
              variant.tracked && (
                <>
                  <StockCard places={places} />
                  <SupplyCard variantId={id} />
                </>
              )
            }
          />
        </Form>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateVariant, (form, { state, id }) => ({
      id,
      ...variantFieldsFrom(form, get(state, 'products', get(state, 'variants', id).productId)),
    })),
    stock: action(startStocking, (form, { id }) => ({
      variantId: id,
      locationId: form.text('locationId'),
      onHand: form.integer('onHand'),
    })),
    remove: action(deleteVariant, thisRecord, () => '/admin/products'),
  },
};

export const variantPages: Page[] = [newVariantPage, variantPage];
