import { z } from 'zod';

export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };
export const SIDES = { min: 320, max: 3840 };
export const SCALES = { min: 0.25, max: 3 };

const side = z.int().min(SIDES.min).max(SIDES.max);

export const displayFields = {
  /** The page's size in CSS pixels. */
  viewport: z.strictObject({ width: side, height: side }).optional(),
  /** Screenshot pixels for each CSS pixel. */
  scale: z.number().min(SCALES.min).max(SCALES.max).optional(),
};

export interface Size {
  width: number;
  height: number;
}

export interface Display {
  viewport?: Size;
  scale?: number;
}

/** The size of a screenshot, whose pixels are also the unit of every coordinate. */
export const frameOf = ({ viewport = DEFAULT_VIEWPORT, scale = 1 }: Display): Size => ({
  width: Math.round(viewport.width * scale),
  height: Math.round(viewport.height * scale),
});
