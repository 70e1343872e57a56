import type { Request } from 'playwright';
import type { Admin } from '../../scenarios/kit/admin.ts';
import type { Scenario } from '../../scenarios/kit/define.ts';
import type { Weakness } from './weaknesses.ts';

const LOOKS = ['see', 'seeRow', 'read', 'rowsOf', 'value'] as const;

/** Calls `onLook` whenever the solver checks or reads a page before it has sent any form. */
function watch(admin: Admin, onLook: () => void): void {
  let wrote = false;
  admin.page.on('request', (request: Request) => {
    wrote ||= request.method() === 'POST';
  });
  for (const name of LOOKS) {
    const look = admin[name];
    Reflect.set(admin, name, (...given: unknown[]) => {
      if (!wrote && (name === 'rowsOf' || given.some((each) => each !== ''))) onLook();
      return Reflect.apply(look, admin, given);
    });
  }
}

/** The scenario with a solver that reports if it does the job from its facts alone. Pictures are looked at in other ways. */
export function withFactChecks(scenario: Scenario, report: (weakness: Weakness) => void): Scenario {
  if (scenario.slice === 'vision') return scenario;
  return {
    ...scenario,
    async solve(admin, facts, store) {
      let looked = false;
      watch(admin, () => {
        looked = true;
      });
      const answer = await scenario.solve(admin, facts, store);
      if (!looked)
        report({
          caseId: scenario.id,
          problem: 'Its solver checks no fact before it acts, so nothing shows that an agent can find what it needs.',
          advice:
            'In `solve`, first open the page with each deciding fact and assert it, with admin.readMails or admin.see.',
        });
      return answer;
    },
  };
}
