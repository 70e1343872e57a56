import { defineArea } from '../area.ts';
import * as freightCommands from './commands.ts';
import { freightInvariants } from './invariants.ts';
import { FREIGHT_POLICIES } from './policies.ts';
import { freightBookings, freightContacts, searchQuotes } from './queries.ts';
import { bookingNumber, type FreightBooking, type FreightContact, type FreightRate } from './records.ts';
import { seedFreight } from './seed.ts';

declare module '../state.ts' {
  interface Records {
    freightRates: FreightRate;
    freightContacts: FreightContact;
    freightBookings: FreightBooking;
  }
  interface Permissions {
    freight: 'freight.write';
  }
}

export const freightArea = defineArea({
  kinds: {
    freightRates: {
      prefix: 'rate',
      noun: 'freight rate',
      label: ({ carrier, cities }) => `${carrier} between ${cities.join(' and ')}`,
    },
    freightContacts: { prefix: 'party', noun: 'freight contact', label: (contact) => contact.name, isHarmless: true },
    freightBookings: { prefix: 'frt', noun: 'freight booking', label: bookingNumber },
  },
  permissions: {
    'freight.write': { allows: 'Book and cancel freight', roles: ['associate', 'warehouse'] },
  },
  commands: { freightCommands },
  resources: { freightBookings, freightContacts },
  queries: { searchQuotes },
  invariants: freightInvariants,
  seeds: { seedFreight },
  policies: FREIGHT_POLICIES,
  moneyFields: ['goodsValue', 'cancellationFee', 'amount'],
  fieldNames: { weightKg: 'Total weight' },
});
