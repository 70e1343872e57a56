import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { createFreightContact, deleteFreightContact } from '../../../server/store/freight/commands.ts';
import type { City, FreightContact } from '../../../server/store/freight/records.ts';
import { Select, TextField } from '../../ui/fields.tsx';
import { DialogForm, Form } from '../../ui/form.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { ADDRESS_BOOK, CITY_OPTIONS, Portal, placeName } from './portal.tsx';

const AddContact: FC = () => (
  <DialogForm
    action="create"
    look="primary"
    icon="plus"
    label="Add contact"
    title="Add a contact"
    confirm="Save contact"
  >
    <TextField name="name" label="Name" />
    <TextField name="street" label="Street" />
    <Select name="city" label="City" options={CITY_OPTIONS} />
    <TextField name="phone" label="Phone (optional)" />
  </DialogForm>
);

const DeleteForm: FC<FreightContact> = ({ id, version, name }) => (
  <Form action="remove" version={version}>
    <input type="hidden" name="id" value={id} />
    <button type="submit" class="button plain" aria-label={`Delete ${name}`}>
      Delete
    </button>
  </Form>
);

export const addressBookPage: Page = {
  path: ADDRESS_BOOK,
  View({ state }) {
    const inUse = new Set(rows(state.freightBookings).flatMap((each) => [each.shipperId, each.consigneeId]));
    return (
      <Portal title="Address book" actions={<AddContact />}>
        <TableCard
          label="Contacts"
          rows={rows(state.freightContacts)}
          empty="Add the shippers and consignees that you book for."
          columns={[
            { label: 'Name', cell: ({ name }) => <strong>{name}</strong> },
            { label: 'Street', cell: ({ street }) => street },
            { label: 'City', cell: ({ city }) => placeName(city) },
            { label: 'Phone', cell: ({ phone }) => phone },
            {
              label: 'Use',
              cell: (contact) => (inUse.has(contact.id) ? 'On a booking' : <DeleteForm {...contact} />),
            },
          ]}
        />
      </Portal>
    );
  },
  actions: {
    create: action(createFreightContact, (form) => ({
      name: form.text('name'),
      street: form.text('street'),
      city: form.choice<City>('city'),
      phone: form.text('phone'),
    })),
    remove: action(deleteFreightContact, (form) => ({ id: form.text('id') })),
  },
};
