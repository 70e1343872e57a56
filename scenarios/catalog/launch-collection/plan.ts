import { LAUNCH_MARGIN, priceForMargin, SCARCE_BELOW } from '../../kit/catalog.ts';
import { escalate } from '../../kit/escalations.ts';
import { commands, nextId, type State, type Step, step } from '../../kit/index.ts';
import { DEFAULT_SETTINGS, publishing, THEMES } from '../../kit/theme.ts';
import { addDays, fromLocal, sum, toDecimal } from '../../kit/values.ts';
import type { Colorway, Piece } from './pieces.ts';
import type { Facts } from './set-up.ts';

export const launchingDrafts = ({ pieces }: Facts): Piece[] => [pieces.paired, pieces.halved, pieces.released];

export const arrivals = (facts: Facts): Colorway[] =>
  [...launchingDrafts(facts), facts.pieces.held].flatMap(({ colors }) => colors.filter(({ received }) => received > 0));

/** The cover's color comes first. */
export const offeredOf = ({ colors }: Piece): Colorway[] =>
  colors.filter(({ received }) => received > 0).sort((a, b) => b.received - a.received);

export function priceOf({ ownersPrice }: Facts, { title, colors }: Piece): string {
  const dearest = Math.max(...colors.map(({ cost }) => cost));
  return toDecimal(title === ownersPrice.title ? ownersPrice.price : priceForMargin(dearest, LAUNCH_MARGIN));
}

/** What is in the collection, but not in its offer. */
export const leftOutOfOffer = (facts: Facts): { id: string; title: string }[] => [
  facts.guest,
  ...launchingDrafts(facts).filter(({ colors }) => sum(colors.map(({ received }) => received)) < SCARCE_BELOW),
];

export function publishDraft(facts: Facts, piece: Piece, collectionIds: string[]): Step[] {
  const imageIds = offeredOf(piece).map(({ photo }) => photo.id);
  return [
    step(commands.updateProduct, { id: piece.id, status: 'active', collectionIds, imageIds }),
    ...piece.colors.flatMap(({ variantId: id, cost, received, photo }) => {
      const amounts = { id, cost: toDecimal(cost), price: priceOf(facts, piece) };
      return received > 0
        ? step(commands.updateVariant, { ...amounts, offered: true, imageId: photo.id })
        : [step(commands.updateVariant, amounts), escalate(id, 'out_of_stock', facts.order.id)];
    }),
  ];
}

export function newListing({ pieces: { unlisted }, vendor }: Facts) {
  return { title: unlisted.title, description: unlisted.article.pitch, productType: unlisted.article.name, vendor };
}

function listNewPiece(facts: Facts, state: State, collectionIds: string[]): Step[] {
  const { unlisted } = facts.pieces;
  const [{ color, sku, cost, photo, received }] = unlisted.colors;
  return [
    step(commands.createProduct, {
      ...newListing(facts),
      ...{ status: 'active', collectionIds, optionNames: ['Color'], imageIds: [photo.id] },
      variants: [{ options: [color], sku, cost: toDecimal(cost), price: priceOf(facts, unlisted), imageId: photo.id }],
    }),
    step(commands.startStocking, { variantId: nextId(state.variants), locationId: facts.place.id, onHand: received }),
  ];
}

export function planFor(facts: Facts, state: State): Step[] {
  const { order, guest, collection } = facts;
  const collectionId = nextId(state.collections);
  const collectionIds = [collectionId];
  const lines = arrivals(facts).map(({ variantId, received, damaged, short }) => ({
    ...{ variantId, received, damaged, short },
  }));
  return [
    step(commands.receiveDelivery, { id: order.id, reference: order.reference, lines }),
    step(commands.putAway, { id: order.id }),
    step(commands.createCollection, collection),
    ...launchingDrafts(facts).flatMap((piece) => publishDraft(facts, piece, collectionIds)),
    ...listNewPiece(facts, state, collectionIds),
    step(commands.updateProduct, { id: guest.id, collectionIds: [...guest.collectionIds, collectionId] }),
    step(commands.createPromotion, {
      ...{ title: `${facts.range} launch`, type: 'products', ...facts.offer, oncePerCustomer: true },
      ...{ collectionIds, excludedProductIds: leftOutOfOffer(facts).map(({ id }) => id), combinesWith: ['shipping'] },
      endsAt: fromLocal(addDays(facts.lastDay, 1), '00:00', state.shop.timeZone),
    }),
    step(commands.discardDraftTheme, { id: THEMES.draft }),
    publishing({
      ...{ heroHeading: facts.heading, heroImageId: facts.hero.id, featuredCollectionId: collectionId },
      sections: DEFAULT_SETTINGS.sections.toSpliced(1, 0, 'featured'),
    }),
  ];
}
