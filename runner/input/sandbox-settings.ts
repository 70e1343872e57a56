import { isIPv4 } from 'node:net';
import { resolve } from 'node:path';
import { z } from 'zod';
import { unique } from '../../server/values/text.ts';
import { UsageError } from '../system/errors.ts';

/** A plan's `sandbox`. */
export const sandboxSettings = z.strictObject({
  mounts: z.array(z.string().min(1)).default([]),
  allowHosts: z.array(z.string()).default([]),
  passEnv: z.array(z.string()).default([]),
});
export type SandboxSettings = z.output<typeof sandboxSettings>;

export interface SandboxFlags {
  sandbox?: boolean;
  mount?: string[];
  allowHost?: string[];
  passEnv?: string[];
}

export function readHost(text: string): { name: string; port: number } {
  const [, name, digits = '443'] = /^([a-z\d][\w.-]{0,252})(?::(\d{1,5}))?$/.exec(text.toLowerCase()) ?? [];
  const port = Number(digits);
  if (!name || port < 1 || port > 65_535)
    throw new UsageError('--allow-host takes one name or name:port, such as api.example.com or localhost:11434.');
  if (isIPv4(name) && !name.startsWith('127.'))
    throw new UsageError(`--allow-host takes names, and ${name} is an address. Give it a name, as in /etc/hosts.`);
  return { name, port };
}

function checkVariable(name: string): string {
  // The message leaves the text out, as it may hold a secret.
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw new UsageError("--pass-env takes one variable's name, without its value, such as OPENAI_API_KEY.");
  if (name.startsWith('SHOPDRILL_')) throw new UsageError(`--pass-env cannot pass ${name}: Shopdrill sets its own.`);
  return name;
}

/** The plan's settings under the flags, each in one spelling, so that a resumed run can be compared with its start. */
export function settleSandbox(flags: SandboxFlags, planned?: SandboxSettings): SandboxSettings | undefined {
  if (!flags.sandbox && !planned) {
    const stray = (flags.mount && '--mount') ?? (flags.allowHost && '--allow-host') ?? (flags.passEnv && '--pass-env');
    if (stray) throw new UsageError(`${stray} needs --sandbox. Without it an agent can reach all that you can.`);
    return undefined;
  }
  const settle = (spell: (text: string) => string, texts: string[] = []): string[] => unique(texts.map(spell)).sort();
  if (flags.mount?.includes('')) throw new UsageError('--mount needs a folder or a file.');
  return {
    mounts: settle((path) => resolve(path), flags.mount ?? planned?.mounts),
    allowHosts: settle((text) => Object.values(readHost(text)).join(':'), flags.allowHost ?? planned?.allowHosts),
    passEnv: settle(checkVariable, flags.passEnv ?? planned?.passEnv),
  };
}
