import { LIMITS } from '../../../server/store/desk/figures.ts';
import type { Scenario } from '../define.ts';
import { requestScenario } from '../shifts/scenarios.ts';
import { REMITS, type RequestDefinition, type RequestKind } from './kind.ts';

/** What the types would have caught, as a user's file is loaded without checking them. */
function flawIn(kind: RequestKind): string | undefined {
  const { from, effect, limit } = kind;
  for (const part of ['plant', 'about', 'wordings', 'steps', 'solve'] as const)
    if (typeof kind[part] !== 'function') return `needs the function ${part}`;
  if (typeof from !== 'function' && !REMITS.includes(from))
    return `needs from: a function, or one of ${REMITS.join(', ')}`;
  if (effect && effect !== 'sets' && effect !== 'adds') return `has the effect "${effect}", which takes sets or adds`;
  if (limit && !Object.hasOwn(LIMITS, limit))
    return `has the limit "${limit}", which takes ${Object.keys(LIMITS).join(', ')}`;
  const waiting = Object.entries(kind).find(
    ([part, value]) => part !== 'solve' && value?.constructor.name === 'AsyncFunction',
  );
  return waiting && `has an async ${waiting[0]}, but only solve may be async`;
}

/** A kind of request, as the scenario `request/<name>`. Once it is loaded, shifts draw it too. */
export function defineRequest<Facts>(definition: RequestDefinition<Facts>): Scenario {
  const kind = definition as RequestKind;
  if (!/^[a-z0-9-]+$/.test(kind.name ?? ''))
    throw new Error(`The request's name "${kind.name}" must be in lower case with hyphens.`);
  const flaw = flawIn(kind);
  if (flaw) throw new Error(`The request ${kind.name} ${flaw}.`);
  return requestScenario(kind);
}
