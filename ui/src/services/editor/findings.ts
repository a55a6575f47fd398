/** What the host finds in a mapping, sorted to the service that each finding is about. */
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { Schema } from '../../api/client';
import type { Look } from '../../kit/Badge';
import { SEQUENCE, type Stage, stagesOf, TRIGGERS, triggersOf } from './mapping';

/** The gravest first. */
export const LEVELS = {
  faults: { tone: 'red', icon: CircleAlert, label: 'Prevents saving' },
  blockers: { tone: 'amber', icon: TriangleAlert, label: 'Prevents publishing' },
  warnings: { tone: 'blue', icon: Info, label: 'Warning' },
} satisfies Record<string, Look & { label: string }>;

type Level = keyof typeof LEVELS;

export interface Finding {
  level: Level;
  path: string;
  message: string;
  /** Undefined if it is about the journey as a whole. */
  stage: Stage | undefined;
}

const ENTRY = new RegExp(`\\$\\.(${SEQUENCE}|${TRIGGERS})\\[(\\d+)\\](?:\\.\\w+)*`, 'g');

export function findingsOf(preview: Schema<'Preview'>, mapping: unknown): Finding[] {
  const [stages, triggers] = [stagesOf(mapping), triggersOf(mapping)];
  const entry = (list?: string, place?: string): Stage | undefined =>
    stages.find(({ index, code }) =>
      list === SEQUENCE ? index === Number(place) : code === triggers[Number(place)]?.code,
    );
  const stageOf = ({ path, message }: Schema<'Fault'>): Stage | undefined => {
    // A trigger that is missing has no path of its own, so its service is known only by the code in the message.
    if (path === `$.${TRIGGERS}`)
      return stages.find(({ code }) => code && message.split(/\W/).includes(code));
    const [[, list, place] = []] = path.matchAll(ENTRY);
    return list ? entry(list, place) : undefined;
  };
  const inWords = (message: string): string =>
    message
      .replace(ENTRY, (path, list: string, place: string) =>
        list === TRIGGERS ? 'another trigger' : (entry(list, place)?.name ?? path),
      )
      .replace(/^another/, 'Another');
  return (Object.keys(LEVELS) as Level[]).flatMap((level) =>
    preview[level].map((found) => ({
      level,
      path: found.path,
      message: inWords(found.message),
      stage: stageOf(found),
    })),
  );
}
