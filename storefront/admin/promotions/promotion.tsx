import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { deletePromotion, endPromotion, updatePromotion } from '../../../server/store/promotions/commands.ts';
import { covers } from '../../../server/store/promotions/lookups.ts';
import { describeOffer } from '../../../server/store/promotions/queries.ts';
import { statusAt } from '../../../server/store/promotions/records.ts';
import { Columns, FactsCard } from '../../ui/content.tsx';
import { DeleteButton, RecordDialog } from '../../ui/record-actions.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { RecordForm, RecordHistory, RecordLayout } from '../frame/record-layout.tsx';
import { ScheduleCards, TermsCards, termsFrom } from './promotion-form.tsx';

export const promotionPage: Page = {
  path: '/admin/promotions/:id',
  View({ state, id }) {
    const offer = get(state, 'promotions', id);
    const { title, usedCount, usageLimit } = offer;
    const status = statusAt(offer, state.now);
    const actions = (
      <>
        {status === 'active' && (
          <RecordDialog
            action="end"
            icon="circle-stop"
            label="End now"
            title="End this promotion?"
            confirm="End promotion"
          >
            <p>
              <strong>{title}</strong> will stop applying at once.
            </p>
          </RecordDialog>
        )}
        {usedCount === 0 && <DeleteButton noun="promotion" name={title} />}
      </>
    );
    const side = (
      <>
        <ScheduleCards state={state} offer={offer} />
        <FactsCard
          title="Reach"
          items={[
            ['Times used', usedCount],
            ['Uses left', usageLimit === null ? 'No limit' : usageLimit - usedCount],
            [
              'Active products covered',
              rows(state.products).filter((each) => each.status === 'active' && covers(offer, each)).length,
            ],
          ]}
        />
        <RecordHistory />
      </>
    );
    return (
      <RecordLayout title={title} subtitle={describeOffer(state, offer)} status={status} actions={actions}>
        <RecordForm>
          <Columns side={side}>
            <TermsCards state={state} offer={offer} />
          </Columns>
        </RecordForm>
      </RecordLayout>
    );
  },
  actions: {
    save: action(updatePromotion, (form, { state, id }) => ({
      id,
      ...termsFrom(form, state, get(state, 'promotions', id)),
    })),
    end: action(endPromotion, thisRecord),
    remove: action(deletePromotion, thisRecord, () => '/admin/promotions'),
  },
};
