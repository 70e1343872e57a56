import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import { get } from '../../../server/engine/transaction.ts';
import { unfinishedAt } from '../../../server/store/inventory/closing.ts';
import { closeLocation, reopenLocation } from '../../../server/store/inventory/location-commands.ts';
import type { Location } from '../../../server/store/inventory/records.ts';
import { KINDS, type Kind, kindOf } from '../../../server/store/state.ts';
import { humanize } from '../../../server/values/text.ts';
import { linkColumn } from '../../ui/columns.tsx';
import { Badge, Card, Columns } from '../../ui/content.tsx';
import { DialogForm, Form, Submit } from '../../ui/form.tsx';
import { List } from '../../ui/list.tsx';
import { RecordLink } from '../../ui/records.tsx';
import { Table } from '../../ui/table.tsx';
import { action, type Page, thisRecord } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { EscalateButton, OpenEscalations, RecordHistory } from '../frame/record-parts.tsx';

const LocationStatus: FC<Location> = ({ closed }) =>
  closed ? <Badge>Closed</Badge> : <Badge tone="success">Open</Badge>;

const listPage: Page = {
  path: '/admin/locations',
  View: ({ state }) => (
    <Layout title="Locations" back={['Inventory', '/admin/inventory']}>
      <Card flush>
        <Table
          label="Locations"
          rows={rows(state.locations)}
          columns={[
            linkColumn('Location'),
            { label: 'Code', cell: ({ code }) => code },
            { label: 'City', cell: ({ city }) => city },
            { label: 'Status', cell: (location) => <LocationStatus {...location} /> },
          ]}
        />
      </Card>
    </Layout>
  ),
};

const Moves: FC<Location> = ({ name, version, closed }) => (
  <>
    <EscalateButton />
    {closed ? (
      <Form action="reopen" version={version}>
        <Submit>Reopen</Submit>
      </Form>
    ) : (
      <DialogForm
        action="close"
        version={version}
        look="danger"
        label="Close location"
        title={`Close ${name}?`}
        confirm="Yes, close it"
      >
        <p>It must have no stock or open work left, and takes none until it is reopened. Its history stays.</p>
      </DialogForm>
    )}
  </>
);

const locationPage: Page = {
  path: `${listPage.path}/:id`,
  View({ state, id }) {
    const location = get(state, 'locations', id);
    const left = unfinishedAt(state, id);
    return (
      <Layout
        title={location.name}
        subtitle={`${location.code} · ${location.city}`}
        badge={<LocationStatus {...location} />}
        back={['Locations', listPage.path]}
        actions={<Moves {...location} />}
      >
        <OpenEscalations />
        <Columns side={<RecordHistory />}>
          {left.length === 0 ? (
            <Card title="Stock and open work">
              <p class="subdued">Nothing is left here.</p>
            </Card>
          ) : (
            <List
              noun="stock levels and open records"
              rows={left}
              columns={[
                { label: 'Stock and open work', cell: (each) => <RecordLink id={each} /> },
                { label: 'Kind', cell: (each) => humanize(KINDS[kindOf(each) as Kind].noun) },
              ]}
            />
          )}
        </Columns>
      </Layout>
    );
  },
  actions: { close: action(closeLocation, thisRecord), reopen: action(reopenLocation, thisRecord) },
};

export const locationPages: Page[] = [listPage, locationPage];
