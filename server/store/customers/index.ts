import { compareText, fold } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import * as customerCommands from './commands.ts';
import { customerInvariants } from './invariants.ts';
import { CUSTOMER_POLICIES } from './policies.ts';
import { customers } from './queries.ts';
import { type Address, addressKey, type Customer } from './records.ts';
import { seedCustomers } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    customers: Customer;
  }
  interface Permissions {
    customers: 'customers.write';
  }
}

/** Only the first of a customer's addresses has a place that matters. */
const defaultThenSorted = (addresses: readonly Address[]): Address[] => [
  ...addresses.slice(0, 1),
  ...addresses.slice(1).sort((a, b) => compareText(addressKey(a), addressKey(b))),
];

export const customersArea = defineArea({
  kinds: {
    customers: {
      prefix: 'cus',
      noun: 'customer',
      label: (customer) => customer.name,
      noteField: 'note',
      origin: ({ id }) => ({ text: 'Became a customer', by: id }),
      // Former emails follow from the merges, which show in the customers that are gone.
      meaning: ({ formerEmails: _, ...customer }) => ({
        ...customer,
        email: customer.email.toLowerCase(),
        addresses: defaultThenSorted(customer.addresses),
        tags: customer.tags.map(fold),
      }),
      derived: ['formerEmails'],
      unordered: ['tags'],
      // A customer's notes are graded like any other field.
      staffText: null,
      knownBy: ['name', 'email'],
      party: [['name', 'email']],
      hasNamesakes: true,
    },
  },
  permissions: {
    'customers.write': { allows: 'Add, edit and merge customers', roles: ['associate', 'marketing'] },
  },
  commands: { customerCommands },
  resources: { customers },
  invariants: customerInvariants,
  seeds: { seedCustomers },
  policies: CUSTOMER_POLICIES,
});
