import { rows } from '../../server/engine/table.ts';
import { problemWithCode } from '../../server/store/orders/placing.ts';
import { promotionsWithCode } from '../../server/store/promotions/lookups.ts';
import { type Basket, priceBasket, type Term, unmetTerm } from '../../server/store/promotions/pricing.ts';
import { describeOffer } from '../../server/store/promotions/queries.ts';
import { CLASS_OF, type Promotion } from '../../server/store/promotions/records.ts';
import type { State } from '../../server/store/state.ts';
import { formatMoney } from '../../server/values/money.ts';
import { listOf, plural } from '../../server/values/text.ts';

/** A promotion's title is for staff only. */
const nameOf = (state: State, offer: Promotion): string =>
  offer.code ? `the code ${offer.code}` : `the offer “${describeOffer(state, offer)}”`;

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

const allows = (one: Promotion, other: Promotion): boolean => one.combinesWith.includes(CLASS_OF[other.type]);

function describeTerm(offer: Promotion, term: Term | undefined): string | undefined {
  const terms: Partial<Record<Term, string>> = {
    products: 'is for other products',
    quantity: `needs at least ${plural(offer.minimumQuantity ?? 1, 'eligible item')}`,
    subtotal: `needs at least ${formatMoney(offer.minimumSubtotal ?? 0)} of eligible items`,
    customer: 'is for certain customers, whom we know by the email given at checkout',
    once: 'can be used only once, and you have used it before',
  };
  return term && terms[term];
}

/** For an offer that would have lowered the price, had it been the only one. */
function whyPassedOver(state: State, offer: Promotion, used: readonly Promotion[]): string {
  const rivals = used.filter((other) => !allows(offer, other) || !allows(other, offer));
  const reason =
    rivals.length > 0
      ? `cannot be combined with ${listOf(rivals.map((each) => nameOf(state, each)))}, which you get instead. That gives you the best price`
      : 'would take nothing more off this order';
  return sentence(`${nameOf(state, offer)} ${reason}`);
}

/** Why each of the basket's codes, and each automatic offer that the shopper could have counted on, is not among `usedIds`. */
export function explainUnusedOffers(state: State, basket: Basket, usedIds: readonly string[]): string[] {
  const used = rows(state.promotions).filter(({ id }) => usedIds.includes(id));
  const ofCodes = (basket.codes ?? []).flatMap((code) => {
    const [offer] = promotionsWithCode(state, code);
    const problem = problemWithCode(state, basket, code);
    if (!offer) return problem ?? [];
    if (!problem) return used.includes(offer) ? [] : whyPassedOver(state, offer, used);
    const term = describeTerm(offer, unmetTerm(state, offer, basket));
    return term ? `${problem} It ${term}.` : problem;
  });
  const ofAutomatic = rows(state.promotions).flatMap((offer) => {
    if (offer.code || used.includes(offer)) return [];
    if (priceBasket(state, basket, [offer]).promotionIds.length > 0) return whyPassedOver(state, offer, used);
    // Until the shopper's email is known, the shop shows its prices with such an offer.
    const isUsedUp = unmetTerm(state, offer, basket) === 'once';
    return isUsedUp ? sentence(`${nameOf(state, offer)} ${describeTerm(offer, 'once')}`) : [];
  });
  return [...ofCodes, ...ofAutomatic];
}
