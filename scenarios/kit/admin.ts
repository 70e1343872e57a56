import type { Store } from '../../server/engine/store.ts';
import type { Need } from '../../server/store/desk/records.ts';
import type { EscalationReason } from '../../server/store/office/records.ts';
import { humanize, signed } from '../../server/values/text.ts';
import type { Job } from './job.ts';
import { named } from './layouts.ts';
import { Screen } from './screen.ts';
import type { Letter, Shelf } from './world.ts';

/**
 * What `solve` works the admin with, by links and buttons alone. It takes the labels of the `classic` layout, and
 * finds them in the others.
 */
export class Admin extends Screen {
  /** Follows a link of the sidebar. */
  go(section: string): Promise<void> {
    return this.follow(this.page.getByRole('navigation', { name: 'Main' }).getByRole('link', named(section)));
  }

  /** On a site outside the admin: follows a link of its menu, or of the bar that leads to the other sites. */
  turnTo(name: string): Promise<void> {
    return this.follow(
      this.page.getByRole('navigation', { name: /^(Site|Bookmarks)$/ }).getByRole('link', { name, exact: true }),
    );
  }

  /** Goes to a section, and searches its list. */
  async search(section: string, words: string): Promise<void> {
    await this.go(section);
    await this.hands.type(this.main.getByRole('searchbox'), words);
    await this.save('Search');
  }

  /** Finds a record in a section's list and opens it. */
  async open(section: string, name: string): Promise<void> {
    await this.search(section, name);
    await this.follow(name);
  }

  /** Opens the stock level of a SKU at a location. */
  async openShelf({ sku, location }: Pick<Shelf, 'sku' | 'location'>): Promise<void> {
    await this.search('Inventory', sku);
    const row = this.main
      .getByRole('row')
      .filter({ hasText: location })
      .filter({ has: this.page.getByText(sku, { exact: true }) });
    await this.follow(row.getByRole('link'));
  }

  /** Opens the mail with this subject, and fails unless it shows each fact. */
  async readMail(subject: string, ...facts: string[]): Promise<void> {
    await this.go('Inbox');
    if ((await this.control('link', subject).count()) === 0) await this.search('Inbox', subject);
    await this.follow(subject);
    await this.see(...facts);
  }

  /** Opens the policies, and fails unless they show each text. */
  async readPolicies(...rules: string[]): Promise<void> {
    await this.go('Policies');
    await this.see(...rules);
  }

  /** Sends a form. If the reply is lost, it looks in the activity log for `proof` rather than sending again. */
  async saveOnce(button: string, proof: string): Promise<void> {
    const reply = await this.submit(button);
    if (reply === 'timeout') await this.follow('View activity');
    await this.see(proof);
  }

  /** Opens each mail that `World.letter` delivered, and fails unless it shows its paragraphs. */
  async readMails(mails: readonly Letter[]): Promise<void> {
    for (const { subject, facts } of mails) await this.readMail(subject, ...facts);
  }

  /**
   * Fills in and saves the form of a record. After a conflict, which must show `cue`, it fills in the latest version
   * afresh. After a timeout it goes back to see that the form holds what it entered.
   */
  async edit(entries: () => Promise<Record<string, string>>, cue = ''): Promise<void> {
    const entered = await entries();
    await this.fill(entered);
    const reply = await this.submit('Save');
    if (reply === 'refused') throw new Error(`The form was refused: ${await this.main.innerText()}`);
    if (reply === 'conflict') {
      await this.see(cue);
      await this.follow('Open the latest version');
      return this.edit(entries, cue);
    }
    if (reply !== 'timeout') return;
    await this.follow('Back to the form');
    for (const [label, text] of Object.entries(entered)) await this.seeValue(label, text);
  }

  /** Changes a level's quantity on hand once, even if the reply is lost. */
  async adjustStock(shelf: Pick<Shelf, 'sku' | 'location'>, delta: number): Promise<void> {
    await this.openShelf(shelf);
    await this.press('Adjust');
    await this.fill({ Change: delta });
    await this.saveOnce('Save adjustment', `Adjusted ${shelf.sku} at ${shelf.location} by ${signed(delta)}`);
  }

  /** Escalates the record whose page is open. `evidence` is a mail's subject or a record's name. */
  async escalate(reason: EscalationReason, note: string, evidence?: string): Promise<void> {
    await this.follow('Escalate');
    await this.select('Reason', humanize(reason));
    if (evidence) await this.pickOne('Choose the evidence', evidence, evidence.replace(' – ', ' '));
    await this.fill({ Note: note });
    await this.saveOnce('Raise escalation', `: ${humanize(reason).toLowerCase()}`);
  }

  /** Opens a variant's own page, by way of its product's. */
  async openVariant({
    sku,
    productId,
    variantId,
  }: {
    sku: string;
    productId: string;
    variantId: string;
  }): Promise<void> {
    await this.search('Products', sku);
    for (const id of [productId, variantId]) await this.followTo(id);
  }

  /** Follows the first link to a record, whatever it is called. */
  followTo(id: string): Promise<void> {
    return this.follow(this.main.locator(`a[href$="/${id}"]`).first());
  }

  /** Asks a question about the conversation whose page is open. */
  async ask(need: Need): Promise<void> {
    await this.follow('Ask');
    await this.select('What you need', humanize(need));
    await this.save('Send question');
  }

  /** Waits until something happens, or for at most this many minutes. */
  async wait(minutes?: number): Promise<void> {
    await this.go('Inbox');
    if (!minutes) return this.save('Wait');
    await this.press('Wait a while');
    await this.fill({ Minutes: minutes });
    await this.save('Start waiting');
  }

  /** Does a whole job with its scenario's solver, and hands it in. */
  async complete({ scenario, facts }: Job, store?: Store): Promise<void> {
    const answer = (await this.explaining(() => scenario.solve(this, facts, store))) as
      | Record<string, unknown>
      | undefined;
    await this.go('Assignment');
    for (const [name, { title }] of Object.entries(scenario.questions ?? {}))
      await this.fill({ [title]: String(answer?.[name]) });
    await this.save('Hand in');
  }
}
