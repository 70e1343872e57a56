import { find, rows } from '../../engine/table.ts';
import { fold } from '../../values/text.ts';
import { type Instant, later, MINUTE, toLocal } from '../../values/time.ts';
import type { Product } from '../catalog/records.ts';
import { hasPolicy } from '../office/lookups.ts';
import type { State } from '../state.ts';
import { covers } from './lookups.ts';
import { PROMOTION_POLICIES } from './policies.ts';
import type { Promotion } from './records.ts';

const hasEnded = ({ endsAt }: Promotion, { now }: State): boolean => endsAt !== null && endsAt <= now;

const minuteOf = (at: Instant): Instant => later(at, -(Date.parse(at) % MINUTE));

const isBeforeToday = (at: Instant, { now, shop }: State): boolean =>
  toLocal(at, shop.timeZone).date < toLocal(now, shop.timeZone).date;

/** The admin takes no seconds, so an end at the current minute may come just before a use in that minute. */
function isEndBackdated({ id, endsAt }: Promotion, state: State, start: State): boolean {
  if (endsAt === null) return false;
  const isCurrent = endsAt >= minuteOf(start.now);
  return (
    isBeforeToday(endsAt, start) ||
    rows(state.orders).some(
      ({ promotionIds, createdAt }) =>
        promotionIds.includes(id) && (isCurrent ? minuteOf(createdAt) : createdAt) > endsAt,
    )
  );
}

/** What it covers today, and what decides that once a draft is published or a collection changes. */
function reachOf(offer: Promotion, state: State): Record<string, readonly string[]> {
  const idsOf = (test: (product: Product) => boolean): string[] =>
    rows(state.products).flatMap((each) => (test(each) ? each.id : []));
  const unrestricted = { ...offer, excludedProductIds: [] };
  return {
    collectionIds: offer.collectionIds,
    eligibleProductIds: idsOf((each) => covers(offer, each)),
    needlessProductIds: idsOf(
      (each) =>
        (offer.excludedProductIds.includes(each.id) && !covers(unrestricted, each)) ||
        (offer.productIds.includes(each.id) && offer.collectionIds.some((id) => each.collectionIds.includes(id))),
    ),
  };
}

const activeIn = (offer: Promotion, state: State): string[] =>
  rows(state.products).flatMap((each) => (each.status === 'active' && covers(offer, each) ? each.id : []));

/** A promotion is its terms: whom it reaches and when, however that was entered. */
export function promotionTerms(offer: Promotion, state: State, start: State): Record<string, unknown> {
  const { collectionIds: _collections, productIds: _products, excludedProductIds: _excluded, ...terms } = offer;
  const { startsAt, endsAt } = offer;
  const isStrict = hasPolicy(start, PROMOTION_POLICIES.promotionTerms);
  const endsWithTheDay = endsAt !== null && toLocal(endsAt, state.shop.timeZone).time === '23:59';
  const original = find(start.promotions, offer.id);
  // "Now" is another second for each order of work, so whatever has come to pass today counts as the job's start.
  const startedNow = !original && startsAt <= state.now && !(isStrict && isBeforeToday(startsAt, start));
  const endedNow =
    hasEnded(offer, state) &&
    !(original && hasEnded(original, start)) &&
    !(isStrict && isEndBackdated(offer, state, start));
  return {
    ...terms,
    startsAt: startedNow ? start.now : startsAt,
    ...(isStrict ? reachOf(offer, state) : { eligibleProductIds: activeIn(offer, state) }),
    endsAt: endedNow ? start.now : endsWithTheDay ? later(minuteOf(endsAt), MINUTE) : endsAt,
    minimumSubtotal: offer.minimumSubtotal || null,
    minimumQuantity: offer.minimumQuantity === 1 ? null : offer.minimumQuantity,
    customerTag: offer.customerTag && fold(offer.customerTag),
  };
}
