// Reads exported names, with their parameters and doc comments, from TypeScript source.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'oxc-parser';

const parsed = new Map();

function sourceOf(path) {
  if (!parsed.has(path)) {
    const text = readFileSync(path, 'utf8');
    const { program, comments } = parseSync(path, text);
    parsed.set(path, { path, text, comments, body: program.body });
  }
  return parsed.get(path);
}

const targetOf = (path, statement) => join(dirname(path), statement.source.value);

function docOf({ text, comments }, { start }) {
  const comment = comments.findLast(({ end }) => end <= start);
  if (!comment || text.slice(comment.end, start).trim()) return '';
  // A note to the linter may stand between a doc comment and its name.
  if (!comment.value.startsWith('*')) return docOf({ text, comments }, comment);
  return comment.value
    .replace(/^ *\* ?/gm, '')
    .trim()
    .replaceAll('\n', ' ');
}

function parameterOf(node) {
  if (node.type === 'AssignmentPattern') return `${parameterOf(node.left)}?`;
  if (node.type === 'RestElement') return `...${parameterOf(node.argument)}`;
  if (node.type === 'ObjectPattern')
    return `{ ${node.properties.map((each) => parameterOf(each.key ?? each)).join(', ')} }`;
  return `${node.name}${node.optional ? '?' : ''}`;
}

function entryOf(source, commented, node, name) {
  const params = node.kind === 'get' ? undefined : (node.init ?? node.value ?? node).params;
  const code = `${name}${node.optional ? '?' : ''}${params ? `(${params.map(parameterOf).join(', ')})` : ''}`;
  return { name, code, doc: docOf(source, commented), isType: node.type.startsWith('TS'), source, node };
}

/** What a statement declares, if anything. */
function declaredBy(source, statement) {
  const declaration = statement.declaration ?? statement;
  return (declaration.declarations ?? [declaration]).flatMap((node) =>
    node.id?.name ? entryOf(source, statement, node, node.id.name) : [],
  );
}

/** Where a name that the file declares, imports or exports is declared. */
export function declarationOf(path, name) {
  const source = sourceOf(path);
  for (const statement of source.body) {
    const own = declaredBy(source, statement).find((each) => each.name === name);
    if (own) return own;
    if (!statement.source) continue;
    const named = statement.specifiers?.find((each) => (each.exported ?? each.local).name === name);
    if (named) return declarationOf(targetOf(path, statement), (named.imported ?? named.local).name);
  }
  return exportsOf(path).find((each) => each.name === name);
}

/** By name. A namespace has `members`. */
export function exportsOf(path) {
  const source = sourceOf(path);
  const found = source.body.flatMap((statement) => {
    if (statement.type === 'ExportAllDeclaration') {
      const members = exportsOf(targetOf(path, statement));
      return statement.exported ? { name: statement.exported.name, members } : members;
    }
    if (statement.type !== 'ExportNamedDeclaration') return [];
    if (statement.declaration) return declaredBy(source, statement);
    return statement.specifiers.map(({ exported }) => declarationOf(path, exported.name));
  });
  return found.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The members of a class or an object type, own and inherited, that are public and not marked internal. */
export function membersOf({ source, node }) {
  const type = node.typeAnnotation;
  const own = node.body?.body ?? (type.types ?? [type]).flatMap((each) => each.members ?? []);
  const parents = node.superClass ? [node.superClass] : (node.extends ?? []).map(({ expression }) => expression);
  const properties = (member) => member.value.params.filter(({ type }) => type === 'TSParameterProperty');
  const members = own
    .flatMap((member) => (member.kind === 'constructor' ? properties(member) : member))
    .filter(({ accessibility, key }) => (accessibility ?? 'public') === 'public' && key?.type !== 'PrivateIdentifier')
    .map((member) => entryOf(source, member, member, (member.key ?? member.parameter).name))
    // The first of a method's overloads stands for all.
    .filter(({ name }, index, all) => name !== all[index - 1]?.name)
    .filter(({ doc }) => !doc.startsWith('@internal'));
  return [...members, ...parents.flatMap(({ name }) => membersOf(declarationOf(source.path, name)))];
}
