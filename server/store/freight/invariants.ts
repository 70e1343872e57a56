import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';

export const freightInvariants: Invariants = {
  freightBookings: ({ shipperId, consigneeId, departsOn, arrivesOn, status, cancellationFee }, state) => ({
    'its shipper and its consignee exist, and differ':
      shipperId !== consigneeId && [shipperId, consigneeId].every((id) => find(state.freightContacts, id)),
    'it arrives after it departs': arrivesOn > departsOn,
    'it has a cancellation fee just when it is cancelled': (cancellationFee !== null) === (status === 'cancelled'),
  }),
};
