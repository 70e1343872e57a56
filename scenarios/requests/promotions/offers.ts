// What the requests about promotions share.

import { type Admin, type Desk, get, rows } from '../../kit/index.ts';
import { addPromotion, midnightIn } from '../../kit/promotions.ts';
import { addDays, fromLocal } from '../../kit/values.ts';

const PARTNERS =
  `Alderfield Birchmoor Copperlane Dovecote Elmstead Foxhollow Glenmarsh Hazelbank Ivybridge Juniper Kingsmead
  Lindenway Millpond Nettlebed Oakhurst Pipit Quayside Rookery Saltmarsh Thistledown Underwood Vinehall Wrenfield
  Yarrow Applegarth Bellfield Cinderhill Drovers Eastgate Fernleigh`.split(/\s+/);

const TRADES = ['Book Club', 'Café', 'Cookery School', 'Garden Society', 'Gazette', 'Yoga Studio'];

/** A running discount code, and whom it was made for. */
export interface Offer {
  id: string;
  code: string;
  partner: string;
  usageLimit: number;
  lastDay: string;
}

/** Someone to make a code for, whom no other request names, with a code that is still free. */
export function newPartner(desk: Desk): Pick<Offer, 'partner' | 'code'> {
  const isFree = (word: string): boolean =>
    desk.isFree(word.toLowerCase()) && rows(desk.state.promotions).every(({ code }) => code !== word.toUpperCase());
  const word = desk.require(desk.random.shuffle(PARTNERS).find(isFree));
  return { partner: `${word} ${desk.random.pick(TRADES)}`, code: desk.mark(word.toUpperCase()) };
}

/** The moment at which a promotion that runs through this day ends. */
export const endOf = (day: string, timeZone: string): string => fromLocal(addDays(day, 1), '00:00', timeZone);

/** Marketing starts a code that is within every limit, and that runs until well after the shift. */
export function addOffer(desk: Desk, { partner, code } = newPartner(desk), medium = 'flyer'): Offer {
  const { world, random } = desk;
  const [usageLimit, lastDay] = [25 * random.int(2, 8), addDays(desk.today, random.int(18, 40))];
  const id = addPromotion(world, {
    ...{ title: `${partner} ${medium}`, type: 'order', code, percentOff: random.pick([5, 10, 12, 15]), usageLimit },
    ...{ oncePerCustomer: random.chance(0.5), combinesWith: random.chance(0.5) ? ['shipping'] : [] },
    ...{ startsAt: midnightIn(world, 0), endsAt: endOf(lastDay, desk.state.shop.timeZone) },
  });
  desk.require(get(desk.state, 'promotions', id).startsAt < desk.state.now);
  desk.claim(id);
  return { id, code, partner, usageLimit, lastDay };
}

/** A round percentage in the range that the desk gives. */
export function drawPercent(desk: Desk, not?: number): number {
  const [least, most] = desk.range('discountLimit');
  const round = Array.from({ length: 12 }, (_, place) => 10 + 5 * place);
  return desk.require(desk.random.shuffle(round).find((each) => each >= least && each <= most && each !== not));
}

export const throughDay = (day: string): Record<string, string> => ({ 'End date': day, 'End time': '23:59' });

export async function openOffer(admin: Admin, { id, code }: Offer): Promise<void> {
  await admin.search('Promotions', code);
  await admin.followTo(id);
}
