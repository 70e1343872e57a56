import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { find, type Row, rows } from '../../engine/table.ts';
import { type Fields, given, type Transaction } from '../../engine/transaction.ts';
import { distinctTags, fold, line, plural, requiredLine, unique, wholeNumber } from '../../values/text.ts';
import { bulkItems } from '../catalog/bulk.ts';
import { questionsOn } from '../desk/lookups.ts';
import { labelOf } from '../labels.ts';
import { escalationsOn } from '../office/lookups.ts';
import { newStaffNote } from '../office/staff-notes.ts';
import { ordersOf } from '../orders/lookups.ts';
import { ALL_KINDS } from '../state.ts';
import { customersWithEmail } from './lookups.ts';
import { type Address, addressInput, addressKey, type Customer } from './records.ts';

export const MAX_ADDRESSES = 20;

const id = z.string();
const position = wholeNumber(1, MAX_ADDRESSES).describe("The address's place in the list, where 1 is the default");
const makeDefault = z.boolean().optional();

const details = z.object({
  name: requiredLine(120),
  email: z.string('Enter an email address.').trim().max(200).check(z.email('Enter one email address.')),
  phone: line(40),
  tags: z.array(requiredLine(40)).max(50, 'Use at most 50 tags.').overwrite(distinctTags),
  marketingConsent: z.boolean(),
  note: newStaffNote,
});

function checkEmail(tx: Transaction, email: string | undefined, ownId?: string): void {
  const twin = email && customersWithEmail(tx.state, email).find((each) => each.id !== ownId);
  if (twin) throw invalid({ email: `${twin.name} (${twin.id}) already has this email address.` });
}

function checkedAddresses(addresses: Address[]): Address[] {
  if (addresses.length > MAX_ADDRESSES) throw invalid({ '': `A customer has at most ${MAX_ADDRESSES} addresses.` });
  if (unique(addresses.map(addressKey)).length < addresses.length)
    throw invalid({ '': 'The customer already has this address.' });
  return addresses;
}

function addressAt({ addresses }: Customer, place: number): Address {
  const found = addresses[place - 1];
  if (!found) throw invalid({ position: `This customer has ${plural(addresses.length, 'address', 'addresses')}.` });
  return found;
}

const BLANK = { phone: '', tags: [], marketingConsent: false, note: '' } satisfies Partial<Fields<'customers'>>;

export const createCustomer = defineCommand({
  name: 'customers.create',
  description:
    'Add a customer. No other may have the email address, in any letter case. The first address is the default.',
  permission: 'customers.write',
  route: { method: 'POST', path: '/customers' },
  kind: 'customers',
  creates: true,
  input: z.strictObject({
    ...details.partial().shape,
    name: details.shape.name,
    email: details.shape.email,
    addresses: z.array(addressInput).max(MAX_ADDRESSES).optional(),
  }),
  run(tx, { addresses = [], ...fields }) {
    checkEmail(tx, fields.email);
    return tx.insert('customers', { ...BLANK, ...given(fields), addresses: checkedAddresses(addresses) }).id;
  },
  summarize: ({ name }) => `Added the customer ${name}`,
});

export const updateCustomer = defineCommand({
  name: 'customers.update',
  description:
    'Change the given details of a customer and leave the others alone. Addresses have commands of their own.',
  permission: 'customers.write',
  route: { method: 'PATCH', path: '/customers/:id' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id, ...details.partial().shape }),
  run(tx, { id, ...edits }) {
    checkEmail(tx, edits.email, id);
    return tx.update('customers', id, edits).id;
  },
  summarize: ({ id }, state) => `Edited the customer ${labelOf(state, id)}`,
});

export const bulkUpdateCustomers = defineCommand({
  name: 'customers.bulkUpdate',
  description: 'Add or remove the same tags on several customers, all or nothing.',
  permission: 'customers.write',
  route: { method: 'POST', path: '/customers/bulk' },
  kind: 'customers',
  versioned: 'items',
  input: z.strictObject({
    items: bulkItems({}),
    addTags: details.shape.tags.optional(),
    removeTags: details.shape.tags.optional(),
  }),
  run: (tx, { items, addTags = [], removeTags = [] }) =>
    items.map(({ id }) => {
      const current = tx.get('customers', id);
      const tags = distinctTags([...current.tags, ...addTags]).filter(
        (tag) => !removeTags.map(fold).includes(fold(tag)),
      );
      if (!details.shape.tags.safeParse(tags).success)
        throw invalid({ items: `${current.name} would have more than 50 tags.` });
      return tx.update('customers', id, { tags }).id;
    }),
  summarize: ({ items }) => `Changed the tags of ${plural(items.length, 'customer')}`,
});

