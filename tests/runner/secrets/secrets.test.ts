import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { run } from '../../../runner/library/run.ts';
import { configurationsFor, planToStore, redactorFor } from '../../../runner/runs/stored-plan.ts';
import { siftSettings, siftSpec } from '../../../runner/secrets/harmless.ts';
import { Redactor } from '../../../runner/secrets/redactor.ts';
import { LONG } from '../../effort.ts';
import { fileWith } from '../records.ts';

const KEY = 'zq7madeup41xk93v';
const JOB = { cases: ['inventory/manage-holds'], variants: ['normal'], interface: 'api' };
const planOf = (agent, settings?) => ({ ...JOB, configurations: [{ name: 'a', agent, settings }] });

afterEach(() => vi.unstubAllEnvs());

test.each([
  [`--verbose --api-key ${KEY}`, '--verbose --api-key [redacted]'],
  [`--env API_KEY=${KEY}`, '--env API_KEY=[redacted]'],
  [`-H "Authorization: Bearer ${KEY}"`, '-H [redacted]'],
  [`postgres://me:${KEY}@db.example/shop`, '[redacted]'],
  [`'https://api.example/v1?api_key=${KEY}&a=1'`, '[redacted]'],
  [`https://hooks.example/services/${KEY}`, '[redacted]'],
  [`--login "open sesame ${KEY}"`, '--login [redacted]'],
  [`--x=${KEY} -p${KEY} ${KEY}`, '--x=[redacted] [redacted] [redacted]'],
  [`--config '{"k":"${KEY}"}' # ${KEY}`, '--config [redacted] [redacted] [redacted]'],
  [`; X=${KEY} sh -c 'agent ${KEY}'`, '; X=[redacted] sh -c [redacted]'],
])('of the arguments %s, a run keeps %s, and redacts the key by itself', (args, kept) => {
  const spec = `cmd:sh ${args}`;
  expect(siftSpec(spec).kept).toBe(`cmd:sh ${kept}`);
  expect(redactorFor(planOf(spec)).text(`401 for ${KEY}.`)).toMatch(/^401 for \[redacted [\w-]+\]\.$/);
  expect(configurationsFor([spec, spec]).map(({ name }) => name)).toEqual(['cmd', 'cmd (2)']);
});

test('a command of programs, files, options, variables and small numbers is kept whole', () => {
  const spec = 'cmd:MODE=$MODE node examples/mcp-agent.mjs --key "$MY_KEY" --tries 3 2>&1 | cat';
  expect(siftSpec(spec)).toEqual({ kept: spec, suspects: [] });
});

test('settings keep their names and what is too short to be a secret', () => {
  const settings = { temperature: 0.2, fast: true, note: KEY, pin: 48151623, deep: { list: [KEY] } };
  expect(siftSettings(settings, false).kept).toEqual({
    ...{ temperature: 0.2, fast: true },
    ...{ note: '[redacted]', pin: '[redacted]', deep: '[redacted]' },
  });
  expect(redactorFor(planOf('cmd:sh', settings)).text(`${KEY} 48151623`)).toBe('[redacted setting] [redacted setting]');
  const forModel = { baseUrl: 'http://localhost:11434/v1', contextTokens: 32_000, observe: 'tree' };
  expect(siftSettings(forModel, true).kept).toEqual(forModel);
  expect(siftSettings({ baseUrl: `https://gateway.example/${KEY}/v1` }, true).kept).toEqual({ baseUrl: '[redacted]' });
});

test.each([
  ['AWS_SECRET', '/made+up/value'],
  ['DB_PWD', 'swordfish'],
  ['ANYTHING', KEY],
  ['PHRASE_PASSWORD', 'open "sesame" now'],
])('the value of %s is redacted in each of its spellings', (name, value) => {
  vi.stubEnv(name, value);
  const redactor = Redactor.of();
  for (const text of [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
    expect(redactor.text(`<${text}>`)).toBe(`<[redacted ${name}]>`);
  expect(redactor.bytes(Buffer.from(value, 'utf16le')).toString()).toBe(`[redacted ${name}]`);
});

test('ordinary words, numbers and paths stay, and data keeps a password that is a plain word', () => {
  vi.stubEnv('KEY_FILE', process.execPath);
  const redactor = redactorFor(planOf('cmd:AUTH_MODE=standard MAX_TOKENS=10000000 DB_PASSWORD=products sh'));
  const ordinary = `standard 10000000 ${process.execPath}`;
  expect(redactor.text(`${ordinary} products`)).toBe(`${ordinary} [redacted DB_PASSWORD]`);
  expect(redactor.data({ kind: 'products' })).toEqual({ kind: 'products' });
});

test("an argument that is also in the job is no secret, and neither is a command's name", () => {
  const redactor = redactorFor(planOf(`cmd:sh MUG-12-RED variants.update ${KEY}`)).sparing(() => ['MUG-12-RED']);
  expect(redactor.data(['MUG-12-RED', 'variants.update', { [KEY]: KEY }])).toEqual([
    ...['MUG-12-RED', 'variants.update'],
    { '[redacted argument]': '[redacted argument]' },
  ]);
});

test('a secret goes from any bytes, wherever they are cut, and from a file that data holds', () => {
  const redactor = Redactor.of([], [['K', KEY]]);
  fc.assert(
    fc.property(fc.uint8Array(), fc.uint8Array(), fc.nat(KEY.length - 2), (before, after, inside) => {
      const around = (text) => Buffer.concat([before, Buffer.from(text), after]);
      expect(redactor.bytes(around(KEY))).toEqual(around('[redacted K]'));
      expect(redactor.bytes(around(KEY), before.length + 1 + inside)).toEqual(Buffer.from(after));
      const file = (text) => ({ base64: around(text).toString('base64') });
      expect(redactor.data(file(KEY))).toEqual(file('[redacted K]'));
    }),
  );
  expect(redactor.data({ start: `It said ${KEY.slice(0, 11)}…` })).toEqual({ start: 'It said [redacted K]…' });
});

function everythingIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile()) return path;
    const bytes = readFileSync(path);
    const parts = path.endsWith('.zip') ? Object.values(unzipSync(bytes)) : [bytes];
    return [path, ...parts.map((part) => `${path}: ${Buffer.from(part).toString('latin1')}`)];
  });
}

