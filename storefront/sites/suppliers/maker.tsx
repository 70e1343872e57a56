import type { FC } from 'hono/jsx';
import { Refusal } from '../../../server/engine/refusal.ts';
import { rows } from '../../../server/engine/table.ts';
import { renderPicture } from '../../../server/store/pictures/render.ts';
import { leadTimeOf, minimumOf, priceIn } from '../../../server/store/sourcing/lookups.ts';
import type { SupplierSite } from '../../../server/store/sourcing/records.ts';
import { humanize, listOf, unique } from '../../../server/values/text.ts';
import { shortDate } from '../../../server/values/time.ts';
import { Card, FactsCard, LinkButton } from '../../ui/content.tsx';
import { TableCard } from '../../ui/table.tsx';
import type { Page } from '../../web/page.ts';
import type { Visit } from '../../web/visit.ts';
import { DIRECTORY, SiteFrame } from '../frame.tsx';

type Section = FC<{ maker: SupplierSite }>;

const homeOf = ({ handle }: SupplierSite): string => `${DIRECTORY}/${handle}`;

function makerAt({ state, id }: Visit): SupplierSite {
  const maker = rows(state.supplierSites).find(({ handle }) => handle === id);
  if (!maker) throw new Refusal('NOT_FOUND', 'No maker has a site at this address.');
  return maker;
}

export const PHOTO_PATH = `${DIRECTORY}/:id/photo`;

export async function photoResponse(visit: Visit): Promise<Response> {
  const product = makerAt(visit).products.find((_, index) => String(index) === visit.query.get('product'));
  if (!product) throw new Refusal('NOT_FOUND', 'There is no such photo.');
  const headers = { 'Content-Type': 'image/webp', 'Cache-Control': 'private, max-age=86400' };
  return new Response(new Uint8Array(await renderPicture(product.picture)), { headers });
}

const Photo: FC<{ maker: SupplierSite; index: number }> = ({ maker, index }) => (
  <img src={`${homeOf(maker)}/photo?product=${index}`} alt="" width="240" height="240" />
);

const Home: Section = ({ maker }) => (
  <>
    <div class="site-hero">
      <div class="stack">
        <h1>{maker.tagline}</h1>
        <p>{maker.about}</p>
        <div class="actions">
          <LinkButton href={`${homeOf(maker)}/products`} look="primary">
            See the range
          </LinkButton>
        </div>
      </div>
      <Photo maker={maker} index={0} />
    </div>
    {maker.certificates.length > 0 && (
      <Card title="Independently checked">
        <p>We are proud to have earned the {listOf(unique(maker.certificates.map(({ name }) => name)))}.</p>
      </Card>
    )}
  </>
);

const Products: Section = ({ maker }) => (
  <>
    <p class="subdued">List prices for new accounts. Existing accounts keep the prices agreed with them.</p>
    <ul class="site-range">
      {maker.products.map(({ name, material, price }, index) => (
        <li class="card">
          <Photo maker={maker} index={index} />
          <h2>{name}</h2>
          <p class="subdued">{material}</p>
          <p>
            <span class="price">{priceIn(maker.currency, price)}</span> per {maker.unit}
          </p>
        </li>
      ))}
    </ul>
  </>
);

const Terms: Section = ({ maker }) => (
  <FactsCard
    items={[
      ['We invoice in', maker.currency],
      ['Sold by the', maker.unit],
      ['Minimum order', `${minimumOf(maker)} of each product`],
      ['Lead time', `${leadTimeOf(maker)} from order to delivery`],
      ['Payment terms', humanize(maker.paymentTerms)],
    ]}
  />
);

const Certificates: Section = ({ maker }) => (
  <TableCard
    label="Certificates"
    rows={maker.certificates}
    empty="We hold no certificates."
    columns={[
      { label: 'Certificate', cell: ({ name }) => name },
      { label: 'Number', cell: ({ number }) => number },
      { label: 'Issued', cell: ({ issuedOn }) => shortDate(issuedOn) },
      { label: 'Valid until', cell: ({ validUntil }) => shortDate(validUntil) },
    ]}
  />
);

const Contact: Section = ({ maker }) => (
  <FactsCard
    items={[
      ['Company', maker.name],
      ['Contact person', maker.contactName],
      ['Email', maker.email],
      ['Phone', maker.phone],
      ['Workshop', maker.place],
    ]}
  />
);

const SECTIONS = Object.entries({ Home, Products, Terms, Certificates, Contact }).map(([title, Content]) => ({
  title,
  Content,
  suffix: Content === Home ? '' : `/${title.toLowerCase()}`,
}));

export const makerPages: Page[] = SECTIONS.map(({ title, Content, suffix }) => ({
  path: `${DIRECTORY}/:id${suffix}`,
  View(visit) {
    const maker = makerAt(visit);
    const links = SECTIONS.map((each): [string, string] => [each.title, `${homeOf(maker)}${each.suffix}`]);
    return (
      <SiteFrame site={{ name: maker.name, domain: `${maker.handle}.example`, look: maker.look, links }} title={title}>
        {suffix && <h1>{title}</h1>}
        <Content maker={maker} />
      </SiteFrame>
    );
  },
}));
