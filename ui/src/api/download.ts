import { platform } from '../platform';
import { call } from './client';

/** Saves what the host has at `path`. A plain link would not carry the credentials. */
export async function download(path: string, name: string): Promise<void> {
  await platform.saveFile(name, await (await call(path)).blob());
}
