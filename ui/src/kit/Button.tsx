import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import { Key } from './Key';
import './button.css';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  variant?: 'primary' | 'plain' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** Shown beside the label. The key itself is bound by `useCommands`. */
  shortcut?: string;
  children?: ReactNode;
}

export function Button({
  variant = 'plain',
  small,
  icon: Icon,
  shortcut,
  children,
  ...props
}: Props): ReactNode {
  return (
    <AriaButton
      {...props}
      className="button"
      data-variant={variant}
      data-small={small || undefined}
      data-icon-only={children === undefined || undefined}
    >
      {props.isPending ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
      {shortcut && <Key shortcut={shortcut} decorative />}
    </AriaButton>
  );
}

/** A button that shows only its icon, and its label as a tooltip. */
export function IconButton({
  label,
  shortcut,
  ...props
}: Omit<Props, 'children'> & { label: string }): ReactNode {
  return (
    <TooltipTrigger delay={400} closeDelay={0}>
      <Button variant="quiet" aria-label={label} {...props} />
      <Tooltip className="tooltip" offset={6}>
        {label}
        {shortcut && <Key shortcut={shortcut} />}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" aria-hidden />;
}
