import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { escalationsOn } from '../../../server/store/office/lookups.ts';
import { type TimelineEvent, timelineOf } from '../../../server/store/office/timeline.ts';
import { humanize } from '../../../server/values/text.ts';
import { Banner, Card, LinkButton, Status } from '../../ui/content.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { useVersion } from '../../ui/record-actions.tsx';
import { Moment, RecordLink, When } from '../../ui/records.tsx';
import { here, useVisit } from '../../web/visit.ts';
import { Layout, type LayoutProps, useListLink } from './layout.tsx';

export const AskAndEscalate: FC<{ id: string }> = ({ id }) => (
  <>
    <LinkButton href={`/admin/questions/new?about=${id}`} icon="circle-help">
      Ask
    </LinkButton>
    <LinkButton href={`/admin/escalations/new?record=${id}`} icon="flag">
      Escalate
    </LinkButton>
  </>
);

export const OpenEscalations: FC<{ id: string }> = ({ id }) => {
  const open = escalationsOn(useVisit().state, id).filter((each) => each.status === 'open');
  return (
    <>
      {open.map((each) => (
        <Banner tone="warning">
          Escalated as <a href={`/admin/escalations/${each.id}`}>{humanize(each.reason)}</a> on{' '}
          <When at={each.createdAt} />.
        </Banner>
      ))}
    </>
  );
};

interface RecordLayoutProps extends LayoutProps {
  /** Shown as the badge. */
  status?: string;
  /** These stand before the Ask and Escalate buttons, and `actions` after them. */
  leadingActions?: Child;
}

/** The page of one record, which can be asked about and escalated from there. It leads back to its list unless `back` says otherwise. */
export const RecordLayout: FC<PropsWithChildren<RecordLayoutProps>> = ({ status, leadingActions, ...page }) => {
  const { id } = useVisit();
  const actions = [leadingActions, <AskAndEscalate id={id} />, page.actions];
  return (
    <Layout badge={status && <Status of={status} />} {...page} back={page.back ?? useListLink()} actions={actions}>
      <OpenEscalations id={id} />
      {page.children}
    </Layout>
  );
};

/** The fields of the page's `save` action, on the page itself. Cancelling leads to the record's list. */
export const RecordForm: FC<PropsWithChildren<{ cancel?: string }>> = ({ cancel = useListLink()[1], children }) => (
  <Form action="save" version={useVersion()}>
    {children}
    <SaveBar cancel={cancel} />
  </Form>
);

export const Timeline: FC<{ events: readonly TimelineEvent[] }> = ({ events }) => (
  <ol class="timeline">
    {events.map(({ at, actor, summary, source }) => (
      <Moment at={at} who={actor}>
        {'activityId' in source ? (
          <a href={`/admin/activity/${source.activityId}`}>{summary}</a>
        ) : (
          <RecordLink id={source.recordId} label={summary} />
        )}
      </Moment>
    ))}
  </ol>
);

const LATEST_EVENTS = 20;

/** The timeline of the page's record. */
export const RecordHistory: FC = () => {
  const visit = useVisit();
  const events = timelineOf(visit.store, visit.id);
  const shown = visit.query.get('timeline') === 'all' ? events : events.slice(0, LATEST_EVENTS);
  const more = shown.length < events.length && <a href={here(visit, { timeline: 'all' })}>Show all {events.length}</a>;
  return (
    <Card title="Timeline" actions={more}>
      {events.length > 0 ? <Timeline events={shown} /> : <p class="subdued">No recent changes.</p>}
    </Card>
  );
};
