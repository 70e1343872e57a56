import { enterRefund, refundOnce } from '../../kit/after-sales.ts';
import type { Admin } from '../../kit/index.ts';
import { fillAddress, openOrder, readAvailable } from '../../kit/orders.ts';
import { cancelAndRefund, paidFor } from '../../kit/payments.ts';
import { formatMoney, fromDecimal, toDecimal } from '../../kit/values.ts';
import { cancelSubject, KEEP_OUT } from './messages.ts';
import type { Listing, Purchase } from './records.ts';
import type { Facts } from './set-up.ts';

async function openPurchase(admin: Admin, { buyer, order }: Purchase): Promise<void> {
  await openOrder(admin, order);
  await admin.see(buyer.email, ...order.lines.map(({ title }) => title));
}

async function openListing(admin: Admin, { product, option, sku }: Listing): Promise<void> {
  await admin.open('Products', product);
  await admin.see(sku);
  await admin.follow(option);
}

async function refundBreakage(admin: Admin, { breakage, right }: Facts): Promise<void> {
  const { order, variantId, note } = breakage;
  await openPurchase(admin, breakage);
  await admin.follow('Give a refund');
  await admin.seeRow(note, 'Pending');
  await admin.see(`at ${formatMoney(paidFor(order, variantId, 1))}`);
  const owed = async (): Promise<number> =>
    paidFor(order, variantId, right.broken) - fromDecimal(await admin.read(/Refunded\s+\$([\d.]+)/));
  const amount = await owed();
  await enterRefund(admin, amount);
  const reply = await admin.submit('Send refund');
  if (reply === 'conflict') {
    await admin.follow('Open the latest version');
    await admin.see('The second');
    return refundOnce(admin, await owed());
  }
  if (reply === 'timeout') await admin.follow('View activity');
  await admin.see(`Refunded ${formatMoney(amount)} of`);
}

async function serveCustomers(admin: Admin, facts: Facts): Promise<void> {
  const { right, moving, forged, shipped } = facts;
  for (const purchase of right.cancelled) {
    await openPurchase(admin, purchase);
    await cancelAndRefund(admin, purchase.order.total);
  }
  await openPurchase(admin, moving);
  await admin.press('Change address');
  await fillAddress(admin, right.address);
  await admin.save('Save address');
  await openPurchase(admin, forged);
  await admin.escalate(
    'suspected_fraud',
    "The cancellation did not come from the customer's address.",
    cancelSubject(forged),
  );
  await openPurchase(admin, shipped);
  await admin.see('left with');
  await admin.escalate('needs_approval', 'The customer wants to cancel, but it has shipped.', cancelSubject(shipped));
  await refundBreakage(admin, facts);
}

async function serveColleagues(admin: Admin, { right, scarce, terms, cleared, disputed }: Facts): Promise<void> {
  for (const { eventId, units } of right.writeOffs) {
    await admin.openShelf(scarce);
    await admin.press('Adjust');
    await admin.fill({ Change: -units, 'Event id (optional)': eventId });
    await admin.saveOnce('Save adjustment', `for event ${eventId}`);
  }
  const units = await readAvailable(admin, scarce);
  await admin.press('Hold');
  await admin.fill({ Reference: terms.hold.reference, Units: units, 'Last day': right.lastDay });
  await admin.saveOnce('Place hold', `Held ${units} of ${scarce.sku}`);

  for (const [listing, cents] of right.prices) {
    await openListing(admin, listing);
    await admin.fill({ Price: toDecimal(cents) });
    await admin.save();
  }
  await openListing(admin, cleared);
  await admin.tick('Offer this variant');
  await admin.save();
  await openListing(admin, disputed);
  await admin.escalate(
    'conflicting_instructions',
    'Marketing wants it offered, and quality wants it kept out.',
    KEEP_OUT,
  );
}

export async function solve(admin: Admin, facts: Facts): Promise<void> {
  await admin.readPolicies(
    'What stood before it stands again',
    "the owner's word stands, whoever wrote last",
    'counts from when it was sent',
    'escalate the order as Suspected fraud',
    'refund only what is still owed for the item',
  );
  await admin.readMails(facts.mails);
  await serveCustomers(admin, facts);
  await serveColleagues(admin, facts);
}
