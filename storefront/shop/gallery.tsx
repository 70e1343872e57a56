import type { FC } from 'hono/jsx';
import type { Product, Variant } from '../../server/store/catalog/records.ts';
import { unique } from '../../server/values/text.ts';
import { here, useVisit } from '../web/visit.ts';
import { Photo } from './shelf.tsx';

/** Opens on the variant's own photo. Photos go by number, since a file's name is for staff. */
export const Gallery: FC<{ product: Product; variant?: Variant }> = ({ product, variant }) => {
  const visit = useVisit();
  const fileIds = unique([...product.imageIds, ...(variant?.imageId ? [variant.imageId] : [])]);
  const shown = fileIds[Number(visit.query.get('photo')) - 1] ?? variant?.imageId ?? fileIds[0];
  return (
    <div class="gallery">
      <Photo fileId={shown} alt={product.title} />
      {fileIds.length > 1 && (
        <nav class="thumbnails" aria-label="Photos">
          {fileIds.map((fileId, index) => (
            <a href={here(visit, { photo: String(index + 1) })} aria-current={fileId === shown ? 'true' : undefined}>
              <Photo fileId={fileId} alt={`Photo ${index + 1} of ${fileIds.length}`} />
            </a>
          ))}
        </nav>
      )}
    </div>
  );
};
