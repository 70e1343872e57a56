import type { FC } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { cancelFreight } from '../../../server/store/freight/commands.ts';
import { bookingFilter, searchBookings } from '../../../server/store/freight/queries.ts';
import {
  BOOKING_LIFE_CYCLE,
  BOOKING_STATUSES,
  bookingNumber,
  costOf,
  type FreightBooking,
  feeToCancel,
  totalCharged,
} from '../../../server/store/freight/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { shortDate } from '../../../server/values/time.ts';
import { figureColumn, linkColumn, STATUS_COLUMN } from '../../ui/columns.tsx';
import { Banner, Card, Columns, FactsCard, Status } from '../../ui/content.tsx';
import { FieldRow } from '../../ui/fields.tsx';
import { statusTabs } from '../../ui/filters.ts';
import { List } from '../../ui/list.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { When } from '../../ui/records.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { filterFrom, useVisit } from '../../web/visit.ts';
import { BOOKINGS, ChargesCard, Portal, placeName, TripCard } from './portal.tsx';

const listPage: Page = {
  path: BOOKINGS,
  View: (visit) => (
    <Portal title="Bookings">
      <List
        noun="bookings"
        search="Search by number, reference, carrier, city or contact"
        sort="-Booking"
        rows={searchBookings(visit.state, filterFrom(visit, bookingFilter))}
        tabs={statusTabs(BOOKING_STATUSES)}
        columns={[
          linkColumn('Booking'),
          STATUS_COLUMN,
          { label: 'Route', cell: ({ origin, destination }) => `${origin} to ${destination}` },
          { label: 'Goods', cell: ({ goods }) => goods },
          { label: 'Carrier', cell: ({ carrier }) => carrier },
          { label: 'Departs', cell: ({ departsOn }) => shortDate(departsOn), sortBy: (row) => row.departsOn },
          { label: 'Arrives', cell: ({ arrivesOn }) => shortDate(arrivesOn), sortBy: (row) => row.arrivesOn },
          figureColumn<FreightBooking>('Total', costOf, formatMoney),
        ]}
      />
    </Portal>
  ),
};

const Party: FC<{ title: string; id: string }> = ({ title, id }) => {
  const { name, street, city } = get(useVisit().state, 'freightContacts', id);
  return (
    <Card title={title}>
      <p class="keep-lines">{`${name}\n${street}\n${placeName(city)}`}</p>
    </Card>
  );
};

const CancelButton: FC<{ booking: FreightBooking }> = ({ booking }) => (
  <RecordDialog
    action="cancel"
    look="danger"
    label="Cancel booking"
    title={`Cancel ${bookingNumber(booking)}?`}
    confirm="Yes, cancel it"
  >
    <p>
      {booking.carrier} keeps {formatMoney(feeToCancel(booking))} and refunds{' '}
      {formatMoney(totalCharged(booking) - feeToCancel(booking))}. This cannot be undone.
    </p>
  </RecordDialog>
);

const bookingPage: Page = {
  path: `${BOOKINGS}/:id`,
  View({ state, id }) {
    const booking = get(state, 'freightBookings', id);
    const { status, cancellationFee } = booking;
    const side = (
      <>
        <ChargesCard charges={booking.charges} refunded={totalCharged(booking) - costOf(booking)} />
        <FactsCard
          title="Details"
          items={[
            ['Goods', booking.goods],
            ['Your reference', booking.reference || 'None'],
            ['Booked', <When at={booking.createdAt} />],
          ]}
        />
      </>
    );
    return (
      <Portal
        title={`Booking ${bookingNumber(booking)}`}
        badge={<Status of={status} />}
        actions={BOOKING_LIFE_CYCLE[status].includes('cancelled') && <CancelButton booking={booking} />}
      >
        {status === 'delayed' && (
          <Banner tone="warning">
            {booking.carrier} has delayed this booking. The dates below are the new ones, and cancelling is free.
          </Banner>
        )}
        {cancellationFee !== null && <Banner tone="neutral">The carrier kept {formatMoney(cancellationFee)}.</Banner>}
        <Columns side={side}>
          <FieldRow>
            <Party title="Shipper" id={booking.shipperId} />
            <Party title="Consignee" id={booking.consigneeId} />
          </FieldRow>
          <TripCard trip={booking} />
        </Columns>
      </Portal>
    );
  },
  actions: { cancel: action(cancelFreight, thisRecord) },
};

export const bookingPages: Page[] = [listPage, bookingPage];
