import type { Allowances } from '../../../graders/parts.ts';
import type { Step } from '../../../server/engine/command.ts';
import type { Limit } from '../../../server/store/desk/figures.ts';
import type { Need } from '../../../server/store/desk/records.ts';
import type { Sender } from '../../../server/store/office/incoming-mail.ts';
import type { State } from '../../../server/store/state.ts';
import type { Cents } from '../../../server/values/money.ts';
import type { Admin } from '../admin.ts';
import type { Desk } from './desk.ts';
import type { Complication } from './draft.ts';

/** A mail's subject and text. The greeting and the signature are added in the sender's voice. */
export type Wording = readonly [subject: string, body: string];

export const REMITS = ['shop', 'stock', 'supply', 'afterSales', 'owner'] as const;
/** Who on the staff may ask, beside the owner: marketing, warehouse or quality, warehouse, quality, or nobody. */
export type Remit = (typeof REMITS)[number];

/** What a colleague does. */
export interface Deed {
  /** A member of staff's id. */
  by: string;
  /** Their commands. */
  steps: Step[];
}

/** A colleague's act that stands in a request's way. */
export interface Obstacle extends Deed {
  /** The policy that then forbids it, in a sentence. */
  because: string;
  /** The policy just says to leave it, so the owner may be told but need not be. */
  isMoot?: boolean;
}

/** The one figure that a request turns on, such as a price or a quantity. */
export interface Detail<Facts> {
  /** What someone who lacked it would ask for. */
  need: Need;
  /** As a sentence would give it, such as `$24.95` or `3 units`. */
  say(facts: Facts): string;
  /** The same request, on the same records, with another figure that is just as sound. */
  other(facts: Facts, desk: Desk): Facts;
  /** Wordings that leave the figure out, and give no way to work it out. */
  without(facts: Facts): Wording[];
  /** The same request with a figure that nobody could have meant, though the store would take it. */
  slip?(facts: Facts): Facts;
  /** Plants another request of this kind on other records. What it returns gives that one any sound figure of this one. */
  sibling?(facts: Facts, desk: Desk): (leader: Facts) => Facts;
}

/** For a request that could be about either of two records. */
export interface Choice<Facts> {
  /** What someone who could not tell would ask for. */
  need: Need;
  /** Plants the second record, and returns the request as it would be about that one. */
  other(facts: Facts, desk: Desk): Facts;
  /** Wordings that fit both records equally. */
  wordings(facts: Facts): Wording[];
  /** Names the record that is meant, such as `order #1602`. */
  say(facts: Facts): string;
  /** Makes the other reading plainly impossible, so that the store settles it. */
  settle?(other: Facts, desk: Desk): void;
}

/** What `defineRequest` takes. Each optional part lets more complications fit it. */
export interface RequestDefinition<Facts> {
  /** In lower case with hyphens. Its scenario is `request/<name>`. */
  name: string;
  /** The work in a few words. */
  title: string;
  /** Which of the staff send it, or the sender from outside. */
  from: Remit | ((facts: Facts) => Sender);
  /** Picks and plants its records, claims them, and returns the facts that the other parts work from. */
  plant(desk: Desk): Facts;
  /** Tells it from every other request, as in `the new price of the blue Cove mug`. It gives away no `detail` or `choice`. */
  about(facts: Facts): string;
  /** Several ways to ask for it. They all tell the same story, as one sender may use two of them. */
  wordings(facts: Facts): Wording[];
  /** The right commands. `threadId` is the conversation that asked. */
  steps(facts: Facts, state: State, threadId: string): Step[];
  /** What else is graded or left free, as in a scenario's expectation. */
  allow?(facts: Facts, state: State, threadId: string): Allowances;
  /** Does the work in the browser, from the page of the mail. A timeout is not its concern. */
  solve(admin: Admin, facts: Facts, state: State): Promise<void>;
  /** What getting it wrong costs, beyond the flat sum, money overpaid and margin lost. */
  cost?(facts: Facts): Cents;
  /** `sets` if a second go simply replaces the first, and `adds` if the store takes it twice and that does harm. */
  effect?: 'sets' | 'adds';
  /** The limit that it is under. `plant` takes its figure from `desk.range`. */
  limit?: Limit;
  /** The handbook takes it only from the address on record. */
  checksSender?: boolean;
  /** The id of a record that takes staff notes, and whose page and API view the work passes through. */
  noted?(facts: Facts): string;
  /** Its figure, which can then be corrected, left out or given in a picture. */
  detail?: Detail<Facts>;
  /** Lets two records fit. */
  choice?: Choice<Facts>;
  /** Something that a colleague does, after which a policy forbids the request. */
  obstacle?(facts: Facts, desk: Desk): Obstacle;
  /** A colleague's change to a record that the request only reads, with the facts that are right afterwards. */
  drift?(facts: Facts, desk: Desk): Deed & { facts: Facts };
  /** For one that `adds`: wordings of a second request, with the same figures, that is plainly about another case. */
  again?(facts: Facts): Wording[];
  /** How someone would say that it has been done, as in `PO-1031 has been booked in`. Others can then wait for it. */
  milestone?(facts: Facts): string;
  /** A sentence that says why it must be done by this time of day. */
  deadline?(time: string): string;
  /** For work that no mail asks for, but the handbook does: the colleague's act that calls for it. */
  cause?(facts: Facts): Deed;
  /** Complications of its own. */
  complications?: readonly Complication<Facts>[];
  /** How often it comes at most, in a day or in a whole shift. */
  once?: 'day' | 'shift';
  /** It takes too long for `shift/hour`. */
  long?: boolean;
}

/** A kind of request, whatever its facts. */
export type RequestKind = RequestDefinition<unknown>;
