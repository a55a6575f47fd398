import { Archive, CircleCheck, History, PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Look } from '../kit/Badge';
import type { ChangeRequest } from './queries';

/** The version that new applications get, among a service's change requests. */
export function currentOf(changes: ChangeRequest[]): ChangeRequest | undefined {
  return changes.filter(({ version }) => version).toSorted((a, b) => (b.version ?? 0) - (a.version ?? 0))[0];
}

export function standingOf(change: ChangeRequest, all: ChangeRequest[]): Look & { label: string } {
  if (change.status === 'DRAFT') return { tone: 'amber', icon: PencilLine, label: 'Draft' };
  if (change.status === 'DISCARDED') return { tone: 'grey', icon: Archive, label: 'Discarded' };
  const isReplaced = (currentOf(all)?.version ?? 0) > (change.version ?? 0);
  return isReplaced
    ? { tone: 'grey', icon: History, label: `Version ${change.version}, replaced` }
    : { tone: 'green', icon: CircleCheck, label: `Version ${change.version}, published` };
}

export function VersionBadge({ change, all }: { change: ChangeRequest; all: ChangeRequest[] }): ReactNode {
  return <Badge {...standingOf(change, all)} />;
}
