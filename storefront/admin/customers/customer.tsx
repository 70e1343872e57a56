import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { get } from '../../../server/engine/transaction.ts';
import {
  addAddress,
  createCustomer,
  deleteCustomer,
  removeAddress,
  updateAddress,
  updateCustomer,
} from '../../../server/store/customers/commands.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { AddressFields, PostalAddress, readAddress } from '../../ui/address.tsx';
import { Badge, Card, Columns, Facts, Figures, LinkButton } from '../../ui/content.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { action, createAction, type Page, thisRecord } from '../../web/page.ts';
import type { Visit } from '../../web/visit.ts';
import { FormLayout } from '../frame/layout.tsx';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { orderColumns } from '../orders/orders.tsx';
import { consentOf, DetailFields, detailsFrom } from './customer-fields.tsx';
import { spentBy } from './customer-list.tsx';

export const customerPath = (id: string): string => `/admin/customers/${id}`;

const newPage: Page = {
  path: '/admin/customers/new',
  View: () => (
    <FormLayout title="Add customer" back={['Customers', '/admin/customers']} narrow action="create">
      <Card title="Details">
        <DetailFields />
      </Card>
      <Card title="Default address" hint="Optional.">
        <AddressFields name="addresses.0" />
      </Card>
    </FormLayout>
  ),
  actions: {
    create: createAction(createCustomer, '/admin/customers', (form) => {
      const address = readAddress(form, 'addresses.0');
      const isBlank = Object.values({ ...address, country: '' }).every((text) => !text.trim());
      return { ...detailsFrom(form), addresses: isBlank ? [] : [address] };
    }),
  },
};

const DefaultField: FC = () => <Checkbox name="makeDefault" label="Make this the default address" />;

const Addresses: FC<{ customer: Customer }> = ({ customer: { id, addresses } }) => (
  <Card
    title="Addresses"
    actions={
      <RecordDialog action="addAddress" icon="plus" label="Add address" title="Add an address" confirm="Save address">
        <AddressFields name="address" />
        {addresses.length > 0 && <DefaultField />}
      </RecordDialog>
    }
  >
    {addresses.length === 0 && <p class="subdued">No address yet.</p>}
    {addresses.map((address, index) => (
      <div class="spread">
        <div>
          {index === 0 && <Badge tone="info">Default address</Badge>}
          <PostalAddress {...address} />
        </div>
        <a href={`${customerPath(id)}/address?position=${index + 1}`} aria-label={`Edit ${address.street}`}>
          Edit
        </a>
      </div>
    ))}
  </Card>
);

const customerPage: Page = {
  path: '/admin/customers/:id',
  View({ state, id }) {
    const customer = get(state, 'customers', id);
    const { name } = customer;
    const orders = ordersOf(state, id);
    const actions = (
      <>
        <LinkButton href={`/admin/orders/new?customerId=${id}`} icon="plus">
          Enter order
        </LinkButton>
        {orders.length === 0 && <DeleteButton noun="customer" name={name} />}
        <LinkButton href={`${customerPath(id)}/merge?${new URLSearchParams({ q: name })}`} icon="merge">
          Merge
        </LinkButton>
        <RecordDialog
          action="save"
          look="primary"
          icon="pencil"
          label="Edit details"
          title="Edit this customer"
          confirm="Save"
        >
          <DetailFields customer={customer} />
        </RecordDialog>
      </>
    );
    const side = (
      <>
        <Card title="Contact">
          <p>{customer.email}</p>
          <Facts
            items={[
              ['Phone', customer.phone || '–'],
              ['Marketing mail', consentOf(customer)],
              ['Tags', customer.tags.join(', ') || '–'],
            ]}
          />
        </Card>
        <StaffNotesCard on={customer} />
        <Addresses customer={customer} />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout title={name} back={['Customers', '/admin/customers']} actions={actions}>
        <Columns side={side}>
          <Figures
            items={[
              { label: 'Spent', value: formatMoney(spentBy(state, customer)) },
              { label: 'Orders', value: orders.length },
              { label: 'Customer since', value: <When at={customer.createdAt} dateOnly /> },
            ]}
          />
          <List
            noun="orders"
            sort="-Order"
            rows={orders}
            columns={orderColumns(state).filter(({ label }) => label !== 'Customer')}
          />
        </Columns>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updateCustomer, (form, { id }) => ({ id, ...detailsFrom(form) })),
    addAddress: action(addAddress, (form, { id }) => ({
      id,
      address: readAddress(form, 'address'),
      makeDefault: form.has('makeDefault'),
    })),
    remove: action(deleteCustomer, thisRecord, () => '/admin/customers'),
  },
};

const positionIn = ({ query }: Visit): number => Number(query.get('position') ?? 1);

const addressPage: Page = {
  path: '/admin/customers/:id/address',
  View(visit) {
    const { id, name, version, addresses } = get(visit.state, 'customers', visit.id);
    const position = positionIn(visit);
    const address = addresses[position - 1];
    if (!address) throw new Refusal('NOT_FOUND', `${name} has no such address.`);
    const remove = <DeleteButton noun="address" name={address.street} />;
    return (
      <FormLayout
        title={position === 1 ? 'Default address' : `Address ${position}`}
        back={[name, customerPath(id)]}
        actions={remove}
        narrow
        action="save"
        version={version}
      >
        <Card title="Address" hint="Existing orders keep their own address.">
          <AddressFields name="address" value={address} />
          {position > 1 && <DefaultField />}
        </Card>
      </FormLayout>
    );
  },
  actions: {
    save: action(
      updateAddress,
      (form, visit) => ({
        id: visit.id,
        position: positionIn(visit),
        address: readAddress(form, 'address'),
        makeDefault: form.has('makeDefault'),
      }),
      customerPath,
    ),
    remove: action(removeAddress, (_, visit) => ({ id: visit.id, position: positionIn(visit) }), customerPath),
  },
};

export const customerPages: Page[] = [newPage, customerPage, addressPage];
