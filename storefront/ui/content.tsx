import type { Child, FC, PropsWithChildren } from 'hono/jsx';
import { humanize } from '../../server/values/text.ts';
import { Icon } from './icon.tsx';
import { Word } from './look.tsx';

export type Tone = 'neutral' | 'success' | 'info' | 'warning' | 'critical';

/** `flush` lets a table or list reach the card's edges. */
export const Card: FC<PropsWithChildren<{ title?: string; hint?: Child; actions?: Child; flush?: boolean }>> = ({
  title,
  hint,
  actions,
  flush,
  children,
}) => (
  <section class="card" aria-label={title}>
    {title && (
      <header class="card-header">
        <div>
          <h2>{title}</h2>
          {hint && <p class="subdued">{hint}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
    )}
    <div class={flush ? 'card-flush' : 'card-body'}>{children}</div>
  </section>
);

/** A wide column with a narrow one beside it. */
export const Columns: FC<PropsWithChildren<{ side: Child }>> = ({ side, children }) => (
  <div class="columns">
    <div class="stack">{children}</div>
    <div class="stack">{side}</div>
  </div>
);

export const Badge: FC<PropsWithChildren<{ tone?: Tone }>> = ({ tone = 'neutral', children }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

const STATUS_TONES: Record<string, Tone> = {
  active: 'success',
  delivered: 'success',
  fulfilled: 'success',
  partly_fulfilled: 'warning',
  draft: 'info',
  scheduled: 'info',
  confirmed: 'info',
  shipped: 'info',
  in_transit: 'info',
  booked: 'info',
  delayed: 'warning',
  expired: 'critical',
  open: 'warning',
  pending: 'warning',
  partly_shipped: 'warning',
  refused: 'critical',
  pending_approval: 'warning',
  partly_received: 'warning',
  partly_completed: 'warning',
  planned: 'info',
  in_progress: 'info',
  paid: 'success',
  completed: 'success',
  approved: 'info',
  unpaid: 'warning',
  partly_paid: 'warning',
  requested: 'warning',
  submitted: 'warning',
  failed: 'critical',
};

export const Status: FC<{ of: string }> = ({ of }) => <Badge tone={STATUS_TONES[of]}>{humanize(of)}</Badge>;

const BANNER_ICONS: Record<Tone, string> = {
  neutral: 'info',
  info: 'info',
  success: 'circle-check',
  warning: 'triangle-alert',
  critical: 'circle-alert',
};

export const Banner: FC<PropsWithChildren<{ tone: Tone; title?: string }>> = ({ tone, title, children }) => (
  <div class={`banner ${tone}`} role={tone === 'critical' ? 'alert' : 'status'}>
    <Icon name={BANNER_ICONS[tone]} />
    <div>
      {title && <strong>{title}</strong>}
      {children}
    </div>
  </div>
);

export type Fact = [label: string, value: Child];

export const Facts: FC<{ items: Fact[] }> = ({ items }) => (
  <dl class="facts">
    {items.map(([label, value]) => (
      <div>
        <dt>{label}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

export const FactsCard: FC<{ title?: string; actions?: Child; items: Fact[] }> = ({ items, ...card }) => (
  <Card {...card}>
    <Facts items={items} />
  </Card>
);

export const Figures: FC<{ items: { label: string; value: Child; note?: string }[] }> = ({ items }) => (
  <dl class="figures">
    {items.map(({ label, value, note }) => (
      <div class="card">
        <dt>{label}</dt>
        <dd>{value}</dd>
        {note && <dd class="subdued">{note}</dd>}
      </div>
    ))}
  </dl>
);

export const Empty: FC<PropsWithChildren<{ icon: string; title: string }>> = ({ icon, title, children }) => (
  <div class="empty">
    <Icon name={icon} />
    <strong>{title}</strong>
    {children}
  </div>
);

/** Plain text as paragraphs. A block whose lines all start with "- " is a list. */
export const Prose: FC<{ text: string }> = ({ text }) => (
  <div class="prose">
    {text.split(/\n{2,}/).map((block) => {
      const lines = block.split('\n');
      if (!lines.every((line) => line.startsWith('- '))) return <p>{block}</p>;
      return (
        <ul>
          {lines.map((line) => (
            <li>{line.slice(2)}</li>
          ))}
        </ul>
      );
    })}
  </div>
);

export const Avatar: FC<{ name: string }> = ({ name }) => (
  <span class="avatar" aria-hidden="true">
    {name.split(' ', 2).map((word) => [...word][0])}
  </span>
);

export interface ButtonLook {
  icon?: string;
  look?: 'primary' | 'danger' | 'plain';
}

export const LinkButton: FC<PropsWithChildren<ButtonLook & { href: string }>> = ({
  href,
  icon,
  look = '',
  children,
}) => (
  <a class={`button ${look}`} href={href}>
    {icon && <Icon name={icon} />}
    <Word>{children}</Word>
  </a>
);

/** A list's way to a new record. */
export const AddButton: FC<PropsWithChildren<{ href: string }>> = ({ href, children }) => (
  <LinkButton href={href} look="primary" icon="plus">
    {children}
  </LinkButton>
);

export const NoteCard: FC<{ title: string; note: string }> = ({ title, note }) =>
  note ? (
    <Card title={title}>
      <Prose text={note} />
    </Card>
  ) : null;
