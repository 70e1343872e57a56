import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { chargeableKg } from '../../../server/store/freight/quotes.ts';
import {
  CITIES,
  type City,
  COUNTRIES,
  type FreightBooking,
  type Load,
  PORTAL_NAME,
  totalCharged,
} from '../../../server/store/freight/records.ts';
import { type Cents, formatMoney } from '../../../server/values/money.ts';
import { humanize, plural, slug } from '../../../server/values/text.ts';
import { formatLongDate } from '../../../server/values/time.ts';
import { TimeoutCard } from '../../admin/frame/error-pages.tsx';
import { Confirmation } from '../../admin/frame/layout.tsx';
import { type Fact, FactsCard } from '../../ui/content.tsx';
import type { Option } from '../../ui/fields.tsx';
import { useVisit } from '../../web/visit.ts';
import { type Site, SiteFrame } from '../frame.tsx';

export const PORTAL = '/sites/freight';
export const BOOKINGS = `${PORTAL}/bookings`;
export const ADDRESS_BOOK = `${PORTAL}/address-book`;

export const PORTAL_SITE: Site = {
  name: PORTAL_NAME,
  domain: `${slug(PORTAL_NAME)}.example`,
  icon: 'container',
  look: { layout: 'masthead', typeface: 'Inter', hue: 222 },
  links: [
    ['Get quotes', PORTAL],
    ['Bookings', BOOKINGS],
    ['Address book', ADDRESS_BOOK],
  ],
};

export const placeName = (city: City): string => `${city}, ${COUNTRIES[city]}`;

export const CITY_OPTIONS: Option[] = [['', 'Choose a city'], ...CITIES.map((city): Option => [city, placeName(city)])];

export const Portal: FC<PropsWithChildren<{ title: string; badge?: Child; actions?: Child }>> = (props) => (
  <SiteFrame site={PORTAL_SITE} title={props.title}>
    <div class="spread">
      <div class="actions">
        <h1>{props.title}</h1>
        {props.badge}
      </div>
      <div class="actions">{props.actions}</div>
    </div>
    {!useVisit().rejection && <Confirmation />}
    {props.children}
  </SiteFrame>
);

export const PortalTimeout: FC = () => (
  <Portal title="The request timed out">
    <TimeoutCard
      title={`${PORTAL_NAME} took too long to reply`}
      text="Your request may or may not have gone through."
      check={['View bookings', BOOKINGS]}
    />
  </Portal>
);

type Trip = Omit<Load, 'readyOn'> & Pick<FreightBooking, 'carrier' | 'mode' | 'departsOn' | 'arrivesOn'>;

export const TripCard: FC<{ trip: Trip }> = ({ trip }) => (
  <FactsCard
    title="Route and load"
    items={[
      ['From', placeName(trip.origin)],
      ['To', placeName(trip.destination)],
      ['Carrier', `${trip.carrier}, by ${humanize(trip.mode).toLowerCase()}`],
      ['Departs', formatLongDate(trip.departsOn)],
      ['Arrives', formatLongDate(trip.arrivesOn)],
      ['Load', `${plural(trip.pallets, 'pallet')}, ${plural(trip.weightKg, 'kg', 'kg')}`],
      ['Charged as', plural(chargeableKg(trip), 'kg', 'kg')],
      ['Value of the goods', formatMoney(trip.goodsValue)],
      ['Cargo insurance', trip.insurance ? 'Included' : 'Not included'],
      ['Customs clearance', trip.customs ? 'Included' : 'Not included'],
    ]}
  />
);

export const ChargesCard: FC<Pick<FreightBooking, 'charges'> & { refunded?: Cents }> = ({ charges, refunded = 0 }) => (
  <FactsCard
    title="Charges"
    items={[
      ...charges.map(({ name, amount }): Fact => [name, formatMoney(amount)]),
      ...(refunded > 0 ? [['Refunded', formatMoney(-refunded)] satisfies Fact] : []),
      ['Total', <strong>{formatMoney(totalCharged({ charges }) - refunded)}</strong>],
    ]}
  />
);
