import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { PARTIES } from './records.ts';

export const freightInvariants: Invariants = {
  freightBookings: (booking, state) => ({
    'its shipper and its consignee are at the two ends of its route': PARTIES.every(
      ([party, end]) => find(state.freightContacts, booking[party])?.city === booking[end],
    ),
    'it arrives after it departs': booking.arrivesOn > booking.departsOn,
    'it has a cancellation fee just when it is cancelled':
      (booking.cancellationFee !== null) === (booking.status === 'cancelled'),
  }),
};