export const addAddress = defineCommand({
  name: 'customers.addAddress',
  description: 'Add an address to a customer, at the end of the list or as the default.',
  permission: 'customers.write',
  route: { method: 'POST', path: '/customers/:id/addresses' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id, address: addressInput, makeDefault }),
  run(tx, { id, address, makeDefault }) {
    const { addresses } = tx.get('customers', id);
    const next = makeDefault ? [address, ...addresses] : [...addresses, address];
    return tx.update('customers', id, { addresses: checkedAddresses(next) }).id;
  },
  summarize: ({ id, address }, state) => `Added the address ${address.street} to ${labelOf(state, id)}`,
});

export const updateAddress = defineCommand({
  name: 'customers.updateAddress',
  description:
    "Replace one of a customer's addresses, make it the default, or both. Existing orders keep their own address.",
  permission: 'customers.write',
  route: { method: 'PATCH', path: '/customers/:id/addresses' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id, position, address: addressInput.optional(), makeDefault }),
  run(tx, { id, position, address, makeDefault }) {
    const customer = tx.get('customers', id);
    const old = addressAt(customer, position);
    const next = customer.addresses
      .toSpliced(position - 1, 1)
      .toSpliced(makeDefault ? 0 : position - 1, 0, address ?? old);
    return tx.update('customers', id, { addresses: checkedAddresses(next) }).id;
  },
  summarize: ({ id }, state) => `Edited an address of ${labelOf(state, id)}`,
});

export const removeAddress = defineCommand({
  name: 'customers.removeAddress',
  description: "Remove one of a customer's addresses. If it was the default, the next one takes its place.",
  permission: 'customers.write',
  route: { method: 'POST', path: '/customers/:id/addresses/remove' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id, position }),
  run(tx, { id, position }) {
    const customer = tx.get('customers', id);
    addressAt(customer, position);
    return tx.update('customers', id, { addresses: customer.addresses.toSpliced(position - 1, 1) }).id;
  },
  summarize: ({ id }, state) => `Removed an address of ${labelOf(state, id)}`,
});

/** Every kind of record that names a customer does so in `customerId`, so a new kind needs no code here. */
function reassignRecords(tx: Transaction, fromId: string, customerId: string): void {
  for (const kind of ALL_KINDS) {
    for (const row of rows<Row>(tx.state[kind]))
      if ('customerId' in row && row.customerId === fromId) tx.update(kind as 'orders', row.id, { customerId });
  }
  for (const each of escalationsOn(tx.state, fromId)) tx.update('escalations', each.id, { recordId: customerId });
  for (const { id, evidenceId } of rows(tx.state.escalations))
    if (evidenceId === fromId) tx.update('escalations', id, { evidenceId: customerId });
  for (const { id } of questionsOn(tx.state, fromId)) tx.update('questions', id, { aboutId: customerId });
}

export const mergeCustomers = defineCommand({
  name: 'customers.merge',
  description:
    "Fold a duplicate into this customer and delete it, for good. This one keeps its name, email, default address and, unless told otherwise, its marketing consent. It gains the duplicate's orders, addresses, tags and staff notes, and its phone number if it has none.",
  permission: 'customers.write',
  route: { method: 'POST', path: '/customers/:id/merge' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id, duplicateId: id, marketingConsent: z.boolean().optional() }),
  run(tx, { id, duplicateId, marketingConsent }) {
    const kept = tx.get('customers', id);
    tx.checkExist('customers', 'duplicateId', [duplicateId]);
    if (duplicateId === id) throw invalid({ duplicateId: 'Choose another customer than the one that stays.' });
    const duplicate = tx.get('customers', duplicateId);
    const known = kept.addresses.map(addressKey);
    const tags = details.shape.tags.safeParse(distinctTags([...kept.tags, ...duplicate.tags]));
    if (!tags.success) throw invalid({ '': 'Together they have too many tags. Remove some first.' });
    tx.update('customers', id, {
      formerEmails: unique([...(kept.formerEmails ?? []), duplicate.email, ...(duplicate.formerEmails ?? [])]),
      tags: tags.data,
      staffNotes: duplicate.staffNotes.filter(({ text }) => !kept.staffNotes.some((each) => each.text === text)),
      phone: kept.phone || duplicate.phone,
      addresses: checkedAddresses([
        ...kept.addresses,
        ...duplicate.addresses.filter((each) => !known.includes(addressKey(each))),
      ]),
      marketingConsent,
    });
    reassignRecords(tx, duplicateId, id);
    tx.remove('customers', duplicateId);
    return id;
  },
  summarize: ({ id, duplicateId }, state) =>
    `Merged ${find(state.customers, duplicateId)?.email} into the customer ${labelOf(state, id)}`,
});

export const deleteCustomer = defineCommand({
  name: 'customers.delete',
  description: 'Delete a customer who has no orders.',
  permission: 'customers.write',
  route: { method: 'DELETE', path: '/customers/:id' },
  kind: 'customers',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const { length } = ordersOf(tx.state, id);
    if (length > 0)
      throw new Refusal('CONFLICT', `This customer has ${plural(length, 'order')}, so the record must stay.`);
    tx.remove('customers', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the customer ${labelOf(state, id)}`,
});
