import { Download, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../api/download';
import { useJobs } from '../api/perform';
import { IconButton } from '../kit/Button';

interface Props {
  icon: LucideIcon;
  name: string;
  facts: unknown[];
  /** Where the host has it, if it does. */
  path: string | undefined;
  fileName?: string;
}

/** A file in a list, with the way to save it. */
export function FileRecord({ icon: Icon, name, facts, path, fileName }: Props): ReactNode {
  const jobs = useJobs();
  return (
    <li className="record row">
      <Icon aria-hidden className="faint" />
      <div className="file-figure">
        <strong className="truncate">{name}</strong>
        <span className="eyebrow truncate">{facts.filter(Boolean).join(' · ')}</span>
      </div>
      <span className="push" />
      {path && (
        <IconButton
          label={`Download ${name}`}
          icon={Download}
          isPending={jobs.isBusy(path)}
          onPress={() => jobs.start(path, () => download(path, fileName || name))}
        />
      )}
    </li>
  );
}
