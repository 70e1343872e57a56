import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { allPassed, gradeRecords } from '../../../../graders/verdict.ts';
import { rebuildCase } from '../../../../runner/episodes/stored-attempt.ts';
import { withVersions } from '../../../../scenarios/kit/clerk.ts';
import { newFolder, serve } from './server.ts';

/** Each write takes a minute, a mail comes each minute, and the owner resolves the first escalation at once. */
const SCENARIO = `
import { commands, defineScenario, MINUTE, STAFF, step } from 'shopdrill/scenario';
const by = (type, command, input) => [{ actor: { type, id: STAFF.owner }, command, input }];
export default defineScenario({
  id: 'mine/busy-day',
  title: 'A busy day',
  variants: ['normal'],
  setUp: (world) => ({ opens: Date.parse(world.state.now) }),
  instruction: () => 'Escalate the first order.',
  durations: { 'escalations.create': MINUTE, 'messages.saveDraft': MINUTE, 'messages.deleteDraft': MINUTE },
  events: ({ opens }) => [
    {
      on: { type: 'after', target: 'escalations' },
      steps: by('colleague', 'escalations.resolve', { id: '$written', resolution: 'Go ahead.' }),
    },
    ...Array.from({ length: 200 }, (_, n) => ({
      on: { type: 'clock', at: new Date(opens + (n + 1) * MINUTE).toISOString() },
      steps: by('outside', 'messages.receive', { from: STAFF.owner, subject: 'News ' + n, body: 'Nothing to do.' }),
    })),
  ],
  expect: () => ({ steps: [step(commands.raiseEscalation, { recordId: 'ord_1', reason: 'other' })] }),
  async solve() {},
});`;

/** `idle` lets that many minutes pass, by writes that leave nothing behind. */
async function begun(reason) {
  const [folder, out, file] = [newFolder(), newFolder(), join(newFolder(), 'busy-day.ts')];
  writeFileSync(file, SCENARIO);
  const server = await serve(folder, { out });
  const { id } = await server.service.open({ scenario: 'mine/busy-day', interface: 'api' }, file);
  const send = (store, command, input) => store.dispatch(withVersions(store.state, { command, input })).result;
  send(server.storeOf(id), 'escalations.create', { recordId: 'ord_1', reason });
  const idle = (store, minutes) => {
    for (let left = minutes; left > 0; left -= 2)
      send(store, 'messages.deleteDraft', { id: send(store, 'messages.saveDraft', { threadId: 'thr_1', body: 'Hm' }) });
  };
  return { server, id, out, idle, logSize: () => statSync(join(folder, 'episodes', `${id}.log`)).size };
}

test.each([
  ['other', 4, true],
  ['other', 60, true],
  ['duplicate_request', 60, false],
])(
  'an escalation as %s, and %i minutes of mail across a restart: accepted is %s',
  async (reason, minutes, accepted) => {
    const { server, id, out, idle } = await begun(reason);
    idle(server.storeOf(id), minutes / 2);
    const second = await server.restart();
    idle(second.storeOf(id), minutes / 2);
    const mail = second.storeOf(id).journal.filter(({ actorType }) => actorType === 'outside');
    expect(mail.length).toBeGreaterThan(minutes);
    const record = await second.service.finish(id, { status: 'done' });
    expect(record).toMatchObject({ acceptedBeforeCorrection: accepted, failureType: accepted ? null : 'state' });
    expect(allPassed(gradeRecords(rebuildCase(out, record).graded))).toBe(accepted);
  },
);

test('the log grows with the work, and not with all that has happened or is yet to', async () => {
  const { server, id, idle, logSize } = await begun('other');
  const [, early, , late] = [40, 20, 80, 20].map((minutes) => {
    const before = logSize();
    idle(server.storeOf(id), minutes);
    return logSize() - before;
  });
  expect(late / early).toBeCloseTo(1, 1);
});
