import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button';
import { announce, announceFailure } from './toast';

export function copy(what: string, text: string): void {
  const write = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    announce(`The ${what} was copied.`);
  };
  // A browser allows no copying on a page that is not served securely.
  write().catch(() => announceFailure(`The ${what} could not be copied. It is ${text}`));
}

/** An id, an address or a secret, which is meant to be pasted somewhere else. */
export function Copyable({
  what,
  text,
  shortcut,
}: {
  what: string;
  text: string;
  shortcut?: string;
}): ReactNode {
  return (
    <span className="copyable">
      <code>{text}</code>
      <IconButton
        small
        label={`Copy the ${what}`}
        icon={Copy}
        shortcut={shortcut}
        onPress={() => copy(what, text)}
      />
    </span>
  );
}
