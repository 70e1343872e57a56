import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { type ActivityLine, searchActivity } from '../../../server/store/office/activity.ts';
import { escalationsOn } from '../../../server/store/office/lookups.ts';
import { humanize } from '../../../server/values/text.ts';
import { Banner, Card, LinkButton, Status } from '../../ui/content.tsx';
import { Form, SaveBar } from '../../ui/form.tsx';
import { useVersion } from '../../ui/record-actions.tsx';
import { Moment, When } from '../../ui/records.tsx';
import { useVisit } from '../../web/visit.ts';
import { Layout, type LayoutProps, useListLink } from './layout.tsx';

export const EscalateButton: FC<{ id: string }> = ({ id }) => (
  <LinkButton href={`/admin/escalations/new?record=${id}`} icon="flag">
    Escalate
  </LinkButton>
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
  /** These stand before the Escalate button, and `actions` after it. */
  leadingActions?: Child;
}

/** The page of one record, which can be escalated from there. It leads back to its list unless `back` says otherwise. */
export const RecordLayout: FC<PropsWithChildren<RecordLayoutProps>> = ({ status, leadingActions, ...page }) => {
  const { id } = useVisit();
  const actions = [leadingActions, <EscalateButton id={id} />, page.actions];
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

export const Timeline: FC<{ lines: readonly ActivityLine[] }> = ({ lines }) => (
  <ol class="timeline">
    {lines.map((line) => (
      <Moment at={line.at} who={line.actor}>
        <a href={`/admin/activity/${line.id}`}>{line.summary}</a>
      </Moment>
    ))}
  </ol>
);

/** `began` stands in where the activity log has nothing, as for a card payment that no member of staff entered. */
export const RecordHistory: FC<{ began?: [verb: string, at: string] }> = ({ began }) => {
  const { store, id } = useVisit();
  const lines = searchActivity(store, { recordId: id });
  return (
    <Card title="History" actions={lines.length > 5 && <a href={`/admin/activity?recordId=${id}`}>View all</a>}>
      {lines.length > 0 ? (
        <Timeline lines={lines.slice(0, 5)} />
      ) : (
        <p class="subdued">
          {began ? (
            <>
              {began[0]} on <When at={began[1]} />.
            </>
          ) : (
            'No recent changes.'
          )}
        </p>
      )}
    </Card>
  );
};
