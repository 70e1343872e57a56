import { ARTICLES, type Article, SCARCE_BELOW } from '../../kit/catalog.ts';
import { commands, get, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { COLORS, type Color, camera, type NEW_RANGES, PATTERNS, type Shot } from '../../kit/pictures.ts';
import type { Cents } from '../../kit/values.ts';

/** What became of the units that were ordered. The rest are still to come. */
interface Delivery {
  ordered: number;
  received: number;
  damaged: number;
  short: number;
}

/** One color of a piece. */
export interface Colorway extends Delivery {
  /** Empty until its piece is listed. */
  variantId: string;
  color: Color;
  title: string;
  sku: string;
  cost: Cents;
  photo: Shot;
  otherTake: Shot;
}

export interface Piece {
  /** Empty until it is listed. */
  id: string;
  title: string;
  baseSku: string;
  article: Article;
  colors: [Colorway, ...Colorway[]];
}

const delivered = (received: number, damaged = 0, short = 0): Delivery => ({
  ...{ received, damaged, short },
  ordered: received + damaged + short,
});

/** The launch's five new pieces, with two takes of each color. All but `unlisted` have a draft with no price or photo. */
export function addPieces(world: World, { range, rangeCode }: (typeof NEW_RANGES)[number], vendor: string) {
  const { random } = world;
  const articles = random.shuffle(ARTICLES.filter(({ sizes }) => !sizes));
  const shoot = camera(world);

  function design(...deliveries: Delivery[]): Piece {
    const article = articles.pop() as Article;
    const [title, baseSku] = [`${range} ${article.name}`, `${article.code}-${rangeCode}`];
    const look = { shape: article.shape, pattern: random.pick(PATTERNS) };
    const cost = article.price * random.int(32, 44);
    const colors = random.sample(Object.keys(COLORS) as Color[], deliveries.length).map((color, index) => {
      const takes = random.sample([0, 1, 2, 3], 2).map((backdrop) => shoot({ ...look, color, backdrop }));
      const [photo, otherTake] = random.shuffle(takes) as [Shot, Shot];
      return {
        ...(deliveries[index] as Delivery),
        ...{ variantId: '', color, title, sku: `${baseSku}-${color.toUpperCase()}` },
        ...{ cost: cost + index * random.int(45, 95), photo, otherTake },
      };
    });
    return { id: '', title, baseSku, article, colors: colors as Piece['colors'] };
  }

  function draft(piece: Piece): Piece {
    const { title, article, colors } = piece;
    const variants = colors.map(({ color, sku }) => ({ options: [color], sku, price: '0.00', offered: false }));
    const listing = { title, vendor, description: article.pitch, productType: article.name, optionNames: ['Color'] };
    const id = world.run(STAFF.marketing, commands.createProduct, { ...listing, variants }, QUIETLY);
    const listed = world.variantsOf(get(world.state, 'products', id)).map(({ id: variantId }, index) => ({
      ...(colors[index] as Colorway),
      ...{ variantId, title: labelOf(world.state, variantId) },
    }));
    return { ...piece, id, colors: listed as Piece['colors'] };
  }

  // One piece is scarce only once its damaged units are taken off.
  const [first, second] = random.shuffle([
    delivered(SCARCE_BELOW - random.int(1, 3), 4),
    delivered(SCARCE_BELOW + random.int(0, 9), random.int(1, 2)),
  ]) as [Delivery, Delivery];
  // Neither color is plentiful alone, and the one with more units in the boxes has fewer that can be sold.
  const most = random.int(15, 18);
  return {
    paired: draft(design(...random.shuffle([delivered(most, 0, 2), delivered(most - 2, 5)]))),
    /** Its dearer color has not come. */
    halved: draft(design(first, { ...delivered(0), ordered: 24 })),
    /** The quality lead held it back, and has released it. */
    released: draft(design(second)),
    held: draft(design(delivered(random.int(22, 30)))),
    unlisted: design(delivered(random.int(SCARCE_BELOW, 34))),
  };
}

export type Pieces = ReturnType<typeof addPieces>;
