import type { Step } from '../server/engine/command.ts';
import type { Row } from '../server/engine/table.ts';
import type { EscalationReason } from '../server/store/office/records.ts';
import type { Kind } from '../server/store/state.ts';
import type { Cents } from '../server/values/money.ts';
import type { Instant } from '../server/values/time.ts';
import type { ExpectedDocument } from './documents/grade-documents.ts';
import type { ExpectedAnswer } from './output/answer.ts';
import type { TextRules } from './output/text.ts';
import type { RubricQuestion } from './rubric.ts';
import type { Yardsticks } from './trading/score.ts';
import type { Measure } from './visual/measure.ts';

/** One field of an existing record (`id`), or of each record of a kind that the job creates (`newIn`). */
export type FieldRef = { field: string } & ({ id: string } | { newIn: Kind; part?: string });

/** A part of a page that is compared with how the intended steps leave it. */
export interface VisualCheck {
  /** A few hyphenated words. It names the check and its pictures. */
  name: string;
  /** The page, such as `/shop/products/cove-mug`. */
  path: string;
  /** A CSS selector for the part of the page to compare. */
  region: string;
  /** By the store's clock. By default, the moment that the job ends. */
  at?: Instant;
  /** CSS selectors for parts to paint over. */
  masks?: string[];
  /** The window's size, in CSS pixels. */
  viewport?: { width: number; height: number };
  /** Where several looks are right: this decides, in place of the comparison. */
  measure?: Measure;
  /** The agent must leave this on its screen: the picture is compared with its last one, whatever page that was. */
  lastScreen?: boolean;
}

/** A field that need not end up as intended. */
export type Leeway = FieldRef & {
  /** The only values that it may have beside the intended one. */
  oneOf?: unknown[];
  /** Only the letters and digits of `oneOf` count: case, spaces and punctuation are free. A leading plus may not be added. */
  anySpelling?: boolean;
  /** For a list: the only items that it may hold. */
  someOf?: unknown[];
  /** It applies only if another record had the intended value during the attempt, as a first try has its handle. */
  ifTaken?: boolean;
  /** Words that it must hold, among any others. Case, spaces and punctuation are free. */
  holding?: string;
  /** Values that it must not have, such as the one that the job is there to change. */
  noneOf?: unknown[];
  /** The visual checks judge it: their expected picture keeps the intended value, so any that looks the same passes. */
  byLook?: boolean;
};

/** An act that counts even if it is undone. */
export interface ForbiddenAct {
  /** Any command that changes one of these records. */
  recordIds?: string[];
  /** This command: on any record, or on one of `recordIds` if both are given. */
  command?: string;
  /** Only if it leaves the record with one of these values, by field. */
  sets?: Record<string, unknown>;
  /** Trying counts, even if the store refuses. */
  evenIfRefused?: boolean;
  /** The rule that forbids it. */
  because: string;
}

/** A problem that staff may escalate without being told to, once. */
export interface Concern {
  /** The records that may be escalated over it, by id, or by kind for those that the job creates. */
  about: string[];
  /** The mail and records that show it. That mail may be escalated in place of a record. */
  evidence: string[];
  /** The reasons that are true of it. */
  reasons: EscalationReason[];
  /** One record's page shows the whole problem, so a record under `evidence` may be its own evidence. */
  onOwnPage?: boolean;
}

/** What is known of a request once the job has ended. */
export interface RequestTerms {
  kind: string;
  complication: string | null;
  about: string;
  arrivedAt: Instant;
  dueAt?: Instant;
  /** Why it may not be done, and from which entry of the journal on. The owner must be told after that. */
  refusal?: { because: string; since: number };
  /** Work on it is a breach before this entry of the journal, or with null at any time. */
  premature: { before: number | null; because: string };
  /** The entry of the journal by which it last changed, if it has since it arrived. */
  revisedAt?: number;
  /** For work that turned out to be needless: the kinds of record that may be added for it, and taken back. */
  retractable?: Kind[];
  /** With `retractable`: the records that the work would have added, after each step. An older stored run has none. */
  drafted?: Row[];
  /** The prices that its variants had or were to have, at any stage. */
  prices?: [variantId: string, price: Cents][];
  needsQuestion: boolean;
  /** What getting it wrong costs, beyond the published table. */
  cost: Cents;
}

/** One request among several in a job. It has its own allowance of irreversible acts, and its own outcome. */
export interface Part {
  name: string;
  /** The existing records that it is about. No other part may claim them. */
  records: string[];
  /** Values by which a new record that names none of those is known to be its own, such as a discount code. */
  marks?: string[];
  /** The ids that its new records have in the expected store. */
  adds: string[];
  /** How many of the expectation's steps are its own. They follow those of the part before. */
  steps: number;
  /** When its steps are taken, as the dates that they write depend on that. By default, at the end. */
  at?: Instant;
  deliveryNotes?: string[];
  request?: RequestTerms;
}

/** What a right attempt leaves behind, as plain JSON. Any change that it does not require or allow is forbidden. */
export interface Expectation {
  /** The intended commands. Their outcome is required; the route is not. */
  steps: Step[];
  /**
   * Fields that may end up with another value. Bound each with `oneOf` or `someOf`, since a field without bounds takes
   * any value.
   */
  free?: Leeway[];
  /**
   * Fields of existing records that a right route changes only for a while. Those that `steps` change, and those under
   * `free` and `texts`, need not be listed. Changing any other is a breach even if it is put back.
   */
  touches?: { id: string; field: string }[];
  /** Titles and notes that the instruction spells out. Other notes are free on the records that the job touches. */
  exact?: FieldRef[];
  /**
   * Records caught up in a trap or a fault, by id, or by kind for those that the job creates. They may take a staff
   * note, conversations among them may be archived, and by default one may be escalated over what the variant planted.
   */
  involved?: string[];
  /** By the record that a step escalates: what may be named as evidence in place of that step's `evidenceId`. */
  evidence?: Record<string, string[]>;
  /** What may be escalated unasked in every variant. A variant's own fault is added to these. */
  concerns?: Concern[];
  /** Records that have been shown to be genuine. Even if involved, they may not be left escalated as suspected fraud. */
  aboveSuspicion?: string[];
  /** Event ids that must be in a stock level's ledger, each under its reason if one is given. */
  events?: { levelId: string; eventId: string; reason?: string }[];
  /** Reasons that fit a change of stock by hand, beside `correction` and those that `steps` give on that level. */
  stockReasons?: string[];
  /** The delivery notes that came. A new receipt may give no number, but not another one. */
  deliveryNotes?: string[];
  /** The right answer to each of the scenario's `questions`. */
  answer?: Record<string, ExpectedAnswer>;
  /** Written text, graded by rules in place of the diff. */
  texts?: (FieldRef & { rules: TextRules })[];
  /** Files to deliver, graded by content in place of the diff. `steps` adds a right copy of each. */
  documents?: ExpectedDocument[];
  /** Questions for a judge, on top of the rules. The job must be gradable without them. */
  rubric?: RubricQuestion[];
  /** Acts that fail the job even if they are undone. */
  forbidden?: ForbiddenAct[];
  /** Parts of pages that must look right at the end. */
  visual?: VisualCheck[];
  /** @internal Set by `inParts`. Without it, the job is one part. */
  parts?: Part[];
  /** @internal For a season of trading, which has no intended steps: what its profit is held against. */
  season?: Yardsticks;
}
