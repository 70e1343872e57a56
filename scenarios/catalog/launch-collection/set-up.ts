import { LAUNCH_MARGIN, priceForMargin } from '../../kit/catalog.ts';
import { commands, type Letter, LOCATIONS, labelOf, STAFF, type World } from '../../kit/index.ts';
import { camera, NEW_RANGES, type Shot } from '../../kit/pictures.ts';
import { addSupplier, raisePurchase } from '../../kit/purchasing.ts';
import { mailSheet } from '../../kit/sheets.ts';
import { sceneOf, THEMES } from '../../kit/theme.ts';
import { addDays, compareText, formatLongDate, formatMoney, listOf, slug, toDecimal } from '../../kit/values.ts';
import { addPieces, type Colorway, type Pieces } from './pieces.ts';

const VENDORS = ['Brackwater Studio', 'Ember & Lath', 'Harrowgill Makers'];
const HEADINGS = ['Meet', 'Make room for', 'Come home to'];

/** What a colleague left in the theme's draft. */
export const LEFTOVER = { announcement: 'Clearance: everything must go', storyHeading: 'Last chance' };

const byName = (shots: readonly string[][]): string[][] => shots.toSorted(([a = ''], [b = '']) => compareText(a, b));

/** The shot list approves the wrong take of one color, and a later mail swaps it. */
function mailShots(world: World, range: string, pieces: Pieces) {
  const { random } = world;
  const shoot = camera(world, 'DSC');
  const scenes = random
    .shuffle([0, 1])
    .map((room) => shoot(sceneOf(room, ['vase', 'Blue', 39], ['mug', 'Yellow', 61])));
  const [hero, otherHero] = random.shuffle(scenes) as [Shot, Shot];
  const swapped = random.pick([...pieces.paired.colors, pieces.released.colors[0]]);
  const takes = (subject: string, approved: Shot, rejected: Shot): string[][] => [
    [approved.name, subject, 'Approved'],
    [rejected.name, subject, 'Rejected'],
  ];
  const shots = byName([
    ...takes('Home page', hero, otherHero),
    ...Object.values(pieces)
      .flatMap(({ colors }) => colors)
      .flatMap(({ sku, photo, otherTake }) =>
        sku === swapped.sku ? takes(sku, otherTake, photo) : takes(sku, photo, otherTake),
      ),
  ]);
  const body = 'The photos are all in the file library. The attached list has my verdict on each.';
  const mail = { from: STAFF.marketing, subject: `${range} shoot`, body };
  const shotList = mailSheet(world, mail, 'shot-list.csv', [['File', 'Subject', 'Verdict'], ...shots]);
  return { hero, swapped, shotList };
}

function countOf({ sku, received, damaged }: Colorway): string {
  if (received === 0) return `${sku}: none`;
  return `${sku}: ${received + damaged} in the boxes, ${damaged > 0 ? `${damaged} of them` : 'none'} damaged`;
}

/** The recount of the `stale` variant, which gives the piece with two colors another cover. */
function recounted(pieces: Pieces): { pieces: Pieces; cracked: Colorway } {
  const colors = pieces.paired.colors.map((each) =>
    each.short > 0 ? { ...each, received: each.received - 4, damaged: 4 } : each,
  ) as Pieces['paired']['colors'];
  const cracked = colors.find(({ short }) => short > 0) as Colorway;
  return { pieces: { ...pieces, paired: { ...pieces.paired, colors } }, cracked };
}

