import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Font } from 'fontkit';
import { LruCache } from '../../values/lru-cache.ts';
import { SUBSETS, type Subset, type Typeface, typefaceFile } from './typefaces.ts';

export interface Lettering {
  /** In the picture's units. By default 16. */
  size?: number;
  /** By default Inter. Caveat is handwriting, and Space Mono a till's or a typewriter's print. */
  font?: Typeface;
  bold?: boolean;
  color?: string;
  /** Which part of the line lies at `x`. */
  anchor?: 'start' | 'middle' | 'end';
}

const require = createRequire(import.meta.url);
const fonts = new LruCache<string, Font>(32);

function open({ font = 'Inter', bold }: Lettering, subset: Subset): Font {
  const file = typefaceFile(font, subset, bold ? 700 : 400, 'woff');
  // A run that shows no lettering should not pay for loading fontkit.
  return fonts.get(file, () => (require('fontkit') as typeof import('fontkit')).create(readFileSync(file)) as Font);
}

/** Stretches of the text that one font file can draw. A character that none has becomes a question mark. */
function runs(text: string, style: Lettering): { font: Font; text: string }[] {
  const found: { font: Font; text: string }[] = [];
  for (const char of text.normalize().replace(/\s/g, ' ')) {
    const subset = SUBSETS.find((each) => open(style, each).hasGlyphForCodePoint(char.codePointAt(0) ?? 0));
    const font = open(style, subset ?? 'latin');
    if (found.at(-1)?.font !== font) found.push({ font, text: '' });
    (found.at(-1) as { text: string }).text += subset ? char : '?';
  }
  return found;
}

function layOut(text: string, style: Lettering) {
  let width = 0;
  const glyphs = runs(text, style).flatMap(({ font, text: run }) => {
    const scale = (style.size ?? 16) / font.unitsPerEm;
    // Contextual alternates would turn "2x4" into a multiplication and "->" into an arrow.
    const { glyphs: shapes, positions } = font.layout(run, { calt: false });
    return shapes.map((glyph, index) => {
      const left = width;
      width += (positions[index]?.xAdvance ?? 0) * scale;
      return { glyph, left, scale };
    });
  });
  return { glyphs, width };
}

export const textWidth = (text: string, style: Lettering = {}): number => layOut(text, style).width;

/** One line of text as an SVG path, with its baseline at `y`. Nothing of the text itself is left in the markup. */
export function lettering(text: string, x: number, y: number, style: Lettering = {}): string {
  const { glyphs, width } = layOut(text, style);
  const start = x - width * { start: 0, middle: 0.5, end: 1 }[style.anchor ?? 'start'];
  const d = glyphs.map(({ glyph, left, scale }) => glyph.path.transform(scale, 0, 0, -scale, start + left, y).toSVG());
  return `<path d="${d.join('')}" fill="${style.color ?? '#000'}"/>`;
}

/** The text broken at spaces into lines no wider than `width`, but for a word that is wider by itself. */
export function wrapText(text: string, width: number, style: Lettering = {}): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, style) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
