import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { createPortal } from 'react-dom';
import { Button } from './Button';
import { createStore, useStore } from './store';
import './overlay.css';

interface Toast {
  id: number;
  text: string;
  isFailure: boolean;
}

const toasts = createStore<Toast[]>([]);
let lastId = 0;

function show(text: string, isFailure: boolean): void {
  // A newer message replaces older good news, but a failure stays until it has had time to be read.
  const kept = toasts.get().filter((toast) => toast.isFailure && toast.text !== text);
  toasts.set([...kept.slice(-2), { id: ++lastId, text, isFailure }]);
}

function dismiss(id: number): void {
  toasts.set(toasts.get().filter((toast) => toast.id !== id));
}

export function announce(text: string): void {
  show(text, false);
}

export function announceFailure(error: unknown): void {
  show(error instanceof Error ? error.message : String(error), true);
}

export function ToastOutlet(): ReactNode {
  const shown = useStore(toasts);
  // The top-layer mark keeps messages audible and clickable while a dialog is open.
  return createPortal(
    <div className="toasts" role="status" aria-label="Messages" data-react-aria-top-layer>
      {shown.map((toast) => (
        <Message key={toast.id} {...toast} />
      ))}
    </div>,
    document.body,
  );
}

function Message({ id, text, isFailure }: Toast): ReactNode {
  useEffect(() => {
    const timer = setTimeout(() => dismiss(id), isFailure ? 12_000 : 4_000);
    return () => clearTimeout(timer);
  }, [id, isFailure]);
  const Icon = isFailure ? CircleAlert : CircleCheck;
  return (
    <div className="toast" data-tone={isFailure ? 'red' : 'green'} role={isFailure ? 'alert' : undefined}>
      <Icon aria-hidden className="toned" />
      <span>{text}</span>
      <span className="push">
        <Button variant="quiet" small icon={X} aria-label="Dismiss message" onPress={() => dismiss(id)} />
      </span>
    </div>
  );
}
