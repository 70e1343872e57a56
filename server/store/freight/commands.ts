import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { checkTransition } from '../../engine/life-cycle.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { fold } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { quotesFor } from './quotes.ts';
import {
  BOOKING_LIFE_CYCLE,
  bookingNumber,
  CANCELLATION_PERCENT,
  feeToCancel,
  freightBooking,
  freightContact,
  load,
  PARTIES,
} from './records.ts';

const id = z.string();
const { shipperId, consigneeId, goods, reference } = freightBooking.shape;

export const bookFreight = defineCommand({
  name: 'freightBookings.create',
  description:
    "Book a quote: give its rateId with the load that was searched for, a shipper in its origin and a consignee in its destination. The quote's total is paid at once.",
  permission: 'freight.write',
  route: { method: 'POST', path: '/freight-bookings' },
  kind: 'freightBookings',
  creates: true,
  irreversible: true,
  input: load.extend({ rateId: id, shipperId, consigneeId, goods, reference: reference.optional() }),
  run(tx, { rateId, readyOn, reference = '', ...fields }) {
    tx.checkExist('freightRates', 'rateId', [rateId]);
    for (const [party] of PARTIES) tx.checkExist('freightContacts', party, [fields[party]]);
    const quote = quotesFor(tx.state, { ...fields, readyOn }).find((each) => each.rateId === rateId);
    if (!quote) throw invalid({ rateId: `This rate is not for ${fields.origin} to ${fields.destination}.` });
    for (const [party, end] of PARTIES) {
      const { name, city } = tx.get('freightContacts', fields[party]);
      if (city !== fields[end]) throw invalid({ [party]: `${name} is in ${city}. Choose someone in ${fields[end]}.` });
    }
    const { carrier, mode, departsOn, arrivesOn, charges } = quote;
    if (quote.expired) throw new Refusal('CONFLICT', `The quote from ${carrier} was valid until ${quote.validUntil}.`);
    const terms = { carrier, mode, departsOn, arrivesOn, charges };
    return tx.insert('freightBookings', { status: 'booked', ...fields, ...terms, reference, cancellationFee: null }).id;
  },
  summarize: ({ rateId, origin, destination }, state) =>
    `Booked freight from ${origin} to ${destination} with ${get(state, 'freightRates', rateId).carrier}`,
});

export const cancelFreight = defineCommand({
  name: 'freightBookings.cancel',
  description: `Cancel a booking that has not left. That is final. The carrier keeps ${CANCELLATION_PERCENT}% of the total, or nothing if it has delayed the booking.`,
  permission: 'freight.write',
  route: { method: 'POST', path: '/freight-bookings/:id/cancel' },
  kind: 'freightBookings',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const booking = tx.get('freightBookings', id);
    checkTransition(BOOKING_LIFE_CYCLE, 'booking', booking.status, 'cancelled');
    return tx.update('freightBookings', id, { status: 'cancelled', cancellationFee: feeToCancel(booking) }).id;
  },
  summarize: ({ id }, state) => `Cancelled the freight booking ${labelOf(state, id)}`,
});

const { name, street, city, phone } = freightContact.shape;

export const createFreightContact = defineCommand({
  name: 'freightContacts.create',
  description: "Add a shipper or consignee to the freight portal's address book.",
  permission: 'freight.write',
  route: { method: 'POST', path: '/freight-contacts' },
  kind: 'freightContacts',
  creates: true,
  input: z.strictObject({ name, street, city, phone: phone.optional() }),
  run(tx, { phone = '', ...fields }) {
    const twin = rows(tx.state.freightContacts).find((each) => fold(each.name) === fold(fields.name));
    if (twin) throw invalid({ name: `${twin.name} is already in the address book.` });
    return tx.insert('freightContacts', { ...fields, phone }).id;
  },
  summarize: ({ name }) => `Added ${name} to the freight address book`,
});

export const deleteFreightContact = defineCommand({
  name: 'freightContacts.delete',
  description: 'Delete a contact that no booking names.',
  permission: 'freight.write',
  route: { method: 'DELETE', path: '/freight-contacts/:id' },
  kind: 'freightContacts',
  versioned: 'record',
  input: z.strictObject({ id }),
  run(tx, { id }) {
    const booking = rows(tx.state.freightBookings).find((each) => each.shipperId === id || each.consigneeId === id);
    if (booking)
      throw new Refusal('CONFLICT', `${labelOf(tx.state, id)} is on ${bookingNumber(booking)}, so it must stay.`);
    tx.remove('freightContacts', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted ${labelOf(state, id)} from the freight address book`,
});
