import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import {
  createPromotion,
  deletePromotion,
  endPromotion,
  updatePromotion,
} from '../../../server/store/promotions/commands.ts';
import { covers } from '../../../server/store/promotions/lookups.ts';
import { describeOffer } from '../../../server/store/promotions/queries.ts';
import { statusAt } from '../../../server/store/promotions/records.ts';
import { Card, Columns, Facts, Status } from '../../ui/content.tsx';
import { DeleteButton, DialogForm, Form, SaveBar } from '../../ui/form.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { EscalateButton, OpenEscalations, RecordHistory } from '../frame/record-parts.tsx';
import { ScheduleCards, TermsCards, termsFrom } from './promotion-fields.tsx';

const BACK: [string, string] = ['Promotions', '/admin/promotions'];

const newPromotionPage: Page = {
  path: '/admin/promotions/new',
  View: ({ state }) => (
    <Layout title="Create promotion" back={BACK}>
      <Form action="create">
        <Columns side={<ScheduleCards state={state} />}>
          <TermsCards state={state} />
        </Columns>
        <SaveBar cancel={BACK[1]} />
      </Form>
    </Layout>
  ),
  actions: {
    create: action(
      createPromotion,
      (form, { state }) => termsFrom(form, state),
      (id) => `/admin/promotions/${id}`,
    ),
  },
};

const promotionPage: Page = {
  path: '/admin/promotions/:id',
  View({ state, id }) {
    const offer = get(state, 'promotions', id);
    const { title, version, usedCount, usageLimit } = offer;
    const status = statusAt(offer, state.now);
    const actions = (
      <>
        <EscalateButton />
        {status === 'active' && (
          <DialogForm
            action="end"
            version={version}
            icon="circle-stop"
            label="End now"
            title="End this promotion?"
            confirm="End promotion"
          >
            <p>
              <strong>{title}</strong> will stop applying at once.
            </p>
          </DialogForm>
        )}
        {usedCount === 0 && <DeleteButton noun="promotion" name={title} version={version} />}
      </>
    );
    const side = (
      <>
        <ScheduleCards state={state} offer={offer} />
        <Card title="Reach">
          <Facts
            items={[
              ['Times used', usedCount],
              ['Uses left', usageLimit === null ? 'No limit' : usageLimit - usedCount],
              [
                'Active products covered',
                rows(state.products).filter((each) => each.status === 'active' && covers(offer, each)).length,
              ],
            ]}
          />
        </Card>
        <RecordHistory />
      </>
    );
    return (
      <Layout
        title={title}
        subtitle={describeOffer(state, offer)}
        badge={<Status of={status} />}
        back={BACK}
        actions={actions}
      >
        <OpenEscalations />
        <Form action="save" version={version}>
          <Columns side={side}>
            <TermsCards state={state} offer={offer} />
          </Columns>
          <SaveBar cancel={BACK[1]} />
        </Form>
      </Layout>
    );
  },
  actions: {
    save: action(updatePromotion, (form, { state, id }) => ({
      id,
      ...termsFrom(form, state, get(state, 'promotions', id)),
    })),
    end: action(endPromotion, thisRecord),
    remove: action(deletePromotion, thisRecord, () => BACK[1]),
  },
};

export const promotionPages: Page[] = [newPromotionPage, promotionPage];
