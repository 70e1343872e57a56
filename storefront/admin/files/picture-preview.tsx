import type { FC } from 'hono/jsx';
import type { StoredFile } from '../../../server/store/office/records.ts';
import { CloseButton } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { mediaPath } from '../../web/links.ts';

/** A picture that opens at full size over the page, as an agent that sees only pixels has no use for a new tab. */
export const PicturePreview: FC<{ file: StoredFile }> = ({ file: { id, name } }) => (
  <div class="picture-preview">
    <button type="button" aria-label={`Enlarge ${name}`} aria-haspopup="dialog" data-enlarges>
      <img class="file-picture" src={mediaPath(id)} alt={name} />
      <span class="button">
        <Icon name="zoom-in" />
        Enlarge
      </span>
    </button>
    <dialog class="enlarged" aria-label={name}>
      <header>
        <h2>{name}</h2>
      </header>
      <CloseButton />
      <img src={mediaPath(id)} alt={`${name}, enlarged`} loading="lazy" />
    </dialog>
  </div>
);
