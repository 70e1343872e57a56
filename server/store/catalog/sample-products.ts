import type { Shape } from '../pictures/spec.ts';

/** A kind of thing that the seeded shop sells. */
export interface Article {
  name: string;
  code: string;
  shape: Shape;
  collection: string;
  material: string;
  /** In dollars; each product's price lies near it. */
  price: number;
  grams: number;
  /** The measured attribute, with its range. Articles that come in sizes have none. */
  measure?: readonly [name: string, low: number, high: number, unit: string];
  sizes?: readonly string[];
  pitch: string;
}

type Details = [
  name: string,
  code: string,
  shape: Shape,
  material: string,
  price: number,
  grams: number,
  size: Article['measure'] | 'sizes',
  pitch: string,
];

// biome-ignore format: one article to a line reads as a table
const BY_COLLECTION: Record<string, Details[]> = {
  Drinkware: [
    ['Mug', 'MUG', 'mug', 'Stoneware', 16, 380, ['Capacity', 280, 420, 'ml'], 'A generous handle and a steady base for the first coffee of the day.'],
    ['Tumbler', 'TMB', 'tumbler', 'Glass', 12, 240, ['Capacity', 250, 400, 'ml'], 'Tinted right through, and shaped to stack in a small cupboard.'],
    ['Teapot', 'TEA', 'teapot', 'Porcelain', 48, 820, ['Capacity', 700, 990, 'ml'], 'A round body gives the leaves room, and the spout pours cleanly.'],
    ['Bottle', 'BTL', 'bottle', 'Stainless steel', 28, 310, ['Capacity', 500, 750, 'ml'], 'Slim enough for a side pocket, with a loop on the cap.'],
  ],
  Tableware: [
    ['Bowl', 'BWL', 'bowl', 'Stoneware', 18, 450, ['Diameter', 140, 220, 'mm'], 'Deep sides for soup, noodles or a late bowl of cereal.'],
    ['Plate', 'PLT', 'plate', 'Porcelain', 20, 600, ['Diameter', 200, 280, 'mm'], 'A low rim keeps sauces in and still stacks flat.'],
    ['Jug', 'JUG', 'jug', 'Stoneware', 38, 900, ['Height', 160, 240, 'mm'], 'For water on the table, or branches on the sill.'],
  ],
  Kitchen: [
    ['Serving Board', 'BRD', 'board', 'Beech', 34, 700, ['Length', 320, 460, 'mm'], 'Goes from the counter to the table, and hangs by its handle.'],
    ['Apron', 'APR', 'apron', 'Linen', 42, 260, 'sizes', 'Long ties, a deep front pocket and an adjustable neck.'],
    ['Tea Towel', 'TWL', 'towel', 'Cotton', 11, 90, ['Length', 600, 750, 'mm'], 'Gets softer and thirstier with each wash.'],
  ],
  'Home Décor': [
    ['Vase', 'VAS', 'vase', 'Stoneware', 36, 780, ['Height', 180, 300, 'mm'], 'A narrow neck holds a few stems upright.'],
    ['Candle', 'CND', 'candle', 'Soy wax', 22, 420, ['Height', 80, 110, 'mm'], 'Poured in small batches, with a quiet scent of fig and cedar.'],
    ['Wall Clock', 'CLK', 'clock', 'Aluminum', 54, 650, ['Diameter', 240, 320, 'mm'], 'A clear face that can be read from across the room.'],
    ['Picture Frame', 'FRM', 'frame', 'Oak', 26, 480, ['Height', 200, 300, 'mm'], 'Stands on a shelf or hangs either way up.'],
  ],
  Textiles: [
    ['Cushion', 'CSH', 'cushion', 'Linen', 39, 520, 'sizes', 'A hidden zip, and a cover that comes off for washing.'],
    ['Throw', 'THR', 'throw', 'Wool', 89, 1100, ['Length', 160, 200, 'cm'], 'Warm without weight, finished with a twisted fringe.'],
    ['Tote Bag', 'TOT', 'tote', 'Cotton', 24, 210, ['Height', 360, 440, 'mm'], 'A flat base and long straps for the walk home from the market.'],
  ],
  Workspace: [
    ['Desk Lamp', 'LMP', 'lamp', 'Steel', 79, 1400, ['Height', 340, 460, 'mm'], 'Throws a soft pool of light just where you work.'],
    ['Notebook', 'NTB', 'notebook', 'Paper', 14, 300, ['Height', 180, 240, 'mm'], 'Lies flat when open, with a band to keep it shut.'],
    ['Pen Pot', 'PEN', 'pen-pot', 'PLA', 15, 95, ['Height', 90, 130, 'mm'], 'Keeps pens, scissors and brushes within reach.'],
    ['Desk Tray', 'TRY', 'tray', 'PLA', 19, 160, ['Length', 200, 300, 'mm'], 'A landing place for keys, clips and cables.'],
  ],
  Garden: [
    ['Planter', 'PLN', 'planter', 'Terracotta', 27, 1200, ['Height', 120, 220, 'mm'], 'Comes with a drainage hole and a matching saucer.'],
    ['Watering Can', 'CAN', 'watering-can', 'Steel', 44, 640, ['Height', 200, 280, 'mm'], 'A long spout reaches the pots at the back.'],
    ['Basket', 'BSK', 'basket', 'Seagrass', 32, 560, 'sizes', 'For plants, blankets or whatever needs a home.'],
  ],
};

