import type { FC } from 'hono/jsx';
import { execute } from '../../../server/engine/execute.ts';
import { parseOrRefuse, Refusal } from '../../../server/engine/refusal.ts';
import { get } from '../../../server/engine/transaction.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { changeLines } from '../../../server/store/orders/line-commands.ts';
import { isUntouched } from '../../../server/store/orders/records.ts';
import { balanceOf } from '../../../server/store/payments/lookups.ts';
import type { State } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { Banner, Card, Columns, Facts } from '../../ui/content.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { Submit } from '../../ui/form.tsx';
import { Picker } from '../../ui/picker.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { TableCard } from '../../ui/table.tsx';
import { Totals } from '../../ui/totals.tsx';
import { action, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit, type Visit } from '../../web/visit.ts';
import { FormLayout, Layout, type Link } from '../frame/layout.tsx';
import { lineColumns } from './order-columns.tsx';
import { formIn, queryOf } from './previews.ts';

const editsFrom = (form: PostedForm, { id }: Visit) => ({
  id,
  lines: form.lines('lines'),
  codes: form.commaList('codes'),
  backorder: form.has('backorder'),
});

/** The store as saving would leave it. */
function previewOf(form: PostedForm, visit: Visit): State | Refusal {
  try {
    const input = parseOrRefuse(changeLines.input, editsFrom(form, visit));
    return execute(visit.state, visit.store.actor, changeLines, input).state;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const Sums: FC<{ title: string; state: State }> = ({ title, state }) => {
  const order = get(state, 'orders', useVisit().id);
  const { outstanding, toRefund } = balanceOf(state, order);
  return (
    <Card title={title}>
      <Totals of={order} offer={(id) => <RecordLink id={id} />} />
      <Facts
        items={[toRefund > 0 ? ['To refund', formatMoney(toRefund)] : ['Outstanding', formatMoney(outstanding)]]}
      />
    </Card>
  );
};

const Preview: FC<{ of: State | Refusal }> = ({ of }) => {
  const { id } = useVisit();
  if (of instanceof Refusal)
    return <Banner tone="warning">{Object.values(of.details.fields ?? {}).join(' ') || of.message}</Banner>;
  const order = get(of, 'orders', id);
  return (
    <TableCard
      title="Preview"
      hint="As of the last time that you pressed Preview. Nothing is saved yet."
      rows={order.lines}
      columns={lineColumns(of, order)}
    />
  );
};

export const editOrderPage: Page = {
  path: '/admin/orders/:id/edit',
  View(visit) {
    const { state, id, query, rejection } = visit;
    const order = get(state, 'orders', id);
    const title = `Edit the items of #${order.number}`;
    const back: Link = [`Order #${order.number}`, `/admin/orders/${id}`];
    if (!isUntouched(order)) {
      return (
        <Layout title={title} back={back}>
          <Banner tone="warning">Items can change only until something ships or the order is cancelled.</Banner>
        </Layout>
      );
    }
    // What was typed against an older version must not be saved over the newer one.
    const typed = query.get('version') === String(order.version) ? formIn(query) : undefined;
    const preview = typed && !rejection ? previewOf(typed, visit) : undefined;
    const side = (
      <>
        {preview && !(preview instanceof Refusal) && <Sums title="After saving" state={preview} />}
        <Sums title="Now" state={state} />
      </>
    );
    return (
      <FormLayout
        title={title}
        back={back}
        action="save"
        alternatives={['preview']}
        version={order.version}
        saveLabel="Save items"
      >
        {query.has('version') && !typed && (
          <Banner tone="warning">The order has changed since you opened it. These are its items now.</Banner>
        )}
        <Columns side={side}>
          {preview && <Preview of={preview} />}
          <Card title="Items" hint="Items keep their price, and new ones take today's. Nothing is charged or refunded.">
            <Picker
              name="lines"
              label="Items"
              hideLabel
              source="variants"
              value={typed?.all('lines') ?? order.lines.map((line) => line.variantId)}
              quantities={typed?.all('linesQuantity') ?? order.lines.map((line) => String(line.quantity))}
              browse="Add items"
            />
            <Checkbox
              name="backorder"
              label="Allow a back order"
              hint={`Otherwise what you add comes from ${labelOf(state, order.locationId)}, or from several locations if no one has it all.`}
              checked={typed?.has('backorder')}
            />
            <TextField
              name="codes"
              label="Further discount codes"
              value={typed?.text('codes')}
              hint="The order keeps its promotions while its items qualify."
            />
            <div>
              <Submit action="preview" icon="calculator">
                Preview
              </Submit>
            </div>
          </Card>
        </Columns>
      </FormLayout>
    );
  },
  actions: {
    save: action(changeLines, editsFrom, (id) => `/admin/orders/${id}`),
    preview(form, visit) {
      form.check(changeLines.input, editsFrom(form, visit));
      const query = queryOf(form);
      query.set('version', form.text('_version'));
      return `${visit.path}?${query}`;
    },
  },
};
