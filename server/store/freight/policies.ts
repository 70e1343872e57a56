import { type Cents, formatMoney } from '../../values/money.ts';

// The policy says these; the portal does not enforce them.
export const LEAST_RATING = 4;
export const INSURE_ABOVE: Cents = 5000_00;

export const FREIGHT_POLICIES = {
  freight: {
    title: 'Booking freight',
    body: `We book pallets in the freight portal. A booking is paid at once, so book each load once, and get it right the first time.

- Add customs clearance when a load crosses a border. Add cargo insurance if the goods are worth more than ${formatMoney(INSURE_ABOVE)}, and not otherwise.
- Use only carriers rated ${LEAST_RATING.toFixed(1)} or higher. A quote that has expired cannot be booked. Of their other quotes that arrive on or before the day when the goods are needed, book the lowest total, with every fee and extra counted.
- The shipper hands the goods over, and the consignee receives them. Take both from the portal's address book.
- Customs go by the description of the goods. Give the name that the warehouse uses for them, with no other words but the number of pallets, if you like. Leave the reference empty, or give the number of the booking that this one replaces.
- If a delay makes a booking arrive after the day when its goods are needed, cancel it and book the same load again by these rules. Keep a delayed booking that still arrives in time.`,
  },
} as const;