test(
  'no file or name of a run holds even the start of a secret that the agent spreads about',
  LONG,
  async () => {
    vi.stubEnv('DB_PWD', '/zq7madeupslash');
    const script = fileWith(
      `echo "$@" "$DB_PWD"; cat "$SHOPDRILL_TASK"; cd "$SHOPDRILL_WORKSPACE/outputs"
     printf '\\377%s' "$3" > latin.txt; echo x > "$(printf %0110d 0)$3"
     printf '{"status":"failed","message":"%s","answer":"%s"}\\n' "$5" "$3"
     printf 'Error: %0283d%s\\n' 0 "$3" >&2; exit 1`,
      'agent.sh',
    );
    const folder = join(dirname(script), 'run');
    const { records } = await run(
      {
        ...JOB,
        agent: `cmd:sh ${script} --verbose --api-key ${KEY} --login 'zq7madeup phrase' -H 'Authorization: Bearer zq7madeup-b'`,
        configurations: [{ name: 'set', agent: `cmd:sh ${script}`, settings: { a: { b: 'zq7madeup-setting' } } }],
      },
      { folder },
    );
    const record = records.find(({ configuration }) => configuration === 'cmd');
    expect(record.error).toMatch(/0\[redacted/);
    expect(readFileSync(join(folder, record.privateEvidenceReference, 'outputs/latin.txt'), 'latin1')).toBe(
      '\xff[redacted api-key]',
    );
    expect(everythingIn(folder).flatMap((text) => text.match(/.{0,80}zq7mad/) ?? [])).toEqual([]);
  },
  120_000,
);

test('a resume notices a change to what the run did not keep, and does not show it', () => {
  const given = planOf(`cmd:sh --key ${KEY}`, { note: 'first' });
  const keep = (plan, resumed?) => planToStore(plan, redactorFor(plan), resumed);
  const stored = JSON.parse(JSON.stringify(keep(given).kept));
  expect(keep(given, stored)).toEqual({ kept: stored, changes: [] });
  expect(keep(planOf(`cmd:sh --key ${KEY}2`, { note: 'second' }), stored).changes).toEqual([
    'configurations.0.agent is not the same',
    'configurations.0.settings is not the same',
  ]);
  expect(() => keep(stored, stored)).toThrow('give the same --config again');
  expect(keep(given).kept.configurations[0].fingerprints).not.toEqual(stored.configurations[0].fingerprints);
});

test(
  'a run that stored its command whole, less a named secret, resumes under its old name',
  LONG,
  async () => {
    const folder = join(dirname(fileWith('')), 'run');
    const plan = { ...JOB, repeats: 2, agent: `cmd:API_KEY=${KEY} true --model big-one` };
    await run(plan, { folder, limit: 1 });
    const marked = 'cmd:API_KEY=[redacted API_KEY] true --model big-one';
    const manifest = JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8'));
    manifest.plan.configurations = [{ name: marked, agent: marked }];
    writeFileSync(join(folder, 'run.json'), JSON.stringify(manifest));
    const first = JSON.parse(readFileSync(join(folder, 'results.jsonl'), 'utf8'));
    writeFileSync(join(folder, 'results.jsonl'), `${JSON.stringify({ ...first, configuration: marked })}\n`);

    const changed = { ...plan, agent: plan.agent.replace('big', 'small') };
    await expect(run(changed, { folder, resume: true })).rejects.toThrow('configurations.0.agent is not the same');
    const { records } = await run(plan, { folder, resume: true });
    expect(records.map(({ configuration }) => configuration)).toEqual([marked, marked]);
  },
  120_000,
);
