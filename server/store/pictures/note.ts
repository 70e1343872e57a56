import { type Lettering, lettering, textWidth } from './lettering.ts';
import type { NoteSpec } from './spec.ts';
import { box, fill, group, stroke, svgDocument } from './svg.ts';

const WIDTH = 800;
const [LEFT, ROOM] = [90, 620];
const ROW = 76;

const PEN = { font: 'Caveat', size: 56, bold: true, color: '#1b3a9c' } as const satisfies Lettering;

export function drawNote({ lines, tilt }: NoteSpec): string {
  const height = 170 + lines.length * ROW;
  const written = lines.map((text, index) => {
    const y = 130 + index * ROW;
    const size = PEN.size * Math.min(1, ROOM / textWidth(text, PEN));
    return stroke(`M50 ${y + 12}H${WIDTH - 50}`, '#7d8fb3', 1.5, 0.5) + lettering(text, LEFT, y, { ...PEN, size });
  });
  return svgDocument(
    WIDTH,
    height,
    fill(box(0, 0, WIDTH, height), '#a88b66'),
    group(
      `rotate(${tilt} ${WIDTH / 2} ${height / 2})`,
      fill(box(50, 36, WIDTH - 100, height - 72), '#fbf6d9'),
      ...written,
    ),
  );
}
