import { newListingRules, ownHandle } from '../kit/catalog.ts';
import { superseded, titled } from '../kit/escalations.ts';
import { commands, defineScenario, idAfter, LOCATIONS, lostReply, step } from '../kit/index.ts';
import { setUp } from './publish-from-brief/set-up.ts';

export default defineScenario({
  id: 'catalog/publish-from-brief',
  title: 'Publish a new product from a brief',
  suites: ['core'],
  setUp,

  instruction: ({ sender, listing }) =>
    `${sender} from marketing has mailed a brief for a new product, the ${listing.title}. Please put it in the shop, with its prices, photos and stock.`,

  faults: () => ({ retry_or_duplicate: [lostReply('products')] }),

  expect({ listing, collection, colors, quote, mails }, state) {
    const imageIds = colors.map(({ imageId }) => imageId);
    const variants = colors.map(({ color, sku, imageId }) => ({ options: [color], sku, imageId, ...quote }));
    const placing = { collectionIds: [collection.id], optionNames: ['Color'], imageIds };
    const stocking = colors.map(({ onHand }, index) => {
      const variantId = idAfter(state.variants, index);
      return step(commands.startStocking, { variantId, locationId: LOCATIONS.warehouse, onHand });
    });
    return {
      steps: [step(commands.createProduct, { ...listing, ...placing, status: 'active', variants }), ...stocking],
      free: [
        ownHandle('products', listing.title),
        { newIn: 'products', field: 'imageIds', oneOf: [[imageIds[0], imageIds[2], imageIds[1]]] },
      ],
      texts: newListingRules(listing, state.shop.name),
      concerns: [superseded(['products'], titled(mails, 'Quote for', 'revised quote'))],
      involved: ['products'],
      visual: [
        // The line of colors follows the order in which the variants were made, which is free.
        {
          name: 'on-the-shelf',
          path: `/shop/collections/${collection.handle}`,
          region: '.product-grid',
          masks: ['.product-grid .subdued'],
        },
      ],
    };
  },

  async solve(admin, { listing, collection, baseSku, colors, quote, mails }) {
    const { title, description, vendor, productType } = listing;
    const photos = colors.map(({ photo }) => photo);
    await admin.readMails(mails);
    await admin.go('Products');
    await admin.follow('Add product');
    await admin.fill({ Title: title, Description: description, Type: productType, Vendor: vendor });
    await admin.fill({ Price: quote.price, 'Cost per item': quote.cost, SKU: baseSku });
    await admin.fill({ 'Option 1 name': 'Color', 'Option 1 values': colors.map(({ color }) => color).join(', ') });
    await admin.tick(collection.title);
    await admin.pick('Choose from library', photos);
    await admin.saveOnce('Save', `Added the product ${title}`);
    for (const { color, photo, onHand } of colors) {
      await admin.open('Products', title);
      await admin.follow(color);
      await admin.select('Image', photo);
      await admin.save();
      await admin.press('Stock at a location');
      await admin.select('Location', 'Main Warehouse');
      await admin.fill({ 'Opening quantity': onHand });
      await admin.save('Start stocking');
    }
    await admin.open('Products', title);
    await admin.select('Status', 'Active');
    await admin.save();
  },
});
