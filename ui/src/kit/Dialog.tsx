import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './Button';
import { createStore, useStore } from './store';
import './overlay.css';

const current = createStore<ReactNode>(null);

/** Shows a dialog above whatever screen is open. It outlives the row or card that opened it. */
export function openDialog(dialog: ReactNode): void {
  current.set(dialog);
}

export function closeDialog(): void {
  current.set(null);
}

export function DialogOutlet(): ReactNode {
  return useStore(current);
}

export interface DialogProps {
  title: string;
  subtitle?: ReactNode;
  wide?: boolean;
  /** Whether a click outside closes it. Forms say no, so that a stray click loses no typing. */
  isDismissable?: boolean;
  onClose?: () => void;
  children: ReactNode;
}

export function Dialog({
  title,
  subtitle,
  wide,
  isDismissable = true,
  onClose = closeDialog,
  children,
}: DialogProps): ReactNode {
  return (
    <ModalOverlay className="scrim" isOpen onOpenChange={onClose} isDismissable={isDismissable}>
      <Modal className="modal" data-wide={wide}>
        <AriaDialog className="dialog">
          <div className="dialog-header">
            <Heading slot="title">{title}</Heading>
            {subtitle && <p className="faint">{subtitle}</p>}
          </div>
          {children}
          <div className="dialog-dismiss">
            <Button variant="quiet" small icon={X} aria-label="Dismiss" onPress={onClose} />
          </div>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
