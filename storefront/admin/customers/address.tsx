import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { get } from '../../../server/engine/transaction.ts';
import { removeAddress, updateAddress } from '../../../server/store/customers/commands.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { AddressFields, PostalAddress, readAddress } from '../../ui/address.tsx';
import { Badge, Card } from '../../ui/content.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { action, type Page } from '../../web/page.ts';
import type { Visit } from '../../web/visit.ts';
import { FormLayout } from '../frame/layout.tsx';
import { customerPath } from './customer-list.tsx';

const DefaultField: FC = () => <Checkbox name="makeDefault" label="Make this the default address" />;

export const Addresses: FC<{ customer: Customer }> = ({ customer: { id, addresses } }) => (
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

const positionIn = ({ query }: Visit): number => Number(query.get('position') ?? 1);

export const addressPage: Page = {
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
