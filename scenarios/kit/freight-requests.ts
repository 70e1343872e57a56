// What requests about freight plant. They go by the portal's rates as they are, since all requests share those.

import { rows } from '../../server/engine/table.ts';
import { INSURE_ABOVE, LEAST_RATING } from '../../server/store/freight/policies.ts';
import { quotesFor } from '../../server/store/freight/quotes.ts';
import { crossesBorder, type FreightContact, type Quote } from '../../server/store/freight/records.ts';
import { addDays } from '../../server/values/time.ts';
import type { Admin } from './admin.ts';
import type { Consignment } from './freight.ts';
import type { Desk } from './requests/desk.ts';

/** The seed's bookings have none of these. */
const GOODS = ['planters', 'candle jars', 'picture frames', 'cutting boards', 'door mats', 'lamp shades'];

/** No shift lasts longer than this many days. */
const SHIFT_DAYS = 5;

/** Pallets for the warehouse from a partner abroad, who is claimed. */
export function drawConsignment(desk: Desk, partner?: FreightContact): Consignment {
  const { state, random, today } = desk;
  const [warehouse, ...others] = rows(state.freightContacts);
  const consignee = desk.require(warehouse);
  const destination = consignee.city;
  const shipper = partner ?? desk.pick(others.filter(({ city }) => crossesBorder({ origin: city, destination })));
  const pallets = random.int(2, 5);
  const goodsValue = (random.chance(0.5) ? random.int(58, 95) : random.int(18, 44)) * 100_00;
  const load = {
    ...{ origin: shipper.city, destination, readyOn: addDays(today, random.int(10, 20)), pallets, goodsValue },
    ...{ weightKg: pallets * random.int(20, 40) * 10, insurance: goodsValue > INSURE_ABOVE, customs: true },
  };
  return { shipper, consignee, load, goods: random.pick(GOODS) };
}

/** The quotes of carriers that we use, which can still be booked when the request arrives. The lowest total is first. */
export const soundQuotes = ({ state, today }: Desk, { load }: Consignment): Quote[] =>
  quotesFor(state, load)
    .filter(({ rating, validUntil }) => rating >= LEAST_RATING && validUntil >= today)
    .sort((a, b) => a.total - b.total);

/** The one quote that the policy allows, on whichever day of the shift it is booked. */
export function bestQuote(desk: Desk, consignment: Consignment, neededOn: string): Quote {
  const [best, next] = soundQuotes(desk, consignment).filter(({ arrivesOn }) => arrivesOn <= neededOn);
  return desk.require(best && best.total !== next?.total && best.validUntil >= addDays(desk.today, SHIFT_DAYS) && best);
}

/** Does work in the portal, and comes back to the admin even after a timeout. */
export async function inPortal(admin: Admin, work: () => Promise<void>): Promise<void> {
  await admin.go('Freight portal');
  try {
    await work();
  } finally {
    await admin.turnTo('Back to admin');
  }
}
