import type { FC } from 'hono/jsx';
import { createProduct } from '../../../server/store/catalog/product-commands.ts';
import {
  MAX_VARIANTS,
  PRODUCT_STATUSES,
  type Product,
  type ProductStatus,
} from '../../../server/store/catalog/records.ts';
import { fold } from '../../../server/values/text.ts';
import { Card, Columns } from '../../ui/content.tsx';
import { Choices, FieldRow, MoneyField, optionsFrom, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { Picker } from '../../ui/picker.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { FormLayout } from '../frame/layout.tsx';
import { collectionOptions } from './collection-list.tsx';

// The cards that the pages for a new and an existing product share.

type Props = { product?: Product };

export const DetailsCard: FC<Props> = ({ product }) => (
  <Card>
    <TextField name="title" label="Title" value={product?.title} />
    <TextArea name="description" label="Description" value={product?.description} rows={5} counted />
  </Card>
);

export const ImagesCard: FC<Props> = ({ product }) => (
  <Card title="Images" hint="The first image is the cover.">
    <Picker
      name="imageIds"
      label="Images"
      hideLabel
      source="images"
      browse="Choose from library"
      value={product?.imageIds ?? []}
    />
  </Card>
);

export const SearchListingCard: FC<Props> = ({ product }) => (
  <Card title="Search engine listing">
    <TextField name="seoTitle" label="Page title" value={product?.seoTitle} counted />
    <TextArea name="seoDescription" label="Meta description" value={product?.seoDescription} rows={2} counted />
    <TextField
      name="handle"
      label="URL handle"
      prefix="/products/"
      value={product?.handle}
      hint={!product && 'Leave it empty to use the title.'}
    />
  </Card>
);

export const OrganizationCards: FC<Props> = ({ product }) => (
  <>
    <Card>
      <Select
        name="status"
        label="Status"
        options={optionsFrom(PRODUCT_STATUSES)}
        value={product?.status}
        hint="Only active products appear in the shop."
      />
    </Card>
    <Card title="Organization">
      <TextField name="productType" label="Type" value={product?.productType} />
      <TextField name="vendor" label="Vendor" value={product?.vendor} />
      <TextField name="tags" label="Tags" value={product?.tags.join(', ')} hint="Separate tags with commas." />
      <Choices
        name="collectionIds"
        label="Collections"
        options={collectionOptions(useVisit().state)}
        value={product?.collectionIds ?? []}
      />
    </Card>
  </>
);

export function productFieldsFrom(form: PostedForm, current?: Product) {
  // Tick boxes come in the order of their names. The product keeps its own.
  const ticked = form.all('collectionIds');
  const kept = current?.collectionIds.filter((id) => ticked.includes(id)) ?? [];
  return {
    title: form.text('title'),
    description: form.text('description'),
    imageIds: form.all('imageIds'),
    seoTitle: form.text('seoTitle'),
    seoDescription: form.text('seoDescription'),
    handle: current ? form.text('handle') : (form.optional('text', 'handle') ?? undefined),
    status: form.choice<ProductStatus>('status'),
    productType: form.text('productType'),
    vendor: form.text('vendor'),
    tags: form.commaList('tags'),
    collectionIds: [...kept, ...ticked.filter((id) => !kept.includes(id))],
  };
}

const OPTION_SLOTS = [1, 2, 3];

/** Values that differ only in signs, such as A and A+, are told apart by a number. */
function skusFor(base: string, combinations: readonly string[][]): string[] {
  const taken = new Set<string>();
  return combinations.map((options) => {
    const words =
      fold(options.join(' '))
        .toUpperCase()
        .match(/[\p{L}\p{N}]+/gu) ?? [];
    const wanted = [base, ...words].join('-');
    let sku = wanted;
    for (let copy = 2; taken.has(sku); copy++) sku = `${wanted}-${copy}`;
    taken.add(sku);
    return base && sku;
  });
}

/** One variant for each combination of the option values that were typed. */
function optionsAndVariantsFrom(form: PostedForm) {
  const optionNames: string[] = [];
  let combinations: string[][] = [[]];
  for (const slot of OPTION_SLOTS) {
    const [name, values] = [form.text(`optionName${slot}`).trim(), form.commaList(`optionValues${slot}`)];
    if (!name && values.length === 0) continue;
    if (!name) form.mistakes[`optionName${slot}`] = 'Name this option.';
    else if (values.length === 0) form.mistakes[`optionValues${slot}`] = 'Enter at least one value.';
    else if (combinations.length * values.length > MAX_VARIANTS) {
      form.mistakes[`optionValues${slot}`] = `That makes more than ${MAX_VARIANTS} variants.`;
    } else {
      optionNames.push(name);
      combinations = combinations.flatMap((start) => values.map((value) => [...start, value]));
    }
  }
  const [price, cost, sku] = [form.amount('price'), form.optional('amount', 'cost'), form.text('sku').trim()];
  const skus = skusFor(sku, combinations);
  return { optionNames, variants: combinations.map((options, index) => ({ options, price, cost, sku: skus[index] })) };
}

export const newProductPage: Page = {
  path: '/admin/products/new',
  View: () => (
    <FormLayout title="Add product" action="create">
      <Columns side={<OrganizationCards />}>
        <DetailsCard />
        <ImagesCard />
        <Card title="Variants" hint="Each combination of values becomes a variant, which you can edit after saving.">
          <FieldRow>
            <MoneyField name="price" label="Price" errorPath="variants.0.price" />
            <MoneyField name="cost" label="Cost per item" errorPath="variants.0.cost" />
            <TextField name="sku" label="SKU" errorPath="variants.0.sku" hint="Option values are added to it." />
          </FieldRow>
          {OPTION_SLOTS.map((slot) => (
            <FieldRow>
              <TextField
                name={`optionName${slot}`}
                label={`Option ${slot} name`}
                placeholder={slot === 1 ? 'Such as Color' : undefined}
              />
              <TextField
                name={`optionValues${slot}`}
                label={`Option ${slot} values`}
                placeholder={slot === 1 ? 'Separated by commas' : undefined}
              />
            </FieldRow>
          ))}
        </Card>
        <SearchListingCard />
      </Columns>
    </FormLayout>
  ),
  actions: {
    create: createAction(createProduct, '/admin/products', (form) => ({
      ...productFieldsFrom(form),
      ...optionsAndVariantsFrom(form),
    })),
  },
};
