import { z } from 'zod';
import { defineQuery, defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { moneyTotal } from '../../values/money.ts';
import { searchFor } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import type { State } from '../state.ts';
import { quotesFor } from './quotes.ts';
import {
  bookingNumber,
  costOf,
  type FreightBooking,
  freightBooking,
  freightContact,
  KG_PER_PALLET,
  load,
  quote,
  totalCharged,
} from './records.ts';

export const searchQuotes = defineQuery({
  name: 'freightQuotes.search',
  description: `Each carrier's next departure for a load, the lowest freight first. A pallet is charged as at least ${KG_PER_PALLET} kg. Nothing is booked or changed.`,
  route: { method: 'POST', path: '/freight-quotes/search' },
  input: load,
  output: z.object({ quotes: z.array(quote) }),
  run: ({ state }, input) => ({ quotes: quotesFor(state, input) }),
});

export const bookingFilter = z
  .object({
    q: z.string().describe('Words in its number, reference, goods, carrier, cities, shipper or consignee'),
    status: freightBooking.shape.status,
  })
  .partial();

export function searchBookings(state: State, { q, status }: z.output<typeof bookingFilter>): FreightBooking[] {
  const matches = searchFor(q);
  const textsOf = (booking: FreightBooking): string[] => [
    ...[booking.id, booking.shipperId, booking.consigneeId].map((id) => labelOf(state, id)),
    ...[booking.reference, booking.goods, booking.carrier, booking.origin, booking.destination],
  ];
  return rows(state.freightBookings).filter(
    (booking) => (!status || booking.status === status) && matches(() => textsOf(booking)),
  );
}

export const freightBookings = defineResource({
  kind: 'freightBookings',
  description: 'Bookings in the freight portal. A delayed one shows its new dates.',
  filter: bookingFilter,
  search: searchBookings,
  view: freightBooking.extend({
    number: z.string(),
    shipper: z.string(),
    consignee: z.string(),
    refunded: moneyTotal.describe('What the carrier gave back on cancelling'),
    total: moneyTotal.describe('The charges, less what was refunded'),
  }),
  show: (row, state) => ({
    ...row,
    number: bookingNumber(row),
    shipper: labelOf(state, row.shipperId),
    consignee: labelOf(state, row.consigneeId),
    refunded: totalCharged(row) - costOf(row),
    total: costOf(row),
  }),
});

export const freightContacts = defineResource({
  kind: 'freightContacts',
  description: "The freight portal's address book of shippers and consignees.",
  filter: z.object({ q: z.string().describe('Words in the name, city or phone number') }).partial(),
  search(state, { q }) {
    const matches = searchFor(q);
    return rows(state.freightContacts).filter(({ name, city, phone }) => matches(() => [name, city, phone]));
  },
  view: freightContact,
  show: (row) => row,
});
