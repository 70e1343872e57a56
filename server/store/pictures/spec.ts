import { z } from 'zod';
import { artworkSpecs } from './artwork-spec.ts';

export const SHAPES = [
  'mug',
  'teapot',
  'bowl',
  'plate',
  'jug',
  'tumbler',
  'bottle',
  'board',
  'apron',
  'vase',
  'candle',
  'clock',
  'frame',
  'lamp',
  'cushion',
  'throw',
  'towel',
  'basket',
  'tote',
  'notebook',
  'pen-pot',
  'tray',
  'planter',
  'watering-can',
] as const;
/** The outline that an item is drawn with. */
export type Shape = (typeof SHAPES)[number];

/** The shapes on which damage can be drawn. */
export const VESSELS: readonly Shape[] = ['mug', 'teapot', 'bowl', 'jug', 'vase'];

/** Each is far enough from the others for a person to name it from a picture. */
export const COLORS = {
  Red: '#c2392f',
  Blue: '#2f62b3',
  Green: '#3f8551',
  Yellow: '#e6b72e',
  Orange: '#e07b2c',
  Pink: '#e8a0b0',
  Purple: '#76509c',
  Teal: '#22909a',
  Black: '#2b2c30',
  White: '#f4f2ec',
  Gray: '#8d9197',
  Brown: '#8a5a36',
} as const;
/** The name of a color that pictures are drawn in. */
export type Color = keyof typeof COLORS;

/** The patterns that an item can be drawn with. */
export const PATTERNS = ['plain', 'stripes', 'dots', 'band'] as const;

/** All that a product photo is drawn from. */
export const pictureSpec = z.object({
  shape: z.enum(SHAPES),
  color: z.enum(Object.keys(COLORS) as [Color, ...Color[]]),
  pattern: z.enum(PATTERNS),
  /** Picks one of a few studio backdrops. */
  backdrop: z.int(),
  /** Only for the shapes in `VESSELS`. */
  damage: z.enum(['stained', 'broken']).optional(),
});
/** What a product photo shows. */
export type PictureSpec = Readonly<z.output<typeof pictureSpec>>;

/** A customer's own photo of an item, on a table at home. */
export const snapshotSpec = z.object({
  kind: z.literal('snapshot'),
  item: pictureSpec,
  /** The box that it came in, if that is in the picture. */
  carton: z.enum(['none', 'whole', 'crushed']),
  /** In degrees. */
  tilt: z.number(),
});
/** What a customer's own photo shows. */
export type SnapshotSpec = Readonly<z.output<typeof snapshotSpec>>;

/** A supplier's packing slip, as the warehouse marked it up by hand and scanned it. */
export const slipSpec = z.object({
  kind: z.literal('slip'),
  supplier: z.string(),
  /** Labelled lines under the heading, such as the order's number. */
  details: z.array(z.tuple([z.string(), z.string()])),
  lines: z.array(
    z.object({
      sku: z.string(),
      title: z.string(),
      /** The printed quantity, then each that was written in to correct the one before. */
      quantities: z.array(z.int()).min(1).max(3),
      remark: z.string(),
    }),
  ),
  signature: z.string(),
  /** In degrees. */
  tilt: z.number(),
});
/** What a scanned packing slip shows. */
export type SlipSpec = Readonly<z.output<typeof slipSpec>>;

/** A few lines written by hand on a notepad, and photographed. */
export const noteSpec = z.object({
  kind: z.literal('note'),
  lines: z.array(z.string()),
  /** In degrees. */
  tilt: z.number(),
});
export type NoteSpec = Readonly<z.output<typeof noteSpec>>;

/** Any picture that is drawn when it is asked for. One with no `kind` is a product photo. */
export const anyPicture = z.union([snapshotSpec, slipSpec, noteSpec, ...artworkSpecs(pictureSpec), pictureSpec]);
export type Picture = Readonly<z.output<typeof anyPicture>>;