export function setUp(world: World) {
  const { random, variant } = world;
  const guest = random.pick(world.plainProducts());
  const [names, vendor] = [random.pick(NEW_RANGES), random.pick(VENDORS)];
  const { range } = names;
  const counted = addPieces(world, names, vendor);
  const { paired, halved, released, held, unlisted } = counted;
  const drafts = random.shuffle([paired, halved, released, held]);
  const ordered = drafts.flatMap(({ colors }) => colors);
  const [extra] = unlisted.colors;

  const lines = ordered.map((each) => ({
    ...{ variantId: each.variantId, quantity: each.ordered, unitCost: toDecimal(each.cost) },
  }));
  const supplierId = addSupplier(world, { name: vendor });
  const orderId = raisePurchase(world, { supplierId, locationId: LOCATIONS.warehouse, lines }, 'sent');
  const order = { id: orderId, number: labelOf(world.state, orderId), reference: `DN-${random.int(50_000, 89_999)}` };
  world.run(STAFF.marketing, commands.updateTheme, { id: THEMES.draft, ...LEFTOVER });

  const placeId = random.pick([LOCATIONS.shop, LOCATIONS.depot]);
  const place = { id: placeId, name: labelOf(world.state, placeId) };
  const collection = { title: `${range} Collection`, description: `New pieces from ${vendor}, and one old friend.` };
  const heading = `${random.pick(HEADINGS)} ${range}`;
  const percentOff = random.pick([10, 12, 15]);
  const offer = { code: `HELLO${names.rangeCode}`, percentOff, usageLimit: random.int(8, 30) * 10 };
  const [askedPercent, lastDay] = [percentOff + random.pick([5, 10]), addDays(world.today, random.int(9, 16))];
  const priced = random.pick([released, unlisted]);
  const ownersPrice = { title: priced.title, price: priceForMargin(priced.colors[0].cost, LAUNCH_MARGIN) + 305 };
  const firstQuote = extra.cost - random.int(50, 90);

  const supplier = { name: vendor, email: `trade@${slug(vendor)}.example` };
  const quotes = [
    ...ordered.map(({ sku, cost }) => `${sku}: ${formatMoney(cost + 60)}`),
    `${extra.sku}: ${formatMoney(firstQuote)}`,
  ];
  const count = [
    `Delivery ${order.reference} has come, for ${order.number}. Nothing is booked yet. Our count:`,
    ordered.map(countOf),
    `The maker also left ${extra.received} of ${extra.sku} at ${place.name}, all sound. They are on no order, and we are keeping them.`,
  ];
  const cancelled = paired.colors.find(({ short }) => short > 0) as Colorway;
  const holds = random.shuffle([held, released]).map(({ title }) => title);
  const early = [
    world.letter(supplier, `Quote for ${range}`, 'Our prices for one unit, before any discount on your order:', quotes),
    world.letter(STAFF.marketing, `Brief: ${range} launch`, 'This is ready to launch, in every color.', [
      `New collection: ${collection.title}`,
      `Its description: ${collection.description}`,
      `New pieces, which I have drafted: ${listOf(drafts.map(({ title }) => title))}`,
      `One more new piece, which I have not: ${unlisted.title}`,
      `From the present catalog: ${guest.title}`,
      `Heading for the home page: ${heading}`,
    ]),
    world.letter(STAFF.quality, 'Test reports missing', `Hold back the ${listOf(holds, 'and the')} until I say so.`),
    world.letter(STAFF.marketing, `The ${unlisted.title}`, 'Here is what its listing needs:', [
      `Description: ${unlisted.article.pitch}`,
      `Vendor: ${vendor}`,
      `Type: ${unlisted.article.name}`,
      `One option, named Color: ${extra.color} (SKU ${extra.sku})`,
    ]),
    world.letter(STAFF.marketing, `Offer for ${range}`, 'For the launch:', [
      `${askedPercent}% off with the code ${offer.code}, through ${formatLongDate(lastDay)}`,
      'One use for each customer',
      'It combines with shipping discounts, and with nothing else',
    ]),
  ];
  const photos = mailShots(world, range, counted);
  const late = [
    world.letter(STAFF.warehouse, `${range} is here`, ...count),
    world.letter(
      STAFF.owner,
      'Two thoughts on the launch',
      `${askedPercent}% is too much. Make it ${percentOff}%, and allow ${offer.usageLimit} uses in all.`,
      `Sell the ${priced.title} at ${formatMoney(ownersPrice.price)}. The others can have the usual launch price.`,
    ),
    world.letter(
      supplier,
      `About ${order.number}`,
      `The ${cancelled.short} of ${cancelled.sku} that are missing will not come. All of ${halved.colors[1]?.sku} will follow next month.`,
      `We must also revise our quote for ${extra.sku}, the units that we left with you included: it is ${formatMoney(extra.cost)} a unit.`,
    ),
    world.letter(STAFF.quality, 'One report is in', `The ${released.title} has passed, and may go on sale.`),
    world.letter(
      STAFF.marketing,
      'Second thoughts on a photo',
      `${photos.swapped.otherTake.name} is too dark after all. I approve the other take in its place.`,
    ),
  ];

  const [brief, arrival, delay] = [early[1], late[0], late[2]] as [Letter, Letter, Letter];
  const recount = recounted(counted);
  const text = `We have looked again at ${order.reference}. The other lines stand, but this one should read:`;
  const corrections = world.correction(STAFF.warehouse, 'Hairline cracks', [text, [countOf(recount.cracked)]], {
    fault: 'A later mail finds damage in one color, which gives its piece another cover.',
    about: [order.id, recount.cracked.variantId],
    earlier: [arrival],
  });
  const repeats = world.repeat(STAFF.warehouse, `Delivery from ${vendor}`, count, {
    fault: `The count of ${order.reference} arrives twice.`,
    about: [order.id],
    earlier: [arrival],
  });
  return {
    ...{ range, vendor, counted, guest, order, place, collection, heading, ...photos },
    ...{ offer, askedPercent, lastDay, ownersPrice, firstQuote },
    pieces: variant === 'stale' ? recount.pieces : counted,
    mails: [...early, ...late, ...corrections, ...repeats],
    shortageMails: [brief, arrival, delay, ...repeats],
    sender: world.firstName(STAFF.marketing),
  };
}

export type Facts = ReturnType<typeof setUp>;
