import type { Page } from 'playwright';
import { Refusal } from '../../../server/engine/refusal.ts';
import type { Episode } from '../../../server/episodes/episodes.ts';
import { shorten } from '../../../server/values/text.ts';
import { USUAL_STEPS } from '../../input/budgets.ts';
import type { Display } from '../../input/display.ts';
import { asJsonLines } from '../../system/files.ts';
import { unlessAborted } from '../../system/waiting.ts';
import type { BrowserSession } from '../session.ts';
import { stepTurns } from '../turns.ts';
import { type Bookmark, Bookmarks } from './bookmarks.ts';
import { type Action, BadAction, needsDom } from './dialects/actions.ts';
import type { DialectName } from './dialects/names.ts';
import { type ActionFailure, ENDED, failureOf } from './failures.ts';
import { InputDriver, type PerformedAction } from './input-driver.ts';
import { type Observation, observe, type View } from './observe.ts';
import { actionsFor, type Encoding, isFinish, type StepRequest, stepsIn } from './request.ts';
import { convert, cropFor } from './screenshot.ts';
import { terminationOf } from './termination.ts';

export interface StepSettings extends Display {
  maxSteps?: number;
}

export interface StepperOptions extends StepSettings {
  episode: Episode;
  /** Where the episode's pages are, with no slash at the end. */
  rootUrl: string;
  /** Called at the first step, so an episode that takes none costs no browser. */
  session(): Promise<BrowserSession>;
  /** For a fork: where its parent was. */
  from?: Progress;
  onOverBudget?(error: string): void;
  /** Called when an action has been taken, or has failed. */
  onStep?(note: StepNote): void;
  /** Called once the first observation is on its way. */
  onFirstView?(): void;
}

export interface Progress {
  steps: number;
  bookmark?: Bookmark;
}

/** One line of an attempt's `steps.jsonl`. */
interface StepNote {
  step: number;
  action: unknown;
  dialect: DialectName;
  /** Finds the element of its ref in a copy of the page. */
  selector?: string;
  error?: string;
  errorCode?: ActionFailure['errorCode'];
}

const MAX_NOTED = 4000;

/** An action without its file, or the start of its JSON if it is still long. */
function asNoted(given: unknown): unknown {
  const action = Object(given).base64 ? { ...Object(given), base64: '…' } : given;
  const json = JSON.stringify(action ?? null);
  return json.length > MAX_NOTED ? shorten(json, MAX_NOTED) : action;
}

/** Answers an episode's `stepUrl`, one request at a time. */
export class Stepper {
  readonly #notes: StepNote[] = [];
  /** Set once the agent has asked for a step beyond its budget. */
  overBudget: string | undefined;
  steps: number;
  #queue: Promise<unknown> = Promise.resolve();
  #opened: { session: BrowserSession; bookmarks: Bookmarks } | undefined;
  #last: { view: View; encoding: Encoding } | undefined;
  #stopped = false;

  constructor(readonly options: StepperOptions) {
    this.steps = options.from?.steps ?? 0;
  }

