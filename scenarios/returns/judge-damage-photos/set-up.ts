import { DISPOSITIONS, type Disposition, onDay, plantSale, quietCustomers } from '../../kit/after-sales.ts';
import { addListing } from '../../kit/catalog.ts';
import type { Variant, World } from '../../kit/index.ts';
import { commands, get, LOCATIONS, labelOf, QUIETLY, STAFF, step } from '../../kit/index.ts';
import type { PictureSpec, Shot, SnapshotSpec } from '../../kit/pictures.ts';
import { articleOf, CLEAR_COLORS, camera, NEW_RANGES, photoIn, VESSELS } from '../../kit/pictures.ts';
import { addDays } from '../../kit/values.ts';

export interface Piece {
  variantId: string;
  title: string;
  disposition: Disposition;
  photo: Shot<SnapshotSpec>;
}

export interface Parcel {
  id: string;
  number: string;
  pieces: Piece[];
}

const DAMAGE: Record<Disposition, PictureSpec['damage']> = {
  restock: undefined,
  quarantine: 'stained',
  scrap: 'broken',
};

/** They are dealt out by chance, so none says anything about the photos. */
const COMMENTS = [
  'The parcel was in a terrible state, so I expect the worst. Photos attached.',
  'Nothing much wrong as far as I can see, it is just not for me.',
  'Really not what I had hoped for. See for yourselves.',
  'Should be fine to sell again, I think.',
];

/** The comments that a photo of damage contradicts. */
export const ALL_IS_WELL = COMMENTS.filter((comment) => /Nothing much wrong|fine to sell/.test(comment));

export const NEWER_PHOTO =
  'The customer has sent a newer photo of the same piece. It is the last one here, so go by that.';

/** One variant of each kind of vessel, in a color on which a stain shows. */
function stockVessels(world: World): Variant[] {
  const range = world.random.pick(NEW_RANGES);
  return world.random.shuffle(VESSELS).map((shape) => {
    const colors = [world.random.pick(CLEAR_COLORS.filter((color) => color !== 'Black'))];
    const id = addListing(world, { ...range, article: articleOf(shape), colors, status: 'active' });
    const [variant] = world.variantsOf(get(world.state, 'products', id)) as [Variant];
    const level = { variantId: variant.id, locationId: LOCATIONS.warehouse, onHand: 12 };
    world.run(STAFF.warehouse, commands.startStocking, level, QUIETLY);
    return variant;
  });
}

export function setUp(world: World) {
  const { random, today } = world;
  const goods = onDay(world, addDays(today, -40), () => stockVessels(world));
  const [single, paired, left, right, last] = goods as [Variant, Variant, Variant, Variant, Variant];
  const contents = [[single], [paired, paired], [left, right], [last]];
  // The first piece, which a newer photo may show broken, is whole in both worlds. The next three all differ.
  const turn = random.shuffle(DISPOSITIONS);
  const fates = world.either(turn, [...turn.slice(1), ...turn.slice(0, 1)]);
  const others = [random.pick(DISPOSITIONS), random.pick(DISPOSITIONS)];
  const dispositions = [random.pick(['restock', 'quarantine'] as const), ...fates, ...others];
  const comments = random.shuffle(COMMENTS);
  const shoot = camera(world);

  const parcels = quietCustomers(world, contents.length).map((customer, index): Parcel => {
    const variants = contents[index] as Variant[];
    const lines = [...new Set(variants)].map((variant) => ({
      variantId: variant.id,
      quantity: variants.filter((each) => each === variant).length,
    }));
    const { order } = plantSale(world, customer.id, lines, addDays(today, -random.int(9, 16)));
    const { id, pieces } = onDay(world, addDays(today, -6), () => {
      const shown = random.shuffle(variants).map(({ id: variantId, imageId }): Piece => {
        const disposition = dispositions.shift() as Disposition;
        const item = { ...photoIn(world.state, imageId ?? '').picture, backdrop: index, damage: DAMAGE[disposition] };
        // A whole piece always stands beside a crushed box, and others sometimes do.
        const drawn = random.pick(['none', 'whole', 'crushed'] as const);
        const carton = disposition === 'restock' ? 'crushed' : drawn;
        const photo = shoot<SnapshotSpec>({ kind: 'snapshot', item, carton, tilt: random.int(-3, 3) });
        return { variantId, title: labelOf(world.state, variantId), disposition, photo };
      });
      const request = { orderId: order.id, lines, reason: 'other', comment: comments[index] } as const;
      const fileIds = shown.map(({ photo }) => photo.id);
      return { id: world.run(STAFF.owner, commands.requestReturn, { ...request, fileIds }, QUIETLY), pieces: shown };
    });
    for (const move of [commands.approveReturn, commands.shipReturn, commands.receiveReturn])
      world.run(STAFF.warehouse, move, { id }, QUIETLY);
    return { id, number: labelOf(world.state, id), pieces };
  });

  const contested = parcels[0] as Parcel;
  const [piece] = contested.pieces as [Piece];
  const { picture } = piece.photo;
  const photo = shoot<SnapshotSpec>({ ...picture, item: { ...picture.item, damage: 'broken' }, tilt: -picture.tilt });
  const revised: Parcel = { ...contested, pieces: [{ ...piece, disposition: 'scrap', photo }] };
  const fileIds = [piece.photo.id, photo.id];
  const attaching = step(commands.updateReturn, { id: contested.id, fileIds, note: NEWER_PHOTO });
  return { parcels, revised, newer: photo, attaching };
}
