import { BUILT_IN, REQUEST_KINDS, SHIFTS } from '../../scenarios/index.ts';
import type { Scenario } from '../../scenarios/kit/define.ts';
import { shiftsOf } from '../../scenarios/kit/shifts/scenarios.ts';
import { unique } from '../../server/values/text.ts';
import { fileOf } from './scenario-files.ts';

const shiftsByRequests = new Map<string, Scenario[]>();
const requestsByShift = new WeakMap<Scenario, Scenario[]>();

/** The user's own requests that a shift draws from. None for any other scenario. */
export const ownRequestsIn = (scenario: Scenario): Scenario[] => requestsByShift.get(scenario) ?? [];

/** The user's files that must be loaded to get this scenario again. */
export const filesOf = (scenario: Scenario): string[] =>
  unique([scenario, ...ownRequestsIn(scenario)].flatMap((each) => fileOf(each) ?? []));

function shiftsWith(requests: Scenario[]): Scenario[] {
  const key = JSON.stringify(requests.map((each) => [each.id, fileOf(each)]));
  const shifts =
    shiftsByRequests.get(key) ?? shiftsOf([...REQUEST_KINDS, ...requests.flatMap(({ kind }) => kind ?? [])]);
  shiftsByRequests.set(key, shifts);
  for (const shift of shifts) requestsByShift.set(shift, requests);
  return shifts;
}

/** All that can be named beside the user's own. Their requests join the shifts by name, wherever their files lie. */
export function withBuiltIn(own: readonly Scenario[]): Scenario[] {
  const requests = own.filter(({ kind }) => kind).sort((a, b) => a.id.localeCompare(b.id, 'en'));
  const shifts = requests.length > 0 ? shiftsWith(requests) : SHIFTS;
  return [...BUILT_IN.map((each) => shifts.find(({ id }) => id === each.id) ?? each), ...own];
}
