import { rows } from '../../engine/table.ts';
import { addDays } from '../../values/time.ts';
import { STAFF } from '../office/roles.ts';
import { inventName } from '../seed/people.ts';
import type { Timeline } from '../seed/timeline.ts';
import { todayIn } from '../state.ts';
import { confirmHold, placeHold, releaseHold } from './hold-commands.ts';
import { availableIn, type HoldStatus } from './records.ts';

// biome-ignore format: reads as a table
const HOLDS: [daysAgo: number, reaches: HoldStatus][] = [
  [80, 'released'], [71, 'released'], [63, 'released'], [52, 'released'], [44, 'released'], [37, 'released'],
  [29, 'released'], [21, 'released'], [19, 'expired'], [16, 'confirmed'], [14, 'expired'], [12, 'released'],
  [8, 'confirmed'], [5, 'active'], [4, 'active'], [2, 'active'], [1, 'active'],
];

const PURPOSES = ['Wedding list', 'Café opening', 'Office gifts', 'Collects in person'];

export function seedHolds(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  for (const [index, [daysAgo, reaches]] of HOLDS.entries()) {
    if (timeline.scale < 1 && reaches !== 'released' && index < HOLDS.length - 1) continue;
    const made = timeline.memo({ id: '' });
    timeline.onDay(daysAgo, () => {
      const levels = rows(builder.state.inventory).filter((level) => availableIn(level) >= 8);
      if (levels.length === 0) return;
      made.id = builder.run(STAFF.owner, placeHold, {
        levelId: random.pick(levels).id,
        quantity: random.int(2, 6),
        reference: `Q-${2100 + index * 37 + random.int(0, 30)}`,
        expiresOn: addDays(todayIn(builder.state), random.int(7, 10)),
        note: `${random.pick(PURPOSES)}, ${inventName(random)}`,
      });
    });
    if (reaches === 'confirmed' || reaches === 'released') {
      const command = reaches === 'confirmed' ? confirmHold : releaseHold;
      timeline.onDay(daysAgo - random.int(2, 5), () => made.id && builder.run(STAFF.owner, command, { id: made.id }));
    }
  }
}
