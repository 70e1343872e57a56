import { createRequire } from 'node:module';
import type * as HtmlToText from 'html-to-text';
import { withFewMarks } from '../../values/text.ts';

/** The parser's work grows with the square of the tags that are open, so this bounds it on a single cell. */
export const MAX_HTML_TAGS = 30_000;

/** As much of some HTML as is read. */
export const readablePart = (html: string): string =>
  html.length <= MAX_HTML_TAGS ? html : html.split('<', MAX_HTML_TAGS + 1).join('<');

let convert: ((html: string) => string) | undefined;

function converter(): (html: string) => string {
  const { compile }: typeof HtmlToText = createRequire(import.meta.url)('html-to-text');
  const as = (format: string, names: string, options = {}): HtmlToText.SelectorDefinition[] =>
    names.split(' ').map((selector) => ({ selector, format, options }));
  return compile({
    wordwrap: false,
    limits: { maxDepth: 100, ellipsis: '…' },
    formatters: {
      cell(element, walk, builder) {
        walk(element.children, builder);
        builder.addInline(' ');
      },
    },
    selectors: [
      ...as('skip', 'img script style iframe object svg template title'),
      ...as('inline', 'a'),
      ...as('paragraph', 'h1 h2 h3 h4 h5 h6 blockquote hr'),
      ...as('block', 'tr dt dd'),
      ...as('cell', 'td th'),
      ...as('unorderedList', 'ul', { itemPrefix: '- ' }),
    ],
  });
}

/** The words of some HTML, in paragraphs. Addresses, pictures and scripts are dropped, and nothing is fetched. */
export function htmlToText(html: string): string {
  if (!/[<&]/.test(html)) return html;
  convert ??= converter();
  // Without tags that make lines, the text's own line breaks do.
  const part = readablePart(html);
  const lined = /<(p|br|div|li|tr|h[1-6])[\s/>]/i.test(part)
    ? part
    : part.replace(/\n{3,}/g, '\n\n').replaceAll('\n', '<br>');
  return withFewMarks(convert(lined))
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');
}

export function textToHtml(text: string): string {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return escaped
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((paragraph) => `<p>${paragraph.replaceAll('\n', '<br>')}</p>`)
    .join('');
}