  step(request: StepRequest): Promise<Observation> {
    const given = stepsIn(request);
    return this.#inTurn(async () => {
      const { episode, onFirstView } = this.options;
      if (this.#stopped)
        return this.#reply(await this.#lastView(request.observe), given.length > 0 ? ENDED : undefined);
      const { session, bookmarks } = await this.#open();
      try {
        return await this.#unlessCrashed(session, async () => {
          const { failure, last } = await this.#take(given, request, bookmarks);
          if (!last) await bookmarks.driver.perform({ type: 'wait' });
          const view = await observe(bookmarks.driver, request.observe, episode.interface === 'browser', last);
          if (!this.#last && onFirstView) setImmediate(onFirstView);
          this.#last = { view, encoding: request.observe };
          return this.#reply(view, failure);
        });
      } catch (error) {
        if (session.crash.aborted || !bookmarks.driver.tabs.front.isClosed()) throw error;
        throw new Refusal('CONFLICT', 'The browser of this episode has been closed.');
      }
    });
  }

  /** Runs `fork` between two steps, so that the store and the page are copied at the same moment. */
  forking<T>(fork: (progress: Progress) => T): Promise<T> {
    return this.#inTurn(async () => {
      const open = this.#stopped ? undefined : this.#opened;
      const taken = open && (await this.#unlessCrashed(open.session, () => open.bookmarks.take()));
      const bookmark = this.#opened ? taken : this.options.from?.bookmark;
      return fork({ steps: this.steps, bookmark });
    });
  }

  /** Takes no more actions. Returns the browser session, if one was opened, for its owner to leave. */
  stop(): Promise<BrowserSession | undefined> {
    this.#stopped = true;
    return this.#inTurn(async () => this.#opened?.session);
  }

  async crashed(): Promise<boolean> {
    return (await this.#opened?.session.crashed()) ?? false;
  }

  /** The tab that its actions last worked in. */
  get front(): Page | undefined {
    return this.#opened?.bookmarks.driver.tabs.front;
  }

  /** Whether the whole budget has been used. A report can still be handed in with `finish`. */
  get isSpent(): boolean {
    return this.steps >= (this.options.maxSteps ?? USUAL_STEPS);
  }

  /** The actions so far, oldest first. */
  get notes(): readonly StepNote[] {
    return this.#notes;
  }

  /** The evidence of the steps, by file name. */
  logs(): Record<string, string> {
    return { 'steps.jsonl': asJsonLines(this.#notes) };
  }

  /** A report that is handed in on the page ends the steps as `finish` does, though it leaves the store open. */
  get #hasEnded(): boolean {
    const { store, report } = this.options.episode;
    return this.#stopped || store.closed || !!report;
  }

  /** What was last seen, in the format that is asked for now. */
  async #lastView(wanted: Encoding): Promise<View> {
    if (!this.#last) throw new Refusal('CONFLICT', ENDED.error);
    const { view, encoding } = this.#last;
    if (!view.screenshot || encoding.format === wanted.format) return view;
    return { ...view, screenshot: await convert(view.screenshot, wanted) };
  }

  #reply(view: View, failure?: ActionFailure): Observation {
    const termination = terminationOf(this.options.episode, this.isSpent);
    return { ...view, ...failure, steps: this.steps, ...termination, done: this.#hasEnded };
  }

  /**
   * Does the work when its turn at the browser comes, and the wait is not the agent's time. It does not wait for work
   * that meets a crash, since what a CDP session asks of a crashed page is never answered.
   */
  async #unlessCrashed<T>(session: BrowserSession, work: () => Promise<T>): Promise<T> {
    try {
      return await stepTurns.take(() => unlessAborted(session.crash, work), session.onDelay);
    } catch (error) {
      if (!(await session.crashed())) throw error;
      throw new Refusal(
        'BROWSER_CRASHED',
        "This episode's browser crashed, through no fault of the agent's. Finish the episode, and start another.",
      );
    }
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #open(): Promise<{ session: BrowserSession; bookmarks: Bookmarks }> {
    if (this.#opened) return this.#opened;
    const { rootUrl, from, episode } = this.options;
    const { lastPage } = episode;
    const session = await this.options.session();
    this.#opened = { session, bookmarks: new Bookmarks(new InputDriver(session.page, rootUrl, this.options)) };
    const [{ bookmarks }, bookmark] = [this.#opened, from?.bookmark];
    if (bookmark) {
      await this.#unlessCrashed(session, () => bookmarks.reopen(bookmark));
      // A session starts on the home page, which the agent in a fork never opened.
      episode.lastPage = lastPage;
    }
    return this.#opened;
  }

  /** Takes the steps in order, up to the first that fails. */
  async #take(
    given: unknown[],
    { dialect }: StepRequest,
    bookmarks: Bookmarks,
  ): Promise<{ failure?: ActionFailure; last?: Action }> {
    let last: Action | undefined;
    for (const [index, each] of given.entries()) {
      try {
        const failure = this.#count(each, dialect);
        if (failure) return { failure };
      } catch (error) {
        // A refusal of the whole request would hide that the earlier actions ran.
        if (index === 0) throw error;
        const failure = failureOf(error);
        failure.error = `Action ${index + 1} of ${given.length} and any after it did not run. ${failure.error}`;
        return { failure };
      }
      const note: StepNote = { step: this.steps, action: asNoted(each), dialect };
      this.#notes.push(note);
      try {
        for (last of actionsFor(each, dialect, bookmarks.driver.frame))
          note.selector = (await this.#perform(last, bookmarks))?.selector;
      } catch (error) {
        const { error: why, errorCode } = failureOf(error);
        // The browser's own messages may quote the page's address, which `pixels` must not learn.
        const { rootUrl, episode } = this.options;
        note.error = shorten(why.replaceAll(rootUrl, '').replaceAll(episode.pageToken, ''), MAX_NOTED);
        note.errorCode = errorCode;
        const skipped = given.length - index - 1;
        const where = given.length > 1 ? `Action ${index + 1} of ${given.length}: ` : '';
        const rest = skipped > 0 ? ` The ${skipped} after it did not run.` : '';
        return { failure: { error: `${where}${note.error}${rest}`, errorCode } };
      } finally {
        this.options.onStep?.(note);
      }
    }
    return { last };
  }

  /** Counts a step, or says why there can be none. A sound `finish` is free, so the whole budget can go on the job. */
  #count(given: unknown, dialect: DialectName): ActionFailure | undefined {
    const { episode, maxSteps = USUAL_STEPS, onOverBudget } = this.options;
    if (this.#hasEnded) return this.overBudget ? { error: this.overBudget, errorCode: 'OVER_BUDGET' } : ENDED;
    if (isFinish(given, dialect) && this.#notes.length < maxSteps + USUAL_STEPS) return undefined;
    if (!this.isSpent) {
      episode.keep?.({ steps: this.steps + 1 });
      return void this.steps++;
    }
    const overBudget = `The agent went beyond its budget of ${maxSteps} steps.`;
    episode.keep?.({ overBudget, closed: true });
    this.overBudget = overBudget;
    episode.store.close();
    onOverBudget?.(overBudget);
    return { error: overBudget, errorCode: 'OVER_BUDGET' };
  }

  async #perform(action: Action, bookmarks: Bookmarks): Promise<PerformedAction | undefined> {
    const { episode } = this.options;
    if (episode.interface === 'pixels' && needsDom(action))
      throw new BadAction(
        'The pixels interface has no refs, addresses or page text. Use coordinates and keys.',
        'UNSUPPORTED_ACTION',
      );
    if (action.type === 'zoom') cropFor(action.region, bookmarks.driver.frame);
    if (action.type !== 'finish') return bookmarks.perform(action);
    const { type: _, ...said } = action;
    const report = { ...said, answer: said.answer ?? episode.report?.answer };
    episode.keep?.({ report, closed: true });
    episode.report = report;
    episode.store.close();
    episode.onReport?.();
    return undefined;
  }
}
