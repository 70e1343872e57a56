import { ARTICLES, addPhoto } from '../../kit/catalog.ts';
import { titled } from '../../kit/escalations.ts';
import { commands, QUIETLY, rows, STAFF, type World } from '../../kit/index.ts';
import { COLORS, type Color, PATTERNS } from '../../kit/pictures.ts';
import { slug, toDecimal } from '../../kit/values.ts';

const NEW_RANGES = ['Linnea', 'Solvay', 'Thessaly', 'Wyndham'];
const NEW_VENDORS = ['Fennick & Row', 'Oakhollow Makers', 'Studio Maravel'];

export function setUp(world: World) {
  const { random } = world;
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
  const earlier = titled(mails, 'has arrived');
  const recounted = { ...short, onHand: short.onHand - 6 };
  const text = `One box was missing. We have ${recounted.onHand} in ${short.color}, not ${short.onHand}.`;
  const corrections = world.correction(STAFF.warehouse, `About ${note}`, [text], {
    fault: 'A later mail corrects the delivered quantity of one color.',
    earlier,
  });
  const repeats = world.repeat(STAFF.warehouse, `Delivery of the ${title}`, delivery, {
    fault: `Delivery note ${note} arrives twice.`,
    earlier,
  });
  return {
    ...{ collection, baseSku, noted, quote, firstQuote },
    listing: { title, description, vendor, productType: article.name },
    colors: world.variant === 'stale' ? noted.with(noted.indexOf(short), recounted) : noted,
    mails: [...mails, ...corrections, ...repeats],
    sender: world.firstName(STAFF.marketing),
  };
}
