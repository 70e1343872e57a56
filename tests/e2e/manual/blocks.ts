import { readdirSync, readFileSync } from 'node:fs';
import { inRepo } from '../fixtures.ts';

export const PAGES = [
  'README.md',
  ...readdirSync(inRepo('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

/**
 * A page's fenced blocks. A name after the language is the file that the reader saves the block as. A `text` block
 * shows parts of what the block before it prints, and becomes that block's `shown`.
 */
export function blocksOf(page) {
  const markdown = readFileSync(inRepo(page), 'utf8');
  const blocks = [];
  for (const found of markdown.matchAll(/^ *```(\S*) ?(.*)\n([\s\S]*?)^ *```$/gm)) {
    const [, language, file, code] = found;
    const place = `${page}:${markdown.slice(0, found.index).split('\n').length}`;
    if (language === 'text' && blocks.length > 0) blocks.at(-1).shown.push(...code.trim().split('\n'));
    else blocks.push({ place, language, file, code, shown: [] });
  }
  return blocks;
}
