import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { bookFreight } from '../../../server/store/freight/commands.ts';
import { CANCELLATION_PERCENT, type Load, type Quote } from '../../../server/store/freight/records.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { compareText } from '../../../server/values/text.ts';
import { shortDate } from '../../../server/values/time.ts';
import { Badge, Banner, Card, Columns, Empty, LinkButton } from '../../ui/content.tsx';
import { FieldRow, type Option, Select, TextField } from '../../ui/fields.tsx';
import { Form, SubmitRow } from '../../ui/form.tsx';
import { action, type Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { loadIn, queryFor, searchIn } from './asked-load.ts';
import { BOOKINGS, ChargesCard, PORTAL, Portal, TripCard } from './portal.tsx';

const BookingForm: FC<{ quote: Quote; load: Load }> = ({ quote, load }) => {
  const contacts = rows(useVisit().state.freightContacts)
    .map(({ id, name, city }): Option => [id, `${name} (${city})`])
    .sort((a, b) => compareText(a[1], b[1]));
  const options: Option[] = [['', 'Choose from the address book'], ...contacts];
  return (
    <Card title="Book this quote" hint={`Valid until ${shortDate(quote.validUntil)}`}>
      <Form action="book">
        <FieldRow>
          <TextField name="goods" label="Description of the goods" hint="The carrier and customs read this." />
          <TextField name="reference" label="Your reference (optional)" hint="The carrier sees this on the booking." />
        </FieldRow>
        <Select name="shipperId" label="Shipper" hint={`Hands the goods over in ${load.origin}`} options={options} />
        <Select
          name="consigneeId"
          label="Consignee"
          hint={`Receives the goods in ${load.destination}`}
          options={options}
        />
        <Banner tone="info">
          Booking charges {formatMoney(quote.total)} to your account at once, and cannot be edited. If you cancel before
          departure the carrier keeps {CANCELLATION_PERCENT}%, unless it has delayed the booking.
        </Banner>
        <SubmitRow label="Book and pay" />
      </Form>
    </Card>
  );
};

export const quotePage: Page = {
  path: `${PORTAL}/quotes/:id`,
  View(visit) {
    const title = `Quote from ${get(visit.state, 'freightRates', visit.id).carrier}`;
    const found = searchIn(visit);
    const quote = found?.quotes.find(({ rateId }) => rateId === visit.id);
    if (!found || !quote) {
      return (
        <Portal title={title}>
          <Card>
            <Empty icon="search" title="A quote needs a route and a load">
              <LinkButton href={PORTAL}>Search for quotes</LinkButton>
            </Empty>
          </Card>
        </Portal>
      );
    }
    const side = (
      <>
        <ChargesCard charges={quote.charges} />
        <TripCard trip={{ ...found.wanted, ...quote }} />
      </>
    );
    return (
      <Portal
        title={title}
        badge={<Badge>Rated {quote.rating.toFixed(1)} of 5</Badge>}
        actions={<LinkButton href={`${PORTAL}?${queryFor(found.wanted)}`}>Back to quotes</LinkButton>}
      >
        <Columns side={side}>
          {quote.expired ? (
            <Banner tone="warning">
              This quote was valid until {shortDate(quote.validUntil)}, and cannot be booked.
            </Banner>
          ) : (
            <BookingForm quote={quote} load={found.wanted} />
          )}
        </Columns>
      </Portal>
    );
  },
  actions: {
    book: action(
      bookFreight,
      (form, { id, query }) => ({
        ...loadIn(query),
        rateId: id,
        goods: form.text('goods'),
        reference: form.text('reference'),
        shipperId: form.chosen('shipperId'),
        consigneeId: form.chosen('consigneeId'),
      }),
      (id) => `${BOOKINGS}/${id}`,
    ),
  },
};
