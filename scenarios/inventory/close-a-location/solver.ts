import type { Admin } from '../../kit/index.ts';
import { sendLoad } from '../../kit/inventory.ts';
import { openOrder } from '../../kit/orders.ts';
import { bookDelivery, putAllAway } from '../../kit/purchasing.ts';
import { formatLongDate } from '../../kit/values.ts';
import { decide } from './plan.ts';
import type { Facts } from './set-up.ts';

export const SMALLER_HOLD = 'The customer now wants fewer, so keep only these.';

async function confirm(admin: Admin, button: string, confirmation: string): Promise<void> {
  await admin.press(button);
  await admin.save(confirmation);
}

async function settleDeliveries(admin: Admin, { delivery, van, unsent, site, first }: Facts): Promise<void> {
  await bookDelivery(admin, delivery.name, { ...delivery, counts: [delivery.count] });
  await putAllAway(admin, delivery.name);
  await admin.open('Transfers', van.name);
  if (van.arrived) {
    await admin.press('Receive');
    await admin.fill({ [`Arrived: ${van.good.sku}`]: van.quantity });
    await admin.save('Receive units');
  } else await confirm(admin, 'Cancel transfer', 'Yes, cancel it');
  await admin.go('Purchase orders');
  await admin.follow(unsent.name);
  await admin.see(site.name);
  await admin.follow('Edit');
  await admin.select('Deliver to', first.name);
  await admin.save();
}

/** Returns the units that the big hold had when it was released. */
async function releaseHolds(admin: Admin, { holds, smallerHold }: Facts): Promise<number> {
  let bigUnits = holds.big.quantity;
  for (const { reference, note, expiresOn } of Object.values(holds)) {
    await admin.open('Holds', reference);
    await admin.see(note, formatLongDate(expiresOn));
    await admin.press('Release');
    if ((await admin.submit('Release hold')) !== 'conflict') continue;
    await admin.see(SMALLER_HOLD);
    await admin.follow('Open the latest version');
    await admin.see(`Units ${smallerHold}`);
    bigUnits = smallerHold;
    await confirm(admin, 'Release', 'Release hold');
  }
  return bigUnits;
}

async function writeOff(
  admin: Admin,
  shelf: { sku: string; location: string },
  from: string,
  units: number,
  lost: number,
) {
  await admin.openShelf(shelf);
  await admin.see(`${units} ${from === 'Damaged' ? 'damaged' : 'in quality control'}`);
  await admin.press('Set aside or release');
  await admin.fill({ Units: units });
  await admin.select('From', from);
  await admin.select('To', 'Available');
  await admin.save('Move units');
  await admin.press('Adjust');
  await admin.fill({ Change: -lost });
  await admin.save('Save adjustment');
}

export async function solve(admin: Admin, facts: Facts): Promise<void> {
  const { site, first, second, holds, van, delivery, inspection } = facts;
  await admin.readPolicies(
    'from the lowest number up',
    'has since ordered those units',
    'now has fewer of it available',
  );
  await admin.readMails(facts.mails);
  await admin.search('Inventory', facts.range);
  for (const { variantId, counts } of facts.shelves) {
    await admin.seeRow(first.name, (counts[first.id] ?? 0) - (variantId === van.good.variantId ? van.quantity : 0));
    await admin.seeRow(second.name, counts[second.id] ?? 0);
  }
  await settleDeliveries(admin, facts);

  await openOrder(admin, facts.cancelled);
  await admin.see(facts.cancelled.customer.email);
  await confirm(admin, 'Cancel order', 'Cancel and release stock');
  for (const { number, customer, to } of decide(facts, holds.big.quantity).orders) {
    await admin.go('Orders');
    await admin.follow(`#${number}`);
    await admin.see(site.name, ...(holds.ordered.note.includes(customer.email) ? [holds.ordered.reference] : []));
    await admin.press('Change location');
    await admin.select('Ships from', to.name);
    await admin.save('Move order');
  }

  const { placed, loads } = decide(facts, await releaseHolds(admin, facts));
  for (const { good, to, reference, quantity, expiresOn } of placed) {
    await admin.openShelf({ sku: good.sku, location: to.name });
    await admin.press('Hold');
    await admin.fill({ Reference: reference, Units: quantity, 'Last day': expiresOn });
    await admin.saveOnce('Place hold', `for ${reference}`);
  }

  const { sku, damaged } = delivery.count;
  const { passed, failed } = inspection;
  await writeOff(admin, { sku, location: site.name }, 'Damaged', damaged, damaged);
  await writeOff(admin, { sku: inspection.sku, location: site.name }, 'Quality control', passed + failed, failed);
  for (const load of loads) await sendLoad(admin, load);
  await admin.go('Inventory');
  await admin.follow('Locations');
  await admin.follow(site.name);
  await confirm(admin, 'Close location', 'Yes, close it');
}
