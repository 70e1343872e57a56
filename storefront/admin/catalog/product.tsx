import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { approvedWordingOf } from '../../../server/store/catalog/approved-wording.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import {
  createProduct,
  deleteProduct,
  updateProduct,
  verifyAttribute,
} from '../../../server/store/catalog/product-commands.ts';
import { MAX_VARIANTS, type Product } from '../../../server/store/catalog/records.ts';
import { availableOf } from '../../../server/store/inventory/lookups.ts';
import { may } from '../../../server/store/office/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { fold } from '../../../server/values/text.ts';
import { Badge, Card, Columns, LinkButton, Prose } from '../../ui/content.tsx';
import { FieldRow, MoneyField, TextField } from '../../ui/fields.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { FormLayout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { OfferedBadge } from './product-columns.tsx';
import { DetailsCard, ImagesCard, OrganizationCards, productFieldsFrom, SearchListingCard } from './product-fields.tsx';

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

const newProductPage: Page = {
  path: '/admin/products/new',
  View: () => (
    <FormLayout title="Add product" back={['Products', '/admin/products']} action="create">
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

const VariantsCard: FC<{ state: State; product: Product }> = ({ state, product }) => (
  <TableCard
    title="Variants"
    actions={
      <>
        <LinkButton href={`/admin/bulk-edit?selected=${product.id}`}>Edit all</LinkButton>
        {product.optionNames.length > 0 && (
          <LinkButton href={`/admin/variants/new?product=${product.id}`} icon="plus">
            Add variant
          </LinkButton>
        )}
      </>
    }
    rows={variantsOf(state, product.id)}
    columns={[
      {
        label: product.optionNames.join(' / ') || 'Variant',
        verbatim: true,
        cell: ({ id, options, sku }) => <RecordCell id={id} label={options.join(' / ') || 'Default'} detail={sku} />,
      },
      { label: 'In shop', cell: ({ offered }) => <OfferedBadge offered={offered} /> },
      { label: 'Available', numeric: true, cell: (variant) => availableOf(state, variant) ?? 'Not tracked' },
      { label: 'Price', numeric: true, cell: ({ price }) => formatMoney(price) },
    ]}
  />
);

const EvidenceCards: FC<{ product: Product }> = ({ product }) => (
  <>
    <TableCard
      title="Verified attributes"
      hint="Kept by the quality lead, each with its evidence."
      rows={product.attributes}
      empty="Nothing has been verified yet."
      columns={[
        { label: 'Attribute', cell: ({ name }) => name },
        { label: 'Value', cell: ({ value }) => <strong>{value}</strong> },
        { label: 'Evidence', cell: ({ evidence }) => evidence },
      ]}
    />
    <TableCard
      title="Approved wording"
      hint="The sentences that its copy may use. Fill in each blank."
      rows={approvedWordingOf(product)}
      columns={[
        { label: 'For', cell: ({ use }) => use },
        { label: 'Wording', cell: ({ wording }) => wording },
      ]}
    />
    {product.supplierText && (
      <Card title="Supplier's text" actions={<Badge tone="warning">Not verified</Badge>}>
        <Prose text={product.supplierText} />
      </Card>
    )}
  </>
);

const productPage: Page = {
  path: '/admin/products/:id',
  View({ state, store, id }) {
    const product = get(state, 'products', id);
    const { title, status, version } = product;
    const leading = (
      <>
        {status === 'active' && (
          <LinkButton href={`/shop/products/${product.handle}`} icon="eye">
            View in shop
          </LinkButton>
        )}
        {may(state, store.actor, 'catalog.verify') && (
          <RecordDialog
            action="verify"
            icon="shield-check"
            label="Verify attribute"
            title="Record a verified attribute"
            confirm="Record"
          >
            <FieldRow>
              <TextField name="name" label="Attribute" hint="One of the same name is replaced." />
              <TextField name="value" label="Value" />
            </FieldRow>
            <TextField name="evidence" label="Evidence" />
          </RecordDialog>
        )}
      </>
    );
    const actions = status === 'draft' && <DeleteButton noun="product" name={title} />;
    const side = (
      <>
        <OrganizationCards product={product} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout
        title={title}
        status={status}
        back={['Products', '/admin/products']}
        leadingActions={leading}
        actions={actions}
      >
        <Form action="save" version={version}>
          <Columns side={side}>
            <DetailsCard product={product} />
            <VariantsCard state={state} product={product} />
            <EvidenceCards product={product} />
            <ImagesCard product={product} />
            <SearchListingCard product={product} />
          </Columns>
          <SaveBar cancel="/admin/products" />
        </Form>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateProduct, (form, { state, id }) => ({
      id,
      ...productFieldsFrom(form, get(state, 'products', id)),
    })),
    verify: action(verifyAttribute, (form, { id }) => ({
      id,
      ...form.texts('name', 'value', 'evidence'),
    })),
    remove: action(deleteProduct, thisRecord, () => '/admin/products'),
  },
};

export const productPages: Page[] = [newProductPage, productPage];
