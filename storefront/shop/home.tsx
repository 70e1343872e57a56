import type { FC } from 'hono/jsx';
import { find, rows } from '../../server/engine/table.ts';
import { productsIn } from '../../server/store/catalog/lookups.ts';
import type { Product } from '../../server/store/catalog/records.ts';
import type { State } from '../../server/store/state.ts';
import type { Crop, Section, ThemeSettings } from '../../server/store/theme/records.ts';
import { Prose } from '../ui/content.tsx';
import { mediaPath } from '../web/links.ts';
import { useVisit } from '../web/visit.ts';
import { ShopFrame } from './frame.tsx';
import { byTitle, isActive, Photo, ProductGrid } from './shelf.tsx';

type SectionView = FC<{ theme: ThemeSettings; state: State }>;

const bestsellersIn = (state: State): Product[] =>
  rows(state.products).filter((product) => isActive(product) && product.tags.includes('bestseller'));

/** The frame's shape is fixed for each width, so that a crop shows the same part of the image on every phone. */
const Framed: FC<{ fileId: string; crop?: Crop }> = ({ fileId, crop }) => (
  <div class="framed" style={crop && `--focus-point:${crop.x}% ${crop.y}%;--zoom:${crop.zoom / 100}`}>
    <img src={mediaPath(fileId)} alt="" />
  </div>
);

const Hero: SectionView = ({ theme, state }) => (
  <section class={`hero ${theme.heroLayout}`}>
    <div class="words">
      <h1>{theme.heroHeading}</h1>
      {theme.heroText && <p>{theme.heroText}</p>}
    </div>
    {theme.heroImageId ? (
      <Framed fileId={theme.heroImageId} crop={theme.heroCrop} />
    ) : (
      <div class="pair">
        {bestsellersIn(state)
          .slice(-2)
          .map((product) => (
            <Photo fileId={product.imageIds[0]} />
          ))}
      </div>
    )}
  </section>
);

const Featured: SectionView = ({ theme, state }) => {
  const collection = find(state.collections, theme.featuredCollectionId ?? '');
  if (!collection) return null;
  return (
    <section class="featured">
      <div class="section-title">
        <h2>{collection.title}</h2>
        <a class="button primary" href={`/shop/collections/${collection.handle}`}>
          View all
        </a>
      </div>
      <ProductGrid products={byTitle(productsIn(state, collection.id).filter(isActive).slice(0, 4))} />
    </section>
  );
};

const Bestsellers: SectionView = ({ state }) => (
  <section class="bestsellers">
    <h2>Bestsellers</h2>
    <ProductGrid products={byTitle(bestsellersIn(state).slice(0, 8))} />
  </section>
);

const Collections: SectionView = ({ state }) => (
  <section class="collections">
    <h2>Collections</h2>
    <ul class="product-grid">
      {rows(state.collections).map(({ id, title, handle, description }) => (
        <li>
          <a href={`/shop/collections/${handle}`}>
            <Photo fileId={productsIn(state, id).findLast(isActive)?.imageIds[0]} />
            <h3>{title}</h3>
            <p class="subdued">{description}</p>
          </a>
        </li>
      ))}
    </ul>
  </section>
);

const Story: SectionView = ({ theme }) => (
  <section class={`story ${theme.storyLayout}`}>
    <div class="words">
      <h2>{theme.storyHeading}</h2>
      <Prose text={theme.storyText} />
    </div>
    {theme.storyImageId && <Framed fileId={theme.storyImageId} />}
  </section>
);

const VIEWS: Record<Section, SectionView> = {
  hero: Hero,
  featured: Featured,
  bestsellers: Bestsellers,
  collections: Collections,
  story: Story,
};

/** `preview` is for the theme editor, where the page is only looked at. */
export const ShopHome: FC<{ theme: ThemeSettings; preview?: boolean }> = ({ theme, preview }) => {
  const { state } = useVisit();
  return (
    <ShopFrame title={state.shop.name} preview={preview ? theme : undefined}>
      {!theme.sections.includes('hero') && <h1 class="visually-hidden">{state.shop.name}</h1>}
      <div class="sections">
        {theme.sections.map((section) => {
          const View = VIEWS[section];
          return <View theme={theme} state={state} />;
        })}
      </div>
    </ShopFrame>
  );
};
