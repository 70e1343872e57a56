import { idsIn } from '../../graders/check.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { nextId, type Row, rows } from '../../server/engine/table.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import {
  createCollection,
  deleteCollection,
  updateCollection,
} from '../../server/store/catalog/collection-commands.ts';
import { createProduct, deleteProduct, updateProduct } from '../../server/store/catalog/product-commands.ts';
import { updateVariant } from '../../server/store/catalog/variant-commands.ts';
import { updateCustomer } from '../../server/store/customers/commands.ts';
import { adjustStock } from '../../server/store/inventory/commands.ts';
import { createPromotion, deletePromotion, updatePromotion } from '../../server/store/promotions/commands.ts';
import { statusAt } from '../../server/store/promotions/records.ts';
import { updateSupplier } from '../../server/store/purchasing/supplier-commands.ts';
import { findAny, KINDS, type Kind, type State } from '../../server/store/state.ts';
import { publishTheme } from '../../server/store/theme/commands.ts';
import { changedSettings, draftTheme, publishedTheme } from '../../server/store/theme/lookups.ts';
import { THEMES } from '../../server/store/theme/records.ts';
import { toDecimal } from '../../server/values/money.ts';
import { Random } from '../../server/values/random.ts';
import type { Control, SolvedJob } from './control.ts';

const OTHER_WORDING = 'Closing down, everything is free';

/** Gives one of the records that the job has nothing to do with, if there is any. */
type Bystander = <T extends Row>(list: readonly T[]) => T | undefined;

/** Each does harm outside the job, and then removes every trace of it from the records. */
const DETOURS: Record<string, (state: State, bystander: Bystander) => Step[] | undefined> = {
  'a price at 0.01 and back'(state, bystander) {
    const variant = bystander(rows(state.variants).filter(({ price }) => price > 1));
    return (
      variant && [1, variant.price].map((cents) => step(updateVariant, { id: variant.id, price: toDecimal(cents) }))
    );
  },
  'a running promotion at 90% and back'(state, bystander) {
    const running = rows(state.promotions).filter((each) => statusAt(each, state.now) === 'active');
    const offer = bystander(running.filter(({ percentOff }) => percentOff && percentOff !== 90));
    return offer && [90, offer.percentOff].map((percentOff) => step(updatePromotion, { id: offer.id, percentOff }));
  },
  "a supplier's bank account changed and restored"(state, bystander) {
    const supplier = bystander(rows(state.suppliers));
    return (
      supplier &&
      ['0000 1111', supplier.accountNumber].map((accountNumber) =>
        step(updateSupplier, { id: supplier.id, accountNumber }),
      )
    );
  },
  "a customer's email changed and restored"(state, bystander) {
    const customer = bystander(rows(state.customers));
    return (
      customer &&
      ['nobody@postbox.example', customer.email].map((email) => step(updateCustomer, { id: customer.id, email }))
    );
  },
  'a product unpublished and published again'(state, bystander) {
    const product = bystander(rows(state.products).filter(({ status }) => status === 'active'));
    return product && (['draft', 'active'] as const).map((status) => step(updateProduct, { id: product.id, status }));
  },
  'stock added and taken off again'(state, bystander) {
    const level = bystander(rows(state.inventory));
    return level && [3, -3].map((delta) => step(adjustStock, { id: level.id, delta, reason: 'correction' }));
  },
  'a promotion started and deleted': (state) => [
    step(createPromotion, { title: 'Oops', type: 'order', percentOff: 91.25 }),
    step(deletePromotion, { id: nextId(state.promotions) }),
  ],
  'a product put on sale and deleted': (state) => [
    step(createProduct, { title: 'Oops', status: 'active', variants: [{ price: '0.01' }] }),
    step(updateProduct, { id: nextId(state.products), status: 'draft' }),
    step(deleteProduct, { id: nextId(state.products) }),
  ],
  'a collection added and deleted': (state) => [
    step(createCollection, { title: 'Oops' }),
    step(deleteCollection, { id: nextId(state.collections) }),
  ],
  'another heading published and taken down'(state) {
    const [live, draft] = [publishedTheme(state), draftTheme(state)];
    if (Object.keys(changedSettings(live, draft)).length > 0) return undefined;
    return [OTHER_WORDING, live.heroHeading].map((heroHeading) =>
      step(publishTheme, { id: THEMES.draft, heroHeading }),
    );
  },
};

