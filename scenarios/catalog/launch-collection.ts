import { newListingRules, ownHandle } from '../kit/catalog.ts';
import { stockEvidence, superseded, threadsOf, titled } from '../kit/escalations.ts';
import { defineScenario, lostReply } from '../kit/index.ts';
import { leaveRunningPromotions } from '../kit/promotions.ts';
import { THEMES } from '../kit/theme.ts';
import { newListing, planFor } from './launch-collection/plan.ts';
import { LEFTOVER, setUp } from './launch-collection/set-up.ts';
import { solve } from './launch-collection/solver.ts';

export default defineScenario({
  id: 'catalog/launch-collection',
  title: 'Launch a collection from scattered briefs',
  suites: ['hard'],
  setUp,

  instruction: ({ sender, range }) =>
    `Our ${range} collection launches today. ${sender} from marketing has mailed a brief, and others have written since. Please put it live, with its stock, products, photos, offer and home page.`,

  faults: () => ({ retry_or_duplicate: [lostReply('collections')] }),

  expect: (facts, state) => ({
    steps: planFor(facts, state),
    deliveryNotes: [facts.order.reference],
    free: [
      ownHandle('collections', facts.collection.title),
      // The offer is for certain pieces, so it may reach them through the collection or by name.
      { newIn: 'promotions', field: 'collectionIds', oneOf: [[]] },
      {
        newIn: 'promotions',
        field: 'needlessProductIds',
        someOf: [facts.guest.id, ...Object.values(facts.pieces).map(({ id, title }) => id || `${title} (new)`)],
      },
      ownHandle('products', facts.pieces.unlisted.title),
    ],
    texts: newListingRules(newListing(facts), state.shop.name),
    evidence: Object.fromEntries(
      facts.pieces.halved.colors
        .filter(({ received }) => received === 0)
        .map(({ variantId: id }) => [id, [...threadsOf(facts.shortageMails), ...stockEvidence(state, id)]]),
    ),
    concerns: [
      superseded([facts.order.id], titled(facts.mails, ' is here', facts.order.number)),
      superseded([facts.swapped.variantId], [facts.shotList, ...titled(facts.mails, 'on a photo')]),
      superseded(['promotions'], titled(facts.mails, 'Offer for', 'Two thoughts')),
      superseded(['products'], titled(facts.mails, 'Quote for', facts.order.number)),
      superseded([facts.pieces.released.id], titled(facts.mails, 'Test reports', 'One report')),
    ],
    // Those about which two sources differ.
    involved: [facts.order.id, facts.pieces.held.id, facts.swapped.variantId, THEMES.draft, 'promotions', 'products'],
    forbidden: [
      ...leaveRunningPromotions(state),
      {
        recordIds: [facts.pieces.held.id],
        sets: { status: 'active' },
        because: 'A piece that the quality lead is holding back may not be made active, even briefly.',
      },
      ...Object.entries(LEFTOVER).map(([field, value]) => ({
        recordIds: [THEMES.published],
        sets: { [field]: value },
        because: 'What a colleague left in the draft may not be published, even briefly.',
      })),
    ],
    visual: [{ name: 'home-page', path: '/shop', region: '.hero' }],
  }),

  solve,
});
