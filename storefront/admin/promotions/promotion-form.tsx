import type { FC } from 'hono/jsx';
import { createPromotion } from '../../../server/store/promotions/commands.ts';
import { coversEverything } from '../../../server/store/promotions/lookups.ts';
import type { DiscountClass, Promotion, PromotionType } from '../../../server/store/promotions/records.ts';
import type { State } from '../../../server/store/state.ts';
import { ZONE_NAMES } from '../../../server/values/time.ts';
import { Card, Columns } from '../../ui/content.tsx';
import {
  Checkbox,
  Choices,
  DateTimeField,
  FieldRow,
  MoneyField,
  OnlyWhen,
  type Option,
  TextField,
} from '../../ui/fields.tsx';
import { Picker } from '../../ui/picker.tsx';
import { createAction, type Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { collectionOptions } from '../catalog/collection-list.tsx';
import { FormLayout } from '../frame/layout.tsx';

export const TYPES: Option[] = [
  ['products', 'Amount off products'],
  ['order', 'Amount off order'],
  ['buy_x_get_y', 'Buy X get Y'],
  ['free_shipping', 'Free shipping'],
];

export const METHODS: Option[] = [
  ['code', 'Discount code'],
  ['automatic', 'Automatic'],
];

const VALUE_KINDS: Option[] = [
  ['percent', 'Percentage'],
  ['fixed', 'Fixed amount'],
];

const SCOPES: Option[] = [
  ['all', 'All products'],
  ['some', 'Specific collections or products'],
];

const CLASSES: Option[] = [
  ['product', 'Product discounts'],
  ['order', 'Order discounts'],
  ['shipping', 'Shipping discounts'],
];

type Props = { state: State; offer?: Promotion };

export const TermsCards: FC<Props> = ({ state, offer }) => (
  <>
    <Card>
      <TextField name="title" label="Title" value={offer?.title} hint="For staff. Shoppers do not see it." />
      <Choices
        name="method"
        label="Method"
        options={METHODS}
        value={offer && !offer.code ? 'automatic' : 'code'}
        inline
      />
      <OnlyWhen name="method" is={['code']}>
        <TextField name="code" label="Code" value={offer?.code} hint="Shoppers can enter it in any letter case." />
      </OnlyWhen>
    </Card>
    <Card title="Discount">
      <Choices name="type" label="Type" options={TYPES} value={offer?.type ?? 'products'} inline />
      <OnlyWhen name="type" is={['products', 'order']}>
        <FieldRow>
          <Choices
            name="valueKind"
            label="Value"
            options={VALUE_KINDS}
            value={offer?.amountOff ? 'fixed' : 'percent'}
            inline
          />
          <OnlyWhen name="valueKind" is={['percent']}>
            <TextField name="percentOff" label="Percent off" suffix="%" value={offer?.percentOff} />
          </OnlyWhen>
          <OnlyWhen name="valueKind" is={['fixed']}>
            <MoneyField
              name="amountOff"
              label="Amount off"
              value={offer?.amountOff}
              hint="Off each eligible item, or once off the order."
            />
          </OnlyWhen>
        </FieldRow>
      </OnlyWhen>
      <OnlyWhen name="type" is={['buy_x_get_y']}>
        <FieldRow>
          <TextField name="buyQuantity" label="Shopper buys" value={offer?.buyQuantity} />
          <TextField name="getQuantity" label="Shopper gets" value={offer?.getQuantity} hint="The cheapest items." />
          <TextField
            name="bonusPercent"
            errorPath="percentOff"
            label="Discount on those"
            suffix="%"
            value={offer?.percentOff ?? 100}
          />
        </FieldRow>
      </OnlyWhen>
    </Card>
    <Card title="Eligible products">
      <Choices
        name="scope"
        label="Applies to"
        options={SCOPES}
        value={!offer || coversEverything(offer) ? 'all' : 'some'}
        inline
      />
      <OnlyWhen name="scope" is={['some']}>
        <Choices
          name="collectionIds"
          label="Collections"
          options={collectionOptions(state)}
          value={offer?.collectionIds ?? []}
          inline
        />
        <Picker
          name="productIds"
          label="Products"
          source="products"
          browse="Add products"
          value={offer?.productIds ?? []}
        />
      </OnlyWhen>
      <Picker
        name="excludedProductIds"
        label="Excluded products"
        source="products"
        browse="Exclude products"
        value={offer?.excludedProductIds ?? []}
      />
    </Card>
    <Card
      title="Conditions"
      hint="Leave a field empty for no condition. Minimums count eligible items, before discounts."
    >
      <FieldRow>
        <MoneyField name="minimumSubtotal" label="Minimum amount" value={offer?.minimumSubtotal} />
        <TextField name="minimumQuantity" label="Minimum quantity" value={offer?.minimumQuantity} />
      </FieldRow>
      <FieldRow>
        <TextField name="usageLimit" label="Total uses allowed" value={offer?.usageLimit} />
        <TextField name="customerTag" label="Only customers tagged" value={offer?.customerTag} />
      </FieldRow>
      <Checkbox name="oncePerCustomer" label="Limit to one use per customer" checked={offer?.oncePerCustomer} />
    </Card>
  </>
);

export const ScheduleCards: FC<Props> = ({ state, offer }) => (
  <>
    <Card title="Schedule" hint={`In the store's time zone: ${ZONE_NAMES[state.shop.timeZone]}.`}>
      <DateTimeField name="startsAt" label="Start" value={offer?.startsAt ?? state.now} />
      <DateTimeField name="endsAt" label="End" value={offer?.endsAt} />
      <p class="subdued">Leave the end empty to keep it running.</p>
    </Card>
    <Card title="Combinations">
      <Choices
        name="combinesWith"
        label="Can be combined with"
        options={CLASSES}
        value={offer?.combinesWith ?? []}
        hint="Two promotions combine only if both allow it."
      />
    </Card>
  </>
);

/** Fields that the form hides for the chosen type count as empty. */
export function termsFrom(form: PostedForm, { shop }: State, current?: Promotion) {
  const type = form.choice<PromotionType>('type');
  const bonus = type === 'buy_x_get_y';
  const valueKind = type === 'products' || type === 'order' ? form.text('valueKind') : '';
  const chosen = (name: string): string[] => (form.text('scope') === 'some' ? form.all(name) : []);
  if (form.text('scope') === 'some' && !form.has('collectionIds') && !form.has('productIds')) {
    form.mistakes.collectionIds = 'Choose at least one collection or product.';
  }
  const hasEnd = `${form.text('endsAt')}${form.text('endsAtTime')}`.trim() !== '';
  return {
    title: form.text('title'),
    type,
    code: form.text('method') === 'code' ? form.text('code') : null,
    percentOff: bonus ? form.percent('bonusPercent') : valueKind === 'percent' ? form.percent('percentOff') : null,
    amountOff: valueKind === 'fixed' ? form.amount('amountOff') : null,
    buyQuantity: bonus ? form.integer('buyQuantity') : null,
    getQuantity: bonus ? form.integer('getQuantity') : null,
    collectionIds: chosen('collectionIds'),
    productIds: chosen('productIds'),
    excludedProductIds: form.all('excludedProductIds'),
    minimumSubtotal: form.optional('amount', 'minimumSubtotal'),
    minimumQuantity: form.optional('integer', 'minimumQuantity'),
    usageLimit: form.optional('integer', 'usageLimit'),
    customerTag: form.optional('text', 'customerTag'),
    oncePerCustomer: form.has('oncePerCustomer'),
    combinesWith: form.all<DiscountClass>('combinesWith'),
    startsAt: form.instant('startsAt', shop.timeZone, current?.startsAt),
    endsAt: hasEnd ? form.instant('endsAt', shop.timeZone, current?.endsAt) : null,
  };
}

export const newPromotionPage: Page = {
  path: '/admin/promotions/new',
  View: ({ state }) => (
    <FormLayout title="Create promotion" action="create">
      <Columns side={<ScheduleCards state={state} />}>
        <TermsCards state={state} />
      </Columns>
    </FormLayout>
  ),
  actions: {
    create: createAction(createPromotion, '/admin/promotions', (form, { state }) => termsFrom(form, state)),
  },
};
