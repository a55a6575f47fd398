/** Reads and changes JSON of unknown shape, so that whatever is not touched stays exactly as it was. */

export type JsonObject = Record<string, unknown>;
export type JsonPath = (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, step) => (typeof step === 'number' ? listOf(value)[step] : objectOf(value)[step]),
    root,
  );
}

/** A copy with one value set. */
export function withValue(root: unknown, [step, ...rest]: JsonPath, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(root, [step]), rest, value);
  return typeof step === 'number'
    ? Object.assign([...listOf(root)], { [step]: inner })
    : { ...objectOf(root), [step]: inner };
}

/** As the host names a place: `$.serviceSequence[0].order`. */
export function pathText(path: JsonPath): string {
  return '$' + path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
}
