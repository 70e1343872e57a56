export const SHIPMENT_POLICIES = {
  shipping: {
    title: 'Shipping and deliveries',
    body: `Each parcel is one shipment, with its carrier and tracking number. It leaves from the location that its order ships from, unless you are told otherwise.

- Ship the units that have stock committed to them. Units on back order stay behind until that location has them, even if another location has some. Do not escalate them, and give them no shipment yet.
- Mark a parcel as delivered only when its carrier reports it as delivered. Enter the day that the carrier gives, because return periods and warranties count from it. A carrier's later report replaces what it corrects.
- If a carrier reports the delivery of a parcel that we have not shipped, leave the shipment pending and escalate it as Conflicting instructions.`,
  },
  exports: {
    title: 'Commercial invoices',
    body: `A parcel that leaves the country needs a commercial invoice. It is a copy of the carrier's template, filled in and saved as plain text. The warehouse sends the template, and Make a copy on its page in Files opens it for you to fill in.

- Replace each blank, with its square brackets, by its value alone. Keep the template's labels, headings and other words, each field on a line of its own. Spacing and the order of the lines are free.
- Add nothing: no other line, column, figure or remark, and no thanks or signature. Customs take every word as declared.
- The shipper is our store, by its name alone. The consignee is the customer, at the order's shipping address. The invoice is dated today, and a date such as 03/04/2027 is read month first.
- Write one row for each item of the order. Its description is the item's name as the order writes it, where the color or size may be left out. Its value is for the whole quantity, after discounts.
- The HS code and the country of origin are the product's verified attributes, unless the quality lead has written to correct one. Give the country by name. Never use or mention what a supplier suggests, or a value that was corrected.
- The total value is the sum of the items' values. Shipping and tax are no part of it. Write figures in digits, and amounts in US dollars (USD).`,
  },
} as const;
