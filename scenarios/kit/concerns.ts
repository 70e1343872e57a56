import { isEvidence, isMail } from '../../graders/area-rules/evidence.ts';
import type { Concern, Expectation } from '../../graders/expectation.ts';
import { lineageOf } from '../../graders/state/subjects.ts';
import type { Fault } from '../../server/engine/faults.ts';
import { find } from '../../server/engine/table.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { EscalationReason } from '../../server/store/office/records.ts';
import { KINDS, kindOf, type State } from '../../server/store/state.ts';
import { unique } from '../../server/values/text.ts';
import type { VariantName } from './define.ts';
import { mentioning, repeated, type Source, superseded } from './escalations.ts';

/** Where a variant's planted problem lies, which may be escalated unasked. */
export interface PlantedConcern {
  /** By default, all that is `involved`. */
  about?: string[];
  /** The mail that shows it. By default, all of the job's. */
  mail?: readonly Source[];
  /** Records that show it too. */
  records?: string[];
  /** By default, those of a superseded source in `stale`, and of a repeat otherwise. */
  reasons?: EscalationReason[];
}

interface Setting {
  start: State;
  /** The start, plus what colleagues have done. */
  baseline: State;
  /** The job's conversations and attachments. */
  mail: readonly string[];
  faults: readonly Fault[];
  variant: VariantName;
  /** What the variant planted before the job began. */
  planted: PlantedConcern | undefined;
}

/** What a mail would call the record, or one that it belongs to. */
const namesOf = (state: State, id: string): string[] =>
  lineageOf(state, id)
    .flatMap((each) => [
      labelOf(state, each),
      find(state.variants, each)?.sku,
      find(state.holds, each)?.reference,
      find(state.payments, each)?.reference,
      find(state.customers, find(state.orders, each)?.customerId ?? each)?.email,
      find(state.suppliers, find(state.purchaseOrders, each)?.supplierId ?? each)?.email,
    ])
    .flatMap((name) => name || []);

/** A colleague's change shows on the records that it changed, and overtakes the mail that speaks of them. */
function colleaguesChanges({ start, baseline, mail, faults }: Setting): Concern[] {
  const changed = patchesBetween(start, baseline).flatMap(({ kind, id }) => (KINDS[kind].isLog ? [] : id));
  const rootOf = (id: string) => lineageOf(baseline, id).at(-1);
  const roots = unique(faults.flatMap(({ type, target }) => (type === 'colleague' ? (rootOf(target) ?? []) : [])));
  const threads = mail.filter((id) => kindOf(id) === 'threads');
  return roots.flatMap((root) => {
    const about = changed.filter((id) => (roots.find((each) => each === rootOf(id)) ?? roots[0]) === root);
    if (about.length === 0) return [];
    const names = [...about.flatMap((id) => namesOf(start, id)), ...about.flatMap((id) => namesOf(baseline, id))];
    const photos = about.flatMap((id) => find(baseline.returns, id)?.fileIds ?? []);
    // A job's only mail is the one that asked for the work, whatever it calls the record.
    const asked = threads.length === 1 ? threads : mentioning(start, threads, ...names);
    const records = unique(about.flatMap((id) => lineageOf(baseline, id)));
    return { ...superseded(about, [...records, ...photos, ...asked]), onOwnPage: true };
  });
}

/** The scenario's own concerns, a colleague's changes and what the variant planted. */
export function concernsOf(own: Expectation, setting: Setting): Concern[] {
  const { start, mail, variant, planted } = setting;
  if (own.concerns?.some(({ evidence, reasons }) => !evidence?.length || !reasons?.length))
    throw new Error('Each of its `concerns` needs the `evidence` that shows it and the `reasons` that are true of it.');
  const cited = [
    ...own.steps.flatMap(({ input }) => (typeof input.evidenceId === 'string' ? input.evidenceId : [])),
    ...Object.values(own.evidence ?? {}).flat(),
  ];
  /** The mail that shows a problem may be escalated in place of its record. */
  const withMail = (concern: Concern, except: readonly string[] = []): Concern => {
    const showing = mail.filter((id) => isEvidence(start, concern.evidence, id) && !isEvidence(start, except, id));
    return { ...concern, about: unique([...concern.about, ...showing]) };
  };
  // Escalating the mail behind a required escalation would raise the same problem again.
  const concerns = [...(own.concerns ?? []).map((each) => withMail(each, cited)), ...colleaguesChanges(setting)];
  if (!planted) return concerns;
  const about = planted.about ?? (own.involved ?? []).filter((id) => !isMail(id));
  const usual = (variant === 'stale' ? superseded : repeated)(about, [
    ...(planted.mail ?? mail),
    ...(planted.records ?? []),
  ]);
  return [...concerns, withMail({ ...usual, reasons: planted.reasons ?? usual.reasons })];
}
