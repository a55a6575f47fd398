import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './states';

/** How a status is drawn. Its colour always comes with an icon. */
export interface Look {
  tone: Tone;
  icon: LucideIcon;
}

export function Badge({
  tone,
  icon: Icon,
  label,
  title,
}: Look & { label: string; title?: string }): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      <Icon aria-hidden />
      <span className="truncate">{label}</span>
    </span>
  );
}
