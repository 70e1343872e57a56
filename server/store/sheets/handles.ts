import { createHash } from 'node:crypto';
import { fold, slug } from '../../values/text.ts';
import { MAX_NAME } from '../catalog/records.ts';

const withSuffix = (plain: string, source: string): string =>
  slug(`${plain.slice(0, 100)} ${createHash('sha256').update(source).digest('hex').slice(0, 8)}`);

/** The store's handles are plain ASCII. One that loses letters on the way gets a suffix, which keeps it apart. */
export function handleFrom(text: string): string {
  const plain = slug(text);
  return plain && plain.length <= MAX_NAME && !/[^\P{L}a-z]/u.test(fold(text)) ? plain : withSuffix(plain, fold(text));
}

/** The store's handle for each of a file's. Two that would be spelt alike, such as `rose` and `rosé`, stay two. */
export function handlesFor(written: ReadonlySet<string>): Map<string, string> {
  const taken = new Set(written);
  return new Map(
    [...written].map((own) => {
      const plain = handleFrom(own);
      const handle = plain !== own && taken.has(plain) ? withSuffix(plain, `${own} again`) : plain;
      taken.add(handle);
      return [own, handle];
    }),
  );
}
