import type { FC } from 'hono/jsx';
import { find } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { availableOf, openLocations } from '../../../server/store/inventory/lookups.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { createOrder } from '../../../server/store/orders/commands.ts';
import { availableAt } from '../../../server/store/orders/commitments.ts';
import { isOnSale, mergeLines, problemWithCode } from '../../../server/store/orders/placing.ts';
import { fitsOneLocation } from '../../../server/store/orders/routing.ts';
import { priceBasket } from '../../../server/store/promotions/pricing.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { AddressFields, PostalAddress, readAddress } from '../../ui/address.tsx';
import { Banner, Card, Columns } from '../../ui/content.tsx';
import { Checkbox, Choices, OnlyWhen, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { Submit } from '../../ui/form.tsx';
import { Picker } from '../../ui/picker.tsx';
import { RecordCell, RecordLink } from '../../ui/records.tsx';
import { Table } from '../../ui/table.tsx';
import { Totals } from '../../ui/totals.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { FormLayout } from '../frame/layout.tsx';
import { locationOptions } from '../inventory/location-list.tsx';
import { formIn, queryOf } from './previews.ts';

const PATH = '/admin/orders/new';

const orderFrom = (form: PostedForm) => ({
  customerId: form.text('customerId'),
  lines: form.lines('lines'),
  codes: form.commaList('codes'),
  locationId: form.text('locationId') || undefined,
  shippingAddress: form.text('sendTo') === 'other' ? readAddress(form, 'shippingAddress') : undefined,
  backorder: form.has('backorder'),
  note: form.text('note'),
});

const Preview: FC<{ form: PostedForm }> = ({ form }) => {
  const { state } = useVisit();
  const typed = orderFrom(form);
  const parsed = createOrder.input
    .pick({ lines: true, codes: true })
    .safeParse({ lines: typed.lines, codes: typed.codes });
  if (!parsed.data?.lines.every(({ variantId }) => find(state.variants, variantId))) return null;
  const customer = find(state.customers, typed.customerId);
  const basket = { lines: mergeLines(parsed.data.lines), codes: parsed.data.codes, customerId: customer?.id };
  const priced = priceBasket(state, basket);
  const location = find(state.locations, typed.locationId ?? '') ?? openLocations(state)[0];
  const stockOf = (variantId: string): number => availableAt(state, variantId, location?.id ?? '');
  const address = typed.shippingAddress ?? customer?.addresses[0];
  const maySplit = !typed.backorder && !fitsOneLocation(state, basket.lines);
  const problems = [
    ...basket.lines.flatMap(({ variantId, quantity }) => {
      if (!isOnSale(state, variantId)) return `${labelOf(state, variantId)} is not on sale.`;
      if (quantity <= stockOf(variantId)) return [];
      const isInStock = maySplit && quantity <= (availableOf(state, get(state, 'variants', variantId)) ?? 0);
      const rest = isInStock ? ', so the order will be split: the rest ships from another location' : '';
      return `${location?.name} has too few of ${labelOf(state, variantId)}${rest}.`;
    }),
    ...typed.codes.flatMap((code) => problemWithCode(state, basket, code) ?? []),
  ];
  return (
    <Card title="Preview" hint="As of the last time that you pressed Preview. Nothing is saved yet.">
      {problems.map((problem) => (
        <Banner tone="warning">{problem}</Banner>
      ))}
      <Table
        label="Preview"
        rows={priced.lines}
        columns={[
          { label: 'Item', cell: ({ variantId }) => <RecordCell id={variantId} /> },
          {
            label: 'Available',
            numeric: true,
            cell: ({ variantId }) => (Number.isFinite(stockOf(variantId)) ? stockOf(variantId) : 'Not tracked'),
          },
          { label: 'Price', numeric: true, cell: ({ unitPrice }) => formatMoney(unitPrice) },
          { label: 'Quantity', numeric: true, cell: ({ quantity }) => quantity },
        ]}
      />
      <Totals of={priced} offer={(id) => <RecordLink id={id} />} />
      {address && <PostalAddress {...address} />}
    </Card>
  );
};

export const newOrderPage: Page = {
  path: PATH,
  View({ state, query, rejection }) {
    const form = formIn(query);
    const side = (
      <>
        <Card title="Customer">
          <Picker
            name="customerId"
            label="Customer"
            hideLabel
            source="customers"
            single
            value={form.all('customerId').slice(0, 1)}
            browse="Choose customer"
          />
          <Choices
            name="sendTo"
            label="Send to"
            value={form.text('sendTo') || 'default'}
            options={[
              ['default', 'Their default address'],
              ['other', 'Another address'],
            ]}
          />
          <OnlyWhen name="sendTo" is={['other']}>
            <AddressFields
              name="shippingAddress"
              value={form.has('sendTo') ? readAddress(form, 'shippingAddress') : undefined}
            />
          </OnlyWhen>
        </Card>
        <Card title="Note">
          <TextArea
            name="note"
            label="Note"
            hideLabel
            rows={3}
            value={form.text('note')}
            hint="Only staff see this. It is added under your name, and cannot be changed."
          />
        </Card>
      </>
    );
    return (
      <FormLayout title="Enter order" action="create" alternatives={['preview']} saveLabel="Create order">
        <Columns side={side}>
          {!rejection && <Preview form={form} />}
          <Card title="Items" hint="Their stock is committed when you create the order: all of it, or none.">
            <Picker
              name="lines"
              label="Items"
              hideLabel
              source="variants"
              value={form.all('lines')}
              quantities={form.all('linesQuantity')}
              browse="Add items"
            />
            <Select
              name="locationId"
              label="Ships from"
              options={locationOptions(state)}
              value={form.text('locationId')}
              hint="If no one location has it all, others send what this one lacks."
            />
            <Checkbox
              name="backorder"
              label="Allow a back order"
              hint="What the location lacks is owed to the customer, and ships once it arrives."
              checked={form.has('backorder')}
            />
            <TextField
              name="codes"
              label="Discount codes"
              value={form.text('codes')}
              hint="Separate several with commas."
            />
            <div>
              <Submit action="preview" icon="calculator">
                Preview
              </Submit>
            </div>
          </Card>
        </Columns>
      </FormLayout>
    );
  },
  actions: {
    create: createAction(createOrder, '/admin/orders', orderFrom),
    preview(form) {
      const { lines, codes, note } = orderFrom(form);
      form.check(createOrder.input.pick({ lines: true, codes: true, note: true }), { lines, codes, note });
      return `${PATH}?${queryOf(form)}`;
    },
  },
};
