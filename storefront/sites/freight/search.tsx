import type { FC } from 'hono/jsx';
import { invalid, parseOrRefuse } from '../../../server/engine/refusal.ts';
import { quotesFor } from '../../../server/store/freight/quotes.ts';
import { KG_PER_PALLET, type Load, load, type Quote } from '../../../server/store/freight/records.ts';
import { todayIn } from '../../../server/store/state.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { humanize, plural } from '../../../server/values/text.ts';
import { shortDate } from '../../../server/values/time.ts';
import { Badge, Card } from '../../ui/content.tsx';
import { Checkbox, FieldRow, MoneyField, Select, TextField } from '../../ui/fields.tsx';
import { Form, Submit } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { TableCard } from '../../ui/table.tsx';
import type { Page, PlainAction } from '../../web/page.ts';
import { queryFor, searchIn } from './asked-load.ts';
import { CITY_OPTIONS, PORTAL, Portal } from './portal.tsx';

const MODE_ICONS: Record<Quote['mode'], string> = { ocean: 'ship', air: 'plane', road: 'truck', rail: 'train-front' };

const Results: FC<{ wanted: Load; quotes: Quote[] }> = ({ wanted, quotes }) => (
  <TableCard
    title={`${plural(quotes.length, 'quote')} from ${wanted.origin} to ${wanted.destination}`}
    hint="Lowest freight first. Fees and extras come on top, and each quote's page gives its total."
    label="Quotes"
    rows={quotes}
    empty="No carrier serves this route. Every route starts or ends in the United States."
    columns={[
      {
        label: 'Carrier',
        cell: ({ rateId, carrier, mode }) => (
          <div class="record-cell">
            <span class="thumbnail">
              <Icon name={MODE_ICONS[mode]} />
            </span>
            <div>
              <a href={`${PORTAL}/quotes/${rateId}?${queryFor(wanted)}`}>{carrier}</a>
              <div class="subdued">{humanize(mode)}</div>
            </div>
          </div>
        ),
      },
      { label: 'Rating', cell: ({ rating }) => `${rating.toFixed(1)} of 5` },
      { label: 'Departs', cell: ({ departsOn }) => shortDate(departsOn) },
      { label: 'Transit', cell: ({ transitDays }) => plural(transitDays, 'day') },
      { label: 'Arrives', cell: ({ arrivesOn }) => shortDate(arrivesOn) },
      {
        label: 'Valid until',
        cell: ({ validUntil, expired }) => (expired ? <Badge tone="critical">Expired</Badge> : shortDate(validUntil)),
      },
      { label: 'Freight', numeric: true, cell: ({ freight }) => <span class="price">{formatMoney(freight)}</span> },
      { label: 'Fees and extras', numeric: true, cell: ({ total, freight }) => `+ ${formatMoney(total - freight)}` },
    ]}
  />
);

const search: PlainAction = (form, { state }) => {
  const typed = {
    origin: form.chosen('origin'),
    destination: form.chosen('destination'),
    readyOn: form.date('readyOn'),
    pallets: form.integer('pallets'),
    weightKg: form.integer('weightKg'),
    goodsValue: form.amount('goodsValue'),
    insurance: form.has('insurance'),
    customs: form.has('customs'),
  };
  if (Object.keys(form.mistakes).length > 0) throw invalid(form.mistakes);
  const wanted = parseOrRefuse(load, typed);
  quotesFor(state, wanted);
  return `${PORTAL}?${queryFor(wanted)}`;
};

export const searchPage: Page = {
  path: PORTAL,
  View(visit) {
    const found = searchIn(visit);
    const wanted = found?.wanted;
    return (
      <Portal title="Compare freight, door to door">
        <Card>
          <Form action="search">
            <FieldRow>
              <Select name="origin" label="From" options={CITY_OPTIONS} value={wanted?.origin} />
              <Select name="destination" label="To" options={CITY_OPTIONS} value={wanted?.destination} />
              <TextField
                name="readyOn"
                label="Ready on"
                placeholder="YYYY-MM-DD"
                value={wanted?.readyOn ?? todayIn(visit.state)}
              />
            </FieldRow>
            <FieldRow>
              <TextField name="pallets" label="Pallets" value={wanted?.pallets} />
              <TextField name="weightKg" label="Total weight" suffix="kg" value={wanted?.weightKg} />
              <MoneyField name="goodsValue" label="Value of the goods" value={wanted?.goodsValue} />
            </FieldRow>
            <div class="spread">
              <Checkbox name="insurance" label="Cargo insurance" checked={wanted?.insurance} />
              <Checkbox name="customs" label="Customs clearance" checked={wanted?.customs} />
              <span class="subdued">A pallet is charged as at least {KG_PER_PALLET} kg. Searching is free.</span>
              <Submit icon="search">Search quotes</Submit>
            </div>
          </Form>
        </Card>
        {found && !visit.rejection && <Results {...found} />}
      </Portal>
    );
  },
  actions: { search },
};
