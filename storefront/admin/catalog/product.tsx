import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { approvedWordingOf } from '../../../server/store/catalog/approved-wording.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { deleteProduct, updateProduct, verifyAttribute } from '../../../server/store/catalog/product-commands.ts';
import type { Product, Variant } from '../../../server/store/catalog/records.ts';
import { availableOf } from '../../../server/store/inventory/lookups.ts';
import { may } from '../../../server/store/office/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { Badge, Card, Columns, LinkButton, Prose } from '../../ui/content.tsx';
import { FieldRow, TextField } from '../../ui/fields.tsx';
import { Pager, pageOf } from '../../ui/pager.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { RecordCell } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { RecordForm, RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { DetailsCard, ImagesCard, OrganizationCards, productFieldsFrom, SearchListingCard } from './product-form.tsx';
import { OfferedBadge, priceColumns } from './variant-columns.tsx';

const VARIANTS_ON_A_PAGE = 100;

const VariantsCard: FC<{ state: State; product: Product }> = ({ state, product }) => {
  const { shown, ...position } = pageOf(variantsOf(state, product.id), useVisit().query, VARIANTS_ON_A_PAGE);
  return (
    <TableCard
      title="Variants"
      actions={
        <>
          <LinkButton href={`/admin/products/${product.id}/options`}>Options</LinkButton>
          <LinkButton href={`/admin/bulk-edit?selected=${product.id}`}>Edit all</LinkButton>
          {product.optionNames.length > 0 && (
            <LinkButton href={`/admin/variants/new?product=${product.id}`} icon="plus">
              Add variant
            </LinkButton>
          )}
        </>
      }
      rows={shown}
      foot={position.pages > 1 && <Pager {...position} />}
      columns={[
        {
          label: product.optionNames.join(' / ') || 'Variant',
          verbatim: true,
          cell: ({ id, options, sku }) => <RecordCell id={id} label={options.join(' / ') || 'Default'} detail={sku} />,
        },
        { label: 'In shop', cell: ({ offered }) => <OfferedBadge offered={offered} /> },
        ...priceColumns((variant: Variant) => [variant]),
        { label: 'Available', numeric: true, cell: (variant) => availableOf(state, variant) ?? 'Not tracked' },
      ]}
    />
  );
};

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

export const productPage: Page = {
  path: '/admin/products/:id',
  View({ state, store, id }) {
    const product = get(state, 'products', id);
    const { title, status } = product;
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
      <RecordLayout title={title} status={status} leadingActions={leading} actions={actions}>
        <RecordForm>
          <Columns side={side}>
            <DetailsCard product={product} />
            <VariantsCard state={state} product={product} />
            <EvidenceCards product={product} />
            <ImagesCard product={product} />
            <SearchListingCard product={product} />
          </Columns>
        </RecordForm>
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
