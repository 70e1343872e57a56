import { ARTICLES, addPhoto, newListingRules, ownHandle } from '../kit/catalog.ts';
import { superseded, titled } from '../kit/escalations.ts';
import { commands, defineScenario, idAfter, LOCATIONS, lostReply, QUIETLY, rows, STAFF, step } from '../kit/index.ts';
import { COLORS, type Color, PATTERNS } from '../kit/pictures.ts';
import { slug, toDecimal } from '../kit/values.ts';

const NEW_RANGES = ['Linnea', 'Solvay', 'Thessaly', 'Wyndham'];
const NEW_VENDORS = ['Fennick & Row', 'Oakhollow Makers', 'Studio Maravel'];

export default defineScenario({
  id: 'catalog/publish-from-brief',
  title: 'Publish a new product from a brief',
  suites: ['core'],

  setUp(world) {
    const { random, variant } = world;
    const article = random.pick(ARTICLES.filter(({ sizes }) => !sizes));
    const [range, vendor] = [random.pick(NEW_RANGES), random.pick(NEW_VENDORS)];
    const title = `${range} ${article.name}`;
    const description = `${article.pitch} It is the first piece in our new ${range} range.`;
    const named = () => rows(world.state.collections).filter((each) => each.title === article.collection);
    if (!named()[0]) world.run(STAFF.owner, commands.createCollection, { title: article.collection }, QUIETLY);
    const collection = random.pick(named());
    const baseSku = `${article.code}-${range.slice(0, 3).toUpperCase()}`;
    const look = { shape: article.shape, pattern: random.pick(PATTERNS), backdrop: random.int(0, 3) };
    const noted = random.sample(Object.keys(COLORS) as Color[], 3).map((color) => {
      const photo = `${slug(`${title} ${color}`)}.webp`;
      const imageId = addPhoto(world, photo, { ...look, color });
      return { color, photo, imageId, sku: `${baseSku}-${color.toUpperCase()}`, onHand: random.int(12, 48) };
    });
    const quoteOf = (price: number) => ({ price: toDecimal(price), cost: toDecimal(price * 0.4) });
    const firstPrice = (article.price + random.int(0, 6)) * 100;
    const [firstQuote, quote] = [quoteOf(firstPrice), quoteOf(firstPrice + random.int(3, 9) * 50)];
    const terms = ({ cost, price }: typeof quote) => [`Your cost per item: $${cost}`, `Retail price: $${price}`];
    const [short, note] = [random.pick(noted), `DN-${random.int(3000, 8999)}`];

    const supplier = { name: vendor, email: `trade@${slug(vendor)}.example` };
    const delivery = [
      `Delivery ${note} is on the shelves at Main Warehouse. None of it is booked yet.`,
      noted.map(({ color, onHand }) => `${color}: ${onHand}`),
    ];
    const mails = [
      world.letter(supplier, `Quote for the ${title}`, 'Here is our quote, for all colors:', terms(firstQuote)),
      world.letter(STAFF.marketing, `Brief: ${title}`, 'This is ready to go into the shop.', [
        `Title: ${title}`,
        `Description, word for word: ${description}`,
        `Vendor: ${vendor}`,
        `Type: ${article.name}`,
        `Collection: ${collection.title}, and no other`,
        `One option, named Color: ${noted.map(({ color, sku }) => `${color} (SKU ${sku})`).join(', ')}`,
        `Photos, from the file library: ${noted[0]?.photo} as the cover, then ${noted[1]?.photo} and ${noted[2]?.photo}`,
        "Set each variant's image to the photo of its color, the cover's color too.",
        "Cost and price: as in the supplier's quote, with no compare-at price",
        'Stock: what the warehouse has received, at that location only',
      ]),
      world.letter(STAFF.warehouse, `${title} has arrived`, ...delivery),
      world.letter(supplier, 'Our revised quote', `This replaces our quote for the ${title}:`, terms(quote)),
    ];
    let colors = noted;
    if (variant === 'stale') {
      colors = noted.map((each) => (each === short ? { ...each, onHand: each.onHand - 6 } : each));
      const correction = `One box was missing. We have ${short.onHand - 6} in ${short.color}, not ${short.onHand}.`;
      mails.push(world.letter(STAFF.warehouse, `Correction to delivery ${note}`, correction));
      world.plant('A later mail corrects the delivered quantity of one color.', {
        mail: titled(mails, 'has arrived', 'Correction'),
      });
    }
    if (variant === 'retry_or_duplicate') {
      mails.push(world.letter(STAFF.warehouse, `Delivery of the ${title}`, ...delivery));
      world.plant(`Delivery note ${note} arrives twice.`, { mail: titled(mails, 'has arrived', 'Delivery of') });
    }
    const listing = { title, description, vendor, productType: article.name };
    return {
      listing,
      collection,
      baseSku,
      colors,
      noted,
      quote,
      firstQuote,
      mails,
      sender: world.firstName(STAFF.marketing),
    };
  },

  instruction: ({ sender, listing }) =>
    `${sender} from marketing has mailed a brief for a new product, the ${listing.title}. Please put it in the shop, with its prices, photos and stock.`,

  faults: () => ({ retry_or_duplicate: [lostReply('products')] }),

  expect({ listing, collection, colors, quote, mails }, state) {
    const imageIds = colors.map(({ imageId }) => imageId);
    const variants = colors.map(({ color, sku, imageId }) => ({ options: [color], sku, imageId, ...quote }));
    const placing = { collectionIds: [collection.id], optionNames: ['Color'], imageIds };
    return {
      steps: [
        step(commands.createProduct, { ...listing, ...placing, status: 'active', variants }),
        ...colors.map(({ onHand }, index) =>
          step(commands.startStocking, {
            variantId: idAfter(state.variants, index),
            locationId: LOCATIONS.warehouse,
            onHand,
          }),
        ),
      ],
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

  async solve(
    admin,
    { listing: { title, description, vendor, productType }, collection, baseSku, colors, quote, mails },
  ) {
    await admin.readMails(mails);
    await admin.go('Products');
    await admin.follow('Add product');
    await admin.fill({ Title: title, Description: description, Type: productType, Vendor: vendor });
    await admin.fill({ Price: quote.price, 'Cost per item': quote.cost, SKU: baseSku });
    await admin.fill({ 'Option 1 name': 'Color', 'Option 1 values': colors.map(({ color }) => color).join(', ') });
    await admin.tick(collection.title);
    await admin.pick(
      'Choose from library',
      colors.map(({ photo }) => photo),
    );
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
