import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { StoreServer } from '../../../../runner/episodes/store-server.ts';
import { DataFolder } from '../../../../runner/serve/data/data-folder.ts';
import { EpisodeService } from '../../../../runner/serve/episode-service.ts';

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'data-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every file's bytes, by path. */
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [path.slice(folder.length + 1), readFileSync(path, 'base64')]),
  );

/** A server in this process, on a data folder if one is given, and with no threads unless asked. Stopping it writes nothing, just as a kill would not. */
export async function serve(folder, options) {
  const data = folder && (await DataFolder.open(folder));
  const server = await StoreServer.start();
  const service = new EpisodeService(server, { data, threads: 0, ...options });
  let stopped = null;
  const stop = () => {
    data?.close();
    stopped ??= Promise.all([service.close(), server.close()]);
    return stopped;
  };
  onTestFinished(stop);
  return {
    data,
    service,
    stop,
    restart: () => stop().then(() => serve(folder, options)),
    storeOf: (id) => service.get(id).episode.store,
    urlsOf: (id) => server.urlsOf(service.get(id).episode),
  };
}
