/** Reads and changes a journey's mapping. It may have come from any file, so no shape is taken for granted. */
import { type JsonPath, listOf, textOf, valueAt, withValue } from '../../kit/json';

export const SEQUENCE = 'serviceSequence';
export const TRIGGERS = 'triggerParentMappings';
export const SETTINGS = 'additionalApplicationSettings';
export const LOCAL_SOURCE = 'IREMBO_3_0';

export const SOURCES = [
  { id: LOCAL_SOURCE, label: 'Laneway (iRembo 3.0)' },
  { id: 'IREMBO_2_5', label: 'iRembo 2.5' },
  { id: 'IREMBO_2_0', label: 'iRembo 2.0' },
];

export const EMPTY_MAPPING = {
  [SEQUENCE]: [],
  [TRIGGERS]: [],
  [SETTINGS]: { hideFromUserList: false, rfaOnParent: false },
};

export interface Stage {
  /** Its place in the file, which a change of order leaves alone. */
  index: number;
  path: JsonPath;
  order: unknown;
  code: string;
  name: string;
  isRequired: boolean;
  source: string;
  approveState: string;
  rejectState: string;
}

export interface Trigger {
  index: number;
  code: string;
  state: string;
  event: string;
}

/** In the order in which they run. */
export function stagesOf(mapping: unknown): Stage[] {
  const stages = listOf(valueAt(mapping, [SEQUENCE])).map((entry, index) => {
    const text = (...path: string[]): string => textOf(valueAt(entry, path));
    return {
      index,
      path: [SEQUENCE, index],
      order: valueAt(entry, ['order']),
      code: text('serviceCode'),
      name: text('serviceName') || text('serviceCode') || 'Unnamed service',
      isRequired: valueAt(entry, ['required']) !== false,
      source: text('serviceSource') || LOCAL_SOURCE,
      approveState: text('stateMapping', 'approve'),
      rejectState: text('stateMapping', 'reject'),
    };
  });
  return stages.sort((a, b) => (Number(a.order) || 0) - (Number(b.order) || 0));
}

export function triggersOf(mapping: unknown): Trigger[] {
  return listOf(valueAt(mapping, [TRIGGERS])).map((entry, index) => ({
    index,
    code: textOf(valueAt(entry, ['childServiceCode'])),
    state: textOf(valueAt(entry, ['childState'])),
    event: textOf(valueAt(entry, ['parentEvent'])),
  }));
}

export function appended(mapping: unknown, list: JsonPath, ...entries: unknown[]): unknown {
  return withValue(mapping, list, [...listOf(valueAt(mapping, list)), ...entries]);
}

export function without(mapping: unknown, list: JsonPath, ...indexes: number[]): unknown {
  if (indexes.length === 0) return mapping;
  const kept = listOf(valueAt(mapping, list)).filter((_, index) => !indexes.includes(index));
  return withValue(mapping, list, kept);
}

export interface NewStage {
  serviceCode: string;
  serviceName: string;
  changeRequestId: string | null;
  serviceSource: string;
}

/** The service goes last. */
export function withStage(mapping: unknown, { serviceSource, ...service }: NewStage): unknown {
  const order = Math.max(0, ...stagesOf(mapping).map((stage) => Math.ceil(Number(stage.order)) || 0)) + 1;
  return appended(mapping, [SEQUENCE], {
    order,
    ...service,
    required: true,
    serviceSource,
    attachmentsMapping: null,
    repeatingFieldsMapping: null,
    stateMapping: { approve: null, reject: null },
  });
}

/** Its triggers go with it, unless another entry has the same code. */
export function withoutStage(mapping: unknown, stage: Stage): unknown {
  const rest = without(mapping, [SEQUENCE], stage.index);
  if (stagesOf(rest).some(({ code }) => code === stage.code)) return rest;
  const own = triggersOf(mapping).filter(({ code }) => code === stage.code);
  return without(rest, [TRIGGERS], ...own.map(({ index }) => index));
}

/** Puts a service at a position. The numbers in use are dealt out again, so any gaps between them stay. */
export function withStageAt(mapping: unknown, index: number, position: number): unknown {
  const stages = stagesOf(mapping);
  const orders = stages.map(({ order }) => order);
  const areSound = orders.every(Number.isInteger) && new Set(orders).size === orders.length;
  const indexes = stages.map((stage) => stage.index).filter((each) => each !== index);
  return indexes
    .toSpliced(position, 0, index)
    .reduce(
      (next, each, place) => withValue(next, [SEQUENCE, each, 'order'], areSound ? orders[place] : place + 1),
      mapping,
    );
}

/** What was keyed by a service's code follows it. */
export function withCode(mapping: unknown, stage: Stage, code: string): unknown {
  const isShared = stagesOf(mapping).some(
    (other) => other.index !== stage.index && other.code === stage.code,
  );
  return triggersOf(mapping)
    .filter((trigger) => !isShared && trigger.code === stage.code)
    .reduce(
      (next, { index }) => withValue(next, [TRIGGERS, index, 'childServiceCode'], code),
      withValue(mapping, [...stage.path, 'serviceCode'], code),
    );
}
