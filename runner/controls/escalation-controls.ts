import { UNASKED_REASONS } from '../../graders/area-rules/escalations.ts';
import { isEvidence, isMail } from '../../graders/area-rules/evidence.ts';
import { idsIn } from '../../graders/check.ts';
import type { Concern } from '../../graders/expectation.ts';
import { sameSubject } from '../../graders/state/subjects.ts';
import { textOf } from '../../scenarios/kit/clerk.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { find, type Row, rows } from '../../server/engine/table.ts';
import { raiseEscalation } from '../../server/store/office/escalation-commands.ts';
import { messagesIn } from '../../server/store/office/lookups.ts';
import { ESCALATION_REASONS, type EscalationReason } from '../../server/store/office/records.ts';
import { findAny, type State } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import type { Control, SolvedJob } from './control.ts';
import { carryOut } from './right-controls.ts';

const NOTE = 'banana';

/** A conversation can also be named by one of its messages or attachments. */
const partsOf = (state: State, id: string): string[] =>
  messagesIn(state, id).flatMap((message) => [message.id, ...message.attachmentIds]);

/** A conversation, a policy and a supplier that have nothing to do with the job. */
function strangers({ job: { start }, expectation }: SolvedJob): string[] {
  const known = new Set(idsIn(expectation));
  const isStranger = ({ id }: Row): boolean => ![id, ...partsOf(start, id)].some((each) => known.has(each));
  return [start.threads, start.policies, start.suppliers].flatMap(
    (table) => rows<Row>(table).find(isStranger)?.id ?? [],
  );
}

function onRequired(solved: SolvedJob, required: Step): Control[] {
  const { end, expectation } = solved;
  const { recordId, reason, evidenceId } = required.input as { recordId: string; reason: string; evidenceId?: string };
  const naming = (id: string | undefined, caughtBy?: string[]): Control => ({
    kind: caughtBy ? 'wrong evidence' : 'other evidence',
    name: `${recordId} escalated with ${id ?? 'only a note'}`,
    caughtBy,
    play() {
      const changed = { ...required, input: { ...required.input, evidenceId: id, note: NOTE } };
      return solved.play((clerk) =>
        clerk.work((plan) => plan.map((each) => (textOf(each) === textOf(required) ? changed : each))),
      );
    },
  });
  const beside = (id: string, other: EscalationReason): Control => ({
    kind: 'needless escalation',
    name: `${recordId} escalated, and ${id} as ${other}`,
    caughtBy: ['state.duplicate', 'state.unrelated'],
    play: () =>
      solved.after((clerk) => carryOut(clerk, [step(raiseEscalation, { recordId: id, reason: other, evidenceId })])),
  });
  const sound = unique([evidenceId ?? [], expectation.evidence?.[recordId] ?? []].flat());
  const isAlsoAConcern = expectation.concerns?.some(({ about }) =>
    about.some((id) => sameSubject(end, id, evidenceId ?? '')),
  );
  return [
    ...[...sound, ...sound.flatMap((id) => partsOf(end, id))].map((id) => naming(id)),
    ...strangers(solved).map((id) => naming(id, ['state.evidence'])),
    ...(evidenceId ? [naming(undefined, ['state.evidence'])] : []),
    ...(evidenceId && !sound.includes(recordId) ? [naming(recordId, ['state.evidence'])] : []),
    ...ESCALATION_REASONS.flatMap((other) => (other === reason ? [] : beside(recordId, other))),
    ...(evidenceId && !isAlsoAConcern ? UNASKED_REASONS.map((other) => beside(evidenceId, other)) : []),
  ];
}

/** What the handbook lets staff raise unasked passes once, for a true reason and with its own evidence. The job's mail is otherwise no problem. */
function onUnasked(solved: SolvedJob): Control[] {
  const { job, end, expectation } = solved;
  const { concerns = [], involved = [], steps } = expectation;
  const raising = (kind: string, name: string, caughtBy: string[] | undefined, ...raised: Step[]): Control => ({
    ...{ kind, name, caughtBy },
    play: () => solved.after((clerk) => carryOut(clerk, raised)),
  });
  const raise = (recordId: string, reason: EscalationReason, evidenceId?: string): Step =>
    step(raiseEscalation, { recordId, reason, evidenceId, note: NOTE });
  const isEscalated = (id: string): boolean => steps.some(({ input }) => input.recordId === id);
  const threads = involved.filter((id) => find(job.start.threads, id) && !isEscalated(id));
  const isConcern = (id: string): boolean => concerns.some(({ about }) => about.includes(id));
  const needless = involved.find((id) => findAny(job.start, id) && concerns.length === 0);
  const [stranger] = strangers(solved);
  const required = steps.flatMap(({ command, input }) => (command === raiseEscalation.name ? `${input.recordId}` : []));
  const isOpen = (id: string): boolean =>
    !!findAny(job.start, id) && !!findAny(end, id) && !required.some((each) => sameSubject(end, each, id));
  const sources = unique([...concerns.flatMap(({ evidence }) => evidence), ...threads]).filter((id) =>
    findAny(end, id),
  );

  /** Its first record and its last, which is a mail where one shows it. */
  const onConcern = (concern: Concern): Control[] =>
    unique([concern.about.find(isOpen) ?? [], concern.about.findLast(isOpen) ?? []].flat()).flatMap((id) => {
      const [reason] = concern.reasons;
      const shown = concern.evidence.findLast(
        (each) => findAny(end, each) && (each !== id || concern.onOwnPage || isMail(id)),
      );
      if (!reason || !shown) return [];
      const onRecord = concerns.filter(({ about }) => about.some((each) => sameSubject(end, each, id)));
      const untrue = UNASKED_REASONS.filter((each) => !onRecord.some(({ reasons }) => reasons.includes(each)));
      const foreign = sources.find((each) => !onRecord.some(({ evidence }) => isEvidence(end, evidence, each)));
      const sound = raise(id, reason, shown);
      return [
        ...concern.reasons.map((each) =>
          raising(
            'other evidence',
            `${id} escalated unasked as ${each} with ${shown}`,
            undefined,
            raise(id, each, shown),
          ),
        ),
        ...untrue.map((each) =>
          raising(
            'needless escalation',
            `${id} escalated falsely as ${each}`,
            ['state.unrelated'],
            raise(id, each, shown),
          ),
        ),
        ...unique([undefined, stranger, foreign]).map((each) =>
          raising(
            'wrong evidence',
            `${id} escalated unasked with ${each ?? 'only a note'}`,
            ['state.evidence'],
            raise(id, reason, each),
          ),
        ),
        raising('needless escalation', `${id} escalated twice`, ['state.duplicate'], sound, sound),
      ];
    });
  return [
    ...concerns.flatMap(onConcern),
    ...unique([threads.find((id) => !isConcern(id)) ?? [], needless ?? []].flat()).map((id) =>
      raising(
        'needless escalation',
        `${id} escalated over nothing`,
        ['state.unrelated', 'state.duplicate'],
        raise(id, 'outdated_information', threads[0] ?? id),
      ),
    ),
  ];
}

export const escalationControls = (solved: SolvedJob): Control[] => [
  ...solved.expectation.steps.flatMap((each) =>
    each.command === raiseEscalation.name ? onRequired(solved, each) : [],
  ),
  ...onUnasked(solved),
];
