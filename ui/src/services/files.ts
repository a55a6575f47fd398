/** Mappings and definitions as files. */
import { isObject, type JsonObject } from '../kit/json';
import { platform } from '../platform';

export const JSON_FILES = '.json,application/json';

const MOST_BYTES = 8 << 20;

/** Windows PowerShell and Notepad's "Unicode" write UTF-16, and say so in the first two bytes. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export interface Imported {
  kind: 'journey' | 'service';
  source: JsonObject;
}

/** Reads a file, or throws a sentence that says what is wrong with it. */
export async function readSource(file: File): Promise<Imported> {
  const refusal = (why: string): Error => new Error(`${file.name} was not imported: ${why}`);
  if (file.size > MOST_BYTES) throw refusal('it is too large to be a mapping or a definition.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  let source: unknown;
  try {
    // The decoder drops a byte order mark.
    source = JSON.parse(new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes));
  } catch (cause) {
    throw refusal(
      cause instanceof SyntaxError ? `it is not JSON. ${cause.message}` : 'save it as UTF-8 first.',
    );
  }
  if (isObject(source) && 'serviceSequence' in source) return { kind: 'journey', source };
  if (isObject(source) && 'workflow' in source) return { kind: 'service', source };
  throw refusal('it has neither a journey’s serviceSequence nor a service’s workflow.');
}

export function exportSource(serviceCode: string, source: unknown): Promise<void> {
  const name = `${serviceCode.toLowerCase().replaceAll('_', '-')}.json`;
  return platform.saveFile(
    name,
    new Blob([JSON.stringify(source, null, 2), '\n'], { type: 'application/json' }),
  );
}
