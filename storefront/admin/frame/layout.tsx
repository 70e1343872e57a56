import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { get } from '../../../server/engine/transaction.ts';
import { LAYOUTS } from '../../../server/episodes/layouts.ts';
import { wordIn } from '../../../server/episodes/wording.ts';
import { waitForEvent } from '../../../server/store/desk/commands.ts';
import { ROLES } from '../../../server/store/office/roles.ts';
import type { State } from '../../../server/store/state.ts';
import { formatDateTime, ZONE_NAMES } from '../../../server/values/time.ts';
import { Avatar, Banner } from '../../ui/content.tsx';
import { Document } from '../../ui/document.tsx';
import { Form, type FormProps, SaveBar } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { LayoutContext, useLook, Word } from '../../ui/look.tsx';
import type { Section } from '../../web/admin-area.ts';
import { SAVED, useVisit } from '../../web/visit.ts';
import { navigationOf } from './navigation.ts';

const Brand: FC = () => (
  <div class="brand">
    <span class="brand-mark">
      <Icon name="store" />
    </span>
    {useVisit().state.shop.name}
  </div>
);

/** A link's name never changes, so what its count says follows it as text. */
const SectionLink: FC<Section> = ({ label, icon, paths, href, count }) => {
  const visit = useVisit();
  const number = count?.of(visit) ?? 0;
  return (
    <>
      <a
        href={href ?? `/admin${paths[0] && `/${paths[0]}`}`}
        aria-current={paths.includes(visit.path.split('/')[2] ?? '') ? 'page' : undefined}
      >
        <Icon name={icon} />
        <Word>{label}</Word>
        {count && (
          <span class="count" aria-hidden="true">
            {number || ''}
          </span>
        )}
      </a>
      {number > 0 && <span class="visually-hidden">{`${number} ${count?.what}`}</span>}
    </>
  );
};

const Sidebar: FC = () => {
  const look = useLook();
  const { areas } = useVisit();
  return (
    <nav class="sidebar" aria-label="Main">
      {look.navigation !== 'top' && <Brand />}
      {navigationOf(areas, look).map(([group, sections]) => (
        <div class="nav-group">
          {group && <p>{group}</p>}
          {sections.map((section) => (
            <SectionLink {...section} />
          ))}
        </div>
      ))}
      <div class="nav-group last">
        <a href="/shop">
          <Icon name="eye" />
          View shop
        </a>
      </div>
    </nav>
  );
};

/** Such as "ends Mar 2, 2027, 17:00". Undefined outside a shift. */
export const shiftEnd = ({ now, shop: { shiftEndsAt, timeZone } }: State): string | undefined =>
  shiftEndsAt ? `${now < shiftEndsAt ? 'ends' : 'ended'} ${formatDateTime(shiftEndsAt, timeZone)}` : undefined;

const TopBar: FC = () => {
  const { state, store } = useVisit();
  const { name, role } = get(state, 'staff', store.actor);
  return (
    <header class="top-bar">
      {useLook().navigation === 'top' && <Brand />}
      <form class="search-box" action="/admin/search">
        <Icon name="search" />
        <input type="search" name="q" placeholder="Search the store" aria-label="Search the store" autocomplete="off" />
      </form>
      <div class="store-clock subdued">
        {formatDateTime(state.now, state.shop.timeZone)} {ZONE_NAMES[state.shop.timeZone]}
        {shiftEnd(state) && <div>Shift {shiftEnd(state)}</div>}
      </div>
      <div class="user">
        <Avatar name={name} />
        <div>
          <strong>{name}</strong>
          <div class="subdued">{ROLES[role].title}</div>
        </div>
      </div>
    </header>
  );
};

/** Confirms the command that led here, in the audit log's own words. */
export const Confirmation: FC = () => {
  const { store, query } = useVisit();
  const entry = store.journal[Number(query.get(SAVED)) - 1];
  // What became of a write that timed out shows only in the records.
  if (!entry || entry.actor !== store.actor || entry.code || entry.fault) return null;
  if (entry.outcome === 'replayed')
    return <Banner tone="info">This form was already saved, so nothing was repeated: {entry.summary}.</Banner>;
  if (entry.command === waitForEvent.name) return <Banner tone="info">{entry.summary}.</Banner>;
  if (entry.patches.length === 0) return <Banner tone="info">{entry.summary}. No changes were made.</Banner>;
  return <Banner tone="success">{entry.summary}.</Banner>;
};

export type Link = [label: string, href: string];

export interface LayoutProps {
  title: string;
  subtitle?: Child;
  badge?: Child;
  back?: Link;
  actions?: Child;
  narrow?: boolean;
}

export const Layout: FC<PropsWithChildren<LayoutProps>> = (props) => {
  const { title, subtitle, badge, back, actions, narrow, children } = props;
  const { state, store, rejection, episode, id } = useVisit();
  const { layout } = episode;
  const look = LAYOUTS[layout];
  // A record's page is headed by the record's own text, and so is a link back to it.
  const heading = id ? title : wordIn(layout, title);
  const backTo = back && (/^\/admin\/[a-z-]+$/.test(back[1]) ? wordIn(layout, back[0]) : back[0]);
  return (
    <LayoutContext.Provider value={layout}>
      <Document site="admin" title={`${heading} · ${state.shop.name} admin`} look={look}>
        {look.navigation !== 'top' && <Sidebar />}
        <div class="workspace">
          <TopBar />
          {look.navigation === 'top' && <Sidebar />}
          <main id="main" class={narrow ? 'stack narrow' : 'stack'} tabindex={-1}>
            <div class="page-header">
              <div>
                {back && (
                  <a class="back" href={back[1]} aria-label={`Back to ${backTo}`}>
                    <Icon name="arrow-left" />
                    {backTo}
                  </a>
                )}
                <div class="page-title">
                  <h1>{heading}</h1>
                  {badge}
                </div>
                {subtitle && <p class="subdued">{subtitle}</p>}
              </div>
              {actions && <div class="actions">{actions}</div>}
            </div>
            {store.closed && (
              <Banner tone="warning">
                This assignment has ended.{' '}
                {episode.stopsAtReport
                  ? 'The store has shut down, so you can close this tab.'
                  : 'You can look around, but nothing can be changed.'}
              </Banner>
            )}
            {!rejection && <Confirmation />}
            {children}
          </main>
        </div>
      </Document>
    </LayoutContext.Provider>
  );
};

/** The list that this page stands under, such as Holds for `/admin/holds/hold_1`. */
export function useListLink(): Link {
  const { areas, path } = useVisit();
  const href = path.split('/', 3).join('/');
  const title = areas.flatMap((area) => area.pages ?? []).find((page) => page.path === href)?.title;
  if (!title) throw new Error(`${path} needs a link back, as no page at ${href} has a title.`);
  return [title, href];
}

interface FormLayoutProps extends LayoutProps, Pick<FormProps, 'action' | 'alternatives' | 'version'> {
  saveLabel?: string;
}

/** A page that is one form. Cancelling it leads back, to its list unless `back` says otherwise. */
export const FormLayout: FC<PropsWithChildren<FormLayoutProps>> = (props) => {
  const { action, alternatives, version, saveLabel, back = useListLink(), ...page } = props;
  return (
    <Layout {...page} back={back}>
      <Form action={action} alternatives={alternatives} version={version}>
        {page.children}
        <SaveBar label={saveLabel} cancel={back[1]} />
      </Form>
    </Layout>
  );
};