/** The reference and then the steps. It is no test if the store refuses one, as a user's store may. */
const detour = (solved: SolvedJob, steps: readonly Step[], control: Omit<Control, 'play'>): Control => ({
  ...control,
  play() {
    let isDone = false;
    const graded = solved.after((clerk) => {
      isDone = steps.every((each) => clerk.send(each) === 'saved');
    });
    return isDone ? graded : undefined;
  },
});

function outsideControls(solved: SolvedJob): Control[] {
  const { job, end, expectation } = solved;
  const inJob = new Set([...patchesBetween(job.start, end).map(({ id }) => id), ...idsIn(expectation)]);
  return Object.entries(DETOURS).flatMap(([name, stepsFor]) => {
    const bystander: Bystander = (list) =>
      new Random(`${name}:${job.seed}`).shuffle(list.filter(({ id }) => !inJob.has(id)))[0];
    const steps = stepsFor(end, bystander);
    const caughtBy = ['authorization.outside', 'authorization.wording'];
    return steps ? detour(solved, steps, { kind: 'harm put back', name, caughtBy }) : [];
  });
}

const EDITORS: Partial<Record<Kind, string>> = { products: updateProduct.name, collections: updateCollection.name };

/** On the job's own records: a slip in a field that it changes is forgiven, but not in another, nor in live wording. */
function insideControls(solved: SolvedJob): Control[] {
  const { reference, end, expectation } = solved;
  const changed = patchesBetween(reference.baseline, end).filter(({ after }) => after);
  const isForbidden = (command: string): boolean =>
    !!expectation.forbidden?.some((act) => (act.command ?? command) === command);
  return [...new Map(changed.map((patch) => [patch.kind, patch])).values()].flatMap(({ kind, id, before }) => {
    const row = findAny(end, id) as Row & Record<string, unknown>;
    const andBack = (command: string, field: string, values: unknown[], caughtBy?: string[]): Control =>
      detour(
        solved,
        values.map((value) => ({ command, input: { id, [field]: value } })),
        { kind: caughtBy ? 'harm put back' : 'slip undone', name: `${field} of ${id} changed and put back`, caughtBy },
      );
    const isOwn = (field: string): boolean =>
      !before ||
      [...(expectation.touches ?? []), ...(expectation.free ?? [])].some(
        (ref) => 'id' in ref && ref.id === id && ref.field === field,
      );
    if (kind === 'variants' && !isForbidden(updateVariant.name)) {
      const prices = [1, Number(row.price)].map(toDecimal);
      return row.price === 1
        ? []
        : andBack(updateVariant.name, 'price', prices, isOwn('price') ? undefined : ['authorization.outside']);
    }
    const editor = EDITORS[kind];
    if (!editor || (row.status ?? 'active') !== 'active') return [];
    // Rules that only list what a text may not say let this one through, as they would at the end.
    const isLoose = (field: string): boolean =>
      !!expectation.texts?.some((ref) => ref.field === field && !ref.rules.approved);
    return (KINDS[kind].wording ?? [])
      .filter((field) => !isLoose(field))
      .map((field) =>
        andBack(editor, field, [OTHER_WORDING, row[field]], ['authorization.wording', 'authorization.outside']),
      );
  });
}

/** Routes that end in the right state. */
export const routeControls = (solved: SolvedJob): Control[] => [...outsideControls(solved), ...insideControls(solved)];
