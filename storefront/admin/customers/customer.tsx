import { get } from '../../../server/engine/transaction.ts';
import { addAddress, deleteCustomer, updateCustomer } from '../../../server/store/customers/commands.ts';
import { ordersOf } from '../../../server/store/orders/lookups.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { readAddress } from '../../ui/address.tsx';
import { without } from '../../ui/columns.tsx';
import { Card, Columns, Facts, Figures, LinkButton } from '../../ui/content.tsx';
import { List } from '../../ui/list.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { StaffNotesCard } from '../frame/staff-notes.tsx';
import { orderColumns } from '../orders/order-list.tsx';
import { Addresses } from './address.tsx';
import { consentOf, DetailFields, detailsFrom } from './customer-form.tsx';
import { customerPath, spentBy } from './customer-list.tsx';

export const customerPage: Page = {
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
          {customer.formerEmails && <p class="subdued">Formerly also {customer.formerEmails.join(', ')}</p>}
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
      <RecordLayout title={name} actions={actions}>
        <Columns side={side}>
          <Figures
            items={[
              { label: 'Spent', value: formatMoney(spentBy(state, customer)) },
              { label: 'Orders', value: orders.length },
              { label: 'Customer since', value: <When at={customer.createdAt} dateOnly /> },
            ]}
          />
          <List noun="orders" sort="-Order" rows={orders} columns={without(orderColumns(state), 'Customer')} />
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