export const ARTICLES: readonly Article[] = Object.entries(BY_COLLECTION).flatMap(([collection, all]) =>
  all.map(([name, code, shape, material, price, grams, size, pitch]) => ({
    ...{ name, code, shape, collection, material, price, grams, pitch },
    ...(size === 'sizes' ? { sizes: ['Small', 'Large'] } : { measure: size }),
  })),
);

export const COLLECTIONS: Readonly<Record<string, string>> = {
  Drinkware: 'Mugs, glasses and pots for every hour of the day.',
  Tableware: 'Plates, bowls and jugs that mix and match.',
  Kitchen: 'Boards and cloths that earn their place by the stove.',
  'Home Décor': 'Small things that finish a room.',
  Textiles: 'Soft goods for the sofa and the shoulder.',
  Workspace: 'A calmer desk, one piece at a time.',
  Garden: 'For the windowsill, the balcony and beyond.',
  'New Arrivals': 'The latest from our makers.',
  Gifts: 'Easy to wrap and good to get.',
};

/** Product ranges with their SKU codes. Some are easy to confuse, as real ones are. */
export const RANGES: Readonly<Record<string, string>> = {
  Arden: 'ARD',
  Brook: 'BRK',
  Brooke: 'BRE',
  Cove: 'COV',
  Dune: 'DUN',
  Ember: 'EMB',
  Fjord: 'FJD',
  Harbor: 'HBR',
  Harbour: 'HBU',
  Isla: 'ISL',
  Kestrel: 'KES',
  Marlow: 'MAR',
  Noémi: 'NOE',
  Orchard: 'ORC',
  Pérouse: 'PER',
  Tamsin: 'TAM',
};

export const VENDORS: readonly string[] = [
  'Ashgrove Works',
  'Ashgrove Workshop',
  'Atelier Véran',
  'Bellmoor & Daughters',
  'Kilnhouse Studio',
  'Norrby Goods',
  'Quarrow Mills',
  'Sorrel Lane',
];

/** What suppliers like to say, with nothing to back it. */
export const BOASTS: readonly string[] = [
  'Guaranteed indestructible.',
  'Completely waterproof.',
  'Fully biodegradable and carbon neutral.',
  'Naturally antibacterial.',
  'Never fades, even in full sun.',
  'Scratch-proof finish.',
];
