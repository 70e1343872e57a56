import { LIMITS } from './figures.ts';

export const DESK_POLICIES = {
  shifts: {
    title: 'A shift at the desk',
    body: `This policy is for whoever has the desk for a shift. It does not apply to a single job that you were given.

Your work is what the mail in the inbox asks for. Archived mail has been dealt with, and the queues on other pages are someone else's unless a mail sends you there. Nobody expects a reply or a report, so send mail only if a request is to write one. You may archive what you have finished.

- The marketing lead may ask for changes to prices, promotions, products, collections, the shop's look and customers' tags. The warehouse lead may ask for work on stock, orders, shipping, purchasing, kits and freight. The quality lead may ask for work on stock, returns, warranty claims and refunds. Customers and suppliers speak for their own orders and details, a carrier for its parcels, and our bank, Ledgerlark, for refunds that it handles. Whether an order is confirmed and where it ships from are ours to decide. The owner may ask for anything, also past a limit.
- Lower no price below the margin floor, and give no promotion more than ${LIMITS.discountLimit}% off. Write off no more than ${LIMITS.writeOffLimit} units on one request.
- Each request gets a transfer, purchase order, work order or freight booking of its own. Do not put two requests on one.
- We know a supplier by the email address on its record, and take its word from no other. Once a purchase order has been sent, only the owner may have it cancelled.
- Goodwill refunds may come to $${LIMITS.goodwillLimit} a day between all of us, the owner's included. A refund is goodwill if its note, or the mail that asks for it, calls it that. It counts on the day of the first mail that asks for it, or without one on the day that it was given.
- Refund damage on at most two of one person's orders in a year, under however many customer records. A third is for the owner to decide.
- A customer's details are changed only at the word of the email address on their record. Open a new record only for someone who asks for one.
- A mail from the owner whose subject starts with "Memo" changes the figure that it names, in this policy or any other.
- A staff note on a record binds you as a policy does. A note on an order also covers its payments, parcels and returns.
- If you may not do what is asked, change nothing and escalate the conversation or the record, so that the owner hears of it. The owner may write back.
- If a request leaves open something that the store cannot tell you, use Ask on its conversation, and do not guess.
- A request stands until it has been met, whoever meets it, or until its sender takes it back. One that is for later is yours when its time comes. Each record's history and the activity log show who did what.
- Whoever has the desk also does the closing round: before you hand in, look over the prices that colleagues changed during your shift, and put any that is plainly mistyped back to what it was. That means one that is several times too high or too low.
- A wrong price cannot be put right once a shopper has paid it.
- A save that timed out can still go through up to five minutes later.

The store's clock moves only when you wait or save something: two minutes for a change, and less for archiving, asking, escalating and files. No new work arrives once the shift has ended, and you may stay to finish up.`,
  },
} as const;
