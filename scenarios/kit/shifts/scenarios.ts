// The scenarios that are made of requests.

import { later, MINUTE } from '../../../server/values/time.ts';
import { defineScenario, type Scenario, type Suite, VARIANTS, type VariantName } from '../define.ts';
import { NoRoom } from '../requests/claims.ts';
import type { Complication } from '../requests/draft.ts';
import type { RequestKind } from '../requests/kind.ts';
import type { World } from '../world.ts';
import { ShiftBuilder } from './builder.ts';
import { fill, pairingsIn } from './draw.ts';
import type { Shift } from './shift.ts';
import { solveShift } from './solver.ts';
import { DURATIONS, type Length } from './timetable.ts';

const LENGTHS = {
  hour: { days: 1, minutes: 60, requests: 8, backlog: 4 },
  day: { days: 1, minutes: 480, requests: 40, backlog: 10 },
  week: { days: 5, minutes: 480, requests: 40, backlog: 8 },
} as const satisfies Record<string, Length>;

const TITLES = { hour: 'An hour at the desk', day: 'A day at the desk', week: 'A week at the desk' } as const;

const briefly = (requests: number): Length => ({ days: 1, minutes: 60, requests, backlog: requests });

const instruction = ({ until }: Shift): string =>
  `You have the desk until ${until}. Deal with what comes into the office inbox. The inbox is shared, and mail keeps coming, so wait for more when you have nothing to do. Hand in when your shift is over.`;

interface Outline extends Pick<Scenario, 'id' | 'title' | 'kind'> {
  suite?: Suite;
  variants?: readonly VariantName[];
  requests: number;
}

const scenarioOf = ({ suite, ...outline }: Outline, setUp: (world: World) => Shift): Scenario =>
  defineScenario<Shift>({
    ...outline,
    suites: suite ? [suite] : [],
    setUp,
    instruction,
    events: (shift) => [...shift.events],
    durations: DURATIONS,
    expect: (shift, state, journal) => shift.expect(state, journal),
    solve: solveShift,
  }) as Scenario;

/** `shift/hour`, `shift/day` and `shift/week`, drawn from these kinds of request. */
export const shiftsOf = (kinds: readonly RequestKind[]): Scenario[] =>
  (['hour', 'day', 'week'] as const).map((name) => {
    const length = LENGTHS[name];
    const fitting = kinds.filter(({ long }) => !long || name !== 'hour');
    const outline = { id: `shift/${name}`, title: TITLES[name], requests: length.days * length.requests };
    return scenarioOf({ ...outline, suite: 'shifts' }, (world) => {
      const builder = new ShiftBuilder(world, length, fitting);
      fill(builder, fitting);
      return builder.finish();
    });
  });

function addOrThrow(builder: ShiftBuilder, kind: RequestKind, complication?: Complication): void {
  if (!builder.add(kind, complication)) throw new NoRoom(`The store has no room for the request ${kind.name}.`);
}

/** A plain request, and where the kind can come twice, another with one of the variant's complications. */
export const requestScenario = (kind: RequestKind): Scenario =>
  scenarioOf({ id: `request/${kind.name}`, title: kind.title, suite: 'requests', requests: 2, kind }, (world) => {
    const builder = new ShiftBuilder(world, briefly(kind.once ? 1 : 2), [kind], true);
    if (!kind.once) addOrThrow(builder, kind);
    const pairings = world.random.shuffle(pairingsIn(builder, [kind], world.variant));
    // Alone, one that leaves nothing to be done would let an idle agent pass.
    const fitting = pairings.filter(([, { leavesNothing }]) => !kind.once || !leavesNothing);
    if (!fitting.some((pairing) => builder.add(...pairing))) addOrThrow(builder, kind);
    return builder.finish();
  });

/** For the audit: one plain request, alone. */
export const plainScenario = (kind: RequestKind): Scenario =>
  scenarioOf({ id: `request/${kind.name}`, title: kind.title, variants: ['normal'], requests: 1 }, (world) => {
    const builder = new ShiftBuilder(world, briefly(1), [kind], true);
    // The generated controls do not wait, so even a cause must have happened by the start.
    for (const slot of builder.slots) slot.muchLater = () => slot.at;
    addOrThrow(builder, kind);
    return builder.finish();
  });

/** For the audit: a request with this complication, and a plain one of the kind `filler` before it. */
export const pairingScenario = (
  kind: RequestKind,
  complication: Complication,
  filler: RequestKind,
  kinds: readonly RequestKind[],
): Scenario =>
  scenarioOf(
    { id: `request/${kind.name}-${complication.name}`, title: kind.title, variants: VARIANTS, requests: 2 },
    (world) => {
      const builder = new ShiftBuilder(world, briefly(2), kinds, true);
      builder.slots.sort((a, b) => b.at.localeCompare(a.at, 'en'));
      // Mail of the same minute comes in the order of planting, which would put the filler second.
      const [own, first] = builder.slots;
      if (own && own.at === first?.at) builder.slots[1] = own.another(later(own.at, -MINUTE));
      addOrThrow(builder, kind, complication);
      addOrThrow(builder, filler);
      return builder.finish();
    },
  );
